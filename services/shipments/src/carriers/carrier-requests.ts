import { applyDecorators } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { CHECKS } from '@sanad/carriers';
import { IgnoresReadOnly, IsId, IsText, OptionalField, SaveSettings, Setting, StorePath } from '@sanad/http';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  ArrayNotEmpty,
  IsIn,
  IsObject,
  IsString,
  Matches,
  ValidateBy,
  ValidateNested,
} from 'class-validator';
import type { CarrierTerms, FieldPaths } from '../model/carrier';
import { IsZone } from '../model/fields';
import { type ObservationType, TYPES } from '../model/observation';
import { PRESETS } from '../model/presets';

const MAX_CODES = 1_000;

const isCodeMap = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  !Array.isArray(value) &&
  Object.keys(value).length <= MAX_CODES &&
  Object.entries(value).every(
    ([code, type]) => /^[^\p{Cc}\p{Cs}]{1,100}$/u.test(code) && TYPES.some((known) => known === type),
  );

const IsCodeMap = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({
      type: 'object',
      additionalProperties: { enum: [...TYPES] },
      description: "Added to the preset's",
    }),
    ValidateBy(
      { name: 'isCodeMap', validator: { validate: isCodeMap } },
      { message: `$property must map up to ${MAX_CODES} codes, each to one of ${TYPES.join(', ')}` },
    ),
  );

export class CarrierPath extends StorePath {
  @IsId('Yours to choose, such as `aramex`') id!: string;
}

class Paths implements FieldPaths {
  @OptionalField(IsText('Only objects under a key of this name are scans')) scans?: string;
  @IsText('In the scan, or else in the nearest object around it') waybill!: string;
  @IsText('The status code. A scan is any object that has it') code!: string;
  @OptionalField(IsText('The day, if it is apart from the time of day')) date?: string;
  @IsText('When it happened') time!: string;
  @OptionalField(IsText("The time's zone or offset")) zone?: string;
  @OptionalField(IsText("The carrier's id for the event, unique in the account")) event_id?: string;
}

@IgnoresReadOnly('id', 'webhook_path', 'rests_on')
export class RegisterCarrier extends SaveSettings {
  @Setting(
    ApiProperty({
      type: String,
      enum: Object.keys(PRESETS),
      description: 'Gives `known_as`, `fields` and `codes`',
    }),
  )
  @IsIn(Object.keys(PRESETS))
  preset?: string | null;

  @Setting(ApiProperty({ type: [String], description: "Salla's ids or names for it" }))
  @Matches(/^(?=.*[\p{L}\d])[^\p{Cc}\p{Cs}]{1,100}$/u, {
    each: true,
    message: 'known_as must hold ids or names',
  })
  @ArrayMaxSize(50)
  @ArrayNotEmpty()
  known_as?: string[] | null;

  @Setting(IsZone('Of a time that gives none itself')) timezone?: string | null;

  @Setting(
    ApiProperty({
      type: String,
      description: 'Without one, no webhook is accepted',
    }),
  )
  @Matches(/^[!-~]{16,200}$/, {
    message: 'secret must be 16 to 200 printable ASCII characters, with no space',
  })
  secret?: string | null;

  @Setting(
    ApiProperty({ enum: CHECKS, description: '`signature` by default, and `url` for the preset `smsa`' }),
  )
  @IsIn(CHECKS)
  check?: CarrierTerms['check'] | null;

  @Setting(
    ApiProperty({
      type: String,
      description: '`x-signature` for a signature, and `authorization` for a token',
    }),
  )
  @Matches(/^[\w-]{1,64}$/, { message: "header must be a header's name" })
  header?: string | null;

  @Setting(ApiProperty({ type: Paths }))
  @IsObject()
  @ValidateNested()
  @Type(() => Paths)
  fields?: Paths | null;

  @Setting(IsCodeMap()) codes?: Record<string, ObservationType> | null;
}

export class Sample {
  @ApiProperty({ description: "A webhook's body, as text" })
  @IsString({ message: 'payload must be the text of a webhook, as one JSON string' })
  payload!: string;
}
