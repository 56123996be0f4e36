import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import type { Address } from '@sanad/contracts';
import {
  IsId,
  IsIntInRange,
  IsListOf,
  IsOneOf,
  IsText,
  MAX_UNITS,
  OptionalField,
  WithReason,
} from '@sanad/http';
import { type Refusal, refuse } from '@sanad/refusals';
import { ArrayNotEmpty, ArrayUnique, IsNumber, Max, Min } from 'class-validator';

export const OVERRIDE_CODES = [
  'customer_request',
  'warehouse_error',
  'carrier_error',
  'goodwill',
  'other',
] as const;

export type OverrideCode = (typeof OVERRIDE_CODES)[number];

export const IsVersion = (): PropertyDecorator =>
  IsIntInRange(1, 2 ** 31 - 1, 'The version of the order that the caller has seen');

export class Versioned extends WithReason {
  @IsVersion() expected_version!: number;
}

export class Overridable extends Versioned {
  @OptionalField(
    IsOneOf(OVERRIDE_CODES, 'Passes a rule that allows it. It needs the permission `orders.override`'),
  )
  override?: OverrideCode;
}

class LineUnits {
  @IsId("The order's line") id!: string;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

export const EachLineOnce = (): PropertyDecorator =>
  ArrayUnique((line: { id?: unknown } | null) => line?.id, { message: '$property names a line twice' });

export const AreUnitsOrNone = (): PropertyDecorator =>
  applyDecorators(EachLineOnce(), IsListOf(LineUnits, 1_000));

export const AreUnits = (): PropertyDecorator => applyDecorators(ArrayNotEmpty(), AreUnitsOrNone());

export function unknownLineRefusal(asked: { id: string }[], known: { id: string }[]): Refusal | undefined {
  const ids = new Set(known.map(({ id }) => id));
  const at = asked.findIndex(({ id }) => !ids.has(id));
  if (at >= 0)
    return refuse('line_unknown', { field: `lines.${at}.id`, lines: [...ids].slice(0, 20).join(', ') });
}

export class ShippingAddress implements Partial<Address> {
  @OptionalField(IsText("The country's code or name")) country?: string;
  @OptionalField(IsText("The city's name")) city?: string;
  @OptionalField(IsText('The district or block')) district?: string;
  @OptionalField(IsText('The street or its number')) street?: string;
  @OptionalField(IsText('The address as one line', 500)) line?: string;
  @OptionalField(IsText('The postal code')) postal_code?: string;
  @OptionalField(IsText('The Saudi National Address code')) short_address?: string;
  @OptionalField(IsText('The building number')) building_number?: string;
  @OptionalField(IsText('The additional number')) additional_number?: string;
}

export function toAddress(given: ShippingAddress): Address {
  const {
    country = null,
    city = null,
    district = null,
    street = null,
    line = null,
    postal_code = null,
  } = given;
  const { short_address = null, building_number = null, additional_number = null } = given;
  return {
    country,
    city,
    district,
    street,
    line,
    postal_code,
    short_address,
    building_number,
    additional_number,
  };
}

/** A new address replaces the old one whole, so it must be enough to deliver to. */
export function wholeAddress(given: ShippingAddress, field: string): Address | Refusal {
  if (!given.city) return refuse('field_required', { field: `${field}.city` });
  if (!(given.line ?? given.street ?? given.short_address)) return refuse('address_too_vague', { field });
  return toAddress(given);
}

export class Coordinates {
  @ApiProperty() @Max(90) @Min(-90) @IsNumber() lat!: number;
  @ApiProperty() @Max(180) @Min(-180) @IsNumber() lng!: number;
}
