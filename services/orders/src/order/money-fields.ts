import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import { IsNested, orThrow } from '@sanad/http';
import { InvalidMoney, toMinor } from '@sanad/money';
import { type Refusal, refuse } from '@sanad/refusals';
import { Matches } from 'class-validator';

export const IsCurrency = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, example: 'SAR' }),
    Matches(/^[A-Z]{3}$/, { message: '$property must be an ISO 4217 code, such as SAR' }),
  );

export const IsAmount = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, example: '129.50' }),
    Matches(/^\d{1,12}(\.\d{1,12})?$/, {
      message: '$property must be a decimal of zero or more, as a string such as "129.50"',
    }),
  );

class MoneyField implements Money {
  @IsAmount() amount!: string;
  @IsCurrency() currency!: string;
}

export const IsMoney = (description?: string): PropertyDecorator => IsNested(MoneyField, description);

export const IsMethod = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description }),
    Matches(/^[a-z][a-z\d_]{0,39}$/, {
      message: '$property must be a slug in lower case, such as mada, bank or cod',
    }),
  );

/** Refuses any other currency than the order's, and more decimals than that has. */
export function parseMinor(currency: string, money: Money, field: string): number | Refusal {
  if (money.currency !== currency)
    return refuse('amount_in_other_currency', { field, given: money.currency, currency });
  try {
    return toMinor(money);
  } catch (error) {
    if (error instanceof InvalidMoney) return refuse('amount_invalid', { field, cause: error.message });
    throw error;
  }
}

/** For a controller. A rule uses `parseMinor`. */
export const minorIn = (currency: string, money: Money, field: string): number =>
  orThrow(parseMinor(currency, money, field));
