import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import { IsNested, Problem } from '@sanad/http';
import { InvalidMoney, toMinor } from '@sanad/money';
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
export function minorIn(currency: string, money: Money, field: string): number {
  if (money.currency !== currency)
    throw Problem.invalidField(field, `is in ${money.currency}, and the order is in ${currency}`);
  try {
    return toMinor(money);
  } catch (error) {
    throw error instanceof InvalidMoney ? Problem.invalidField(field, error.message) : error;
  }
}
