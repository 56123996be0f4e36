import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Refusal, refuse } from '@sanad/refusals';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsString,
  Matches,
  Max,
  Min,
  ValidateIf,
  ValidateNested,
  type ValidationOptions,
} from 'class-validator';

/** Safe as a segment of a URL's path, which ".." is not. */
export const ID = /^\w[\w.-]{0,63}$/;

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Unlike class-validator's `IsOptional`, lets a field be left out but not be null. */
export const Optional = (): PropertyDecorator => ValidateIf((_object, value) => value !== undefined);

/** Gives a validator's failure a reason, so that the console can say it in either language. */
const failsWith = ({ detail, reason, params }: Refusal): ValidationOptions => ({
  message: detail,
  context: { reason, params },
});

export function IsId(description: string): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ type: String, description, pattern: ID.source }),
    Matches(ID, {
      message:
        '$property must be a string of up to 64 letters, digits, "_", and, after the first, "." or "-"',
    }),
  );
}

export const IsUuid = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, format: 'uuid' }),
    Matches(UUID, { message: '$property must be a UUID' }),
  );

/** One line that PostgreSQL can store: no control characters and no half of a surrogate pair. */
export function IsLine(maxLength: number): PropertyDecorator {
  return Matches(new RegExp(`^(?=.{1,${maxLength}}$)(?=.*\\S)[^\\p{Cc}\\p{Cs}]+$`, 'u'), {
    ...failsWith(refuse('field_not_text', { field: '$property', most: maxLength })),
  });
}

export const intRangeMessage = (least: number, most: number): string =>
  `must be a whole number from ${least} to ${most}`;

export function IsIntInRange(minimum: number, maximum: number, description?: string): PropertyDecorator {
  const rule = failsWith(refuse('field_not_in_range', { field: '$property', least: minimum, most: maximum }));
  const documented = ApiProperty({ type: 'integer', minimum, maximum, description });
  return applyDecorators(documented, IsInt(rule), Min(minimum, rule), Max(maximum, rule));
}

export const IsText = (description: string, maxLength = 200): PropertyDecorator =>
  applyDecorators(ApiProperty({ type: String, maxLength, description }), IsLine(maxLength));

export const IsListOf = (type: new () => object, maxItems: number): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: [type], maxItems }),
    IsArray(),
    ArrayMaxSize(maxItems),
    IsObject({ each: true }),
    ValidateNested(),
    Type(() => type),
  );

export const IsNested = (type: new () => object, description?: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type, description }),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );

export const IsFlag = (description: string): PropertyDecorator =>
  applyDecorators(ApiProperty({ type: Boolean, description }), IsBoolean());

export const IsOneOf = (values: readonly string[], description?: string): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ enum: [...values], description }),
    IsIn(values, failsWith(refuse('field_not_one_of', { field: '$property', values: values.join(', ') }))),
  );

/** The field may be left out. */
export const OptionalField = (field: PropertyDecorator): PropertyDecorator =>
  applyDecorators(field, ApiPropertyOptional(), Optional());

export class WithActor {
  @OptionalField(
    IsText("Who says so, for the record. `api` by default. With a store's key it is always the key's holder"),
  )
  actor?: string;
}

export class WithReason extends WithActor {
  @IsText('Why, for the record') reason!: string;
}

export class StorePath {
  @IsId("The store's Salla merchant id")
  store!: string;
}

export class OrderPath extends StorePath {
  @IsId("The order's id")
  id!: string;
}

export class UuidPath extends StorePath {
  @IsUuid()
  id!: string;
}

export class PreviewQuery {
  @ApiPropertyOptional({ type: Boolean, description: 'Only say what would happen, and change nothing' })
  @Optional()
  @IsIn(['true', 'false'])
  preview?: string;
}

/** The body of an internal request about several orders. */
export class OrderIds {
  @IsString({ each: true }) @IsArray() order_ids!: string[];
}
