import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, PartialType, PickType } from '@nestjs/swagger';
import { IsId, IsLine, Optional } from '@sanad/http';
import { TOKEN } from '@sanad/salla';
import { RIYADH } from '@sanad/time';
import { Transform, Type } from 'class-transformer';
import {
  Equals,
  IsBoolean,
  IsIn,
  IsObject,
  IsString,
  IsTimeZone,
  Matches,
  ValidateNested,
} from 'class-validator';

const STOCK_OWNERS = ['salla', 'ledger'] as const;

/** Spaces and a leading "Bearer" come along when a token is copied. */
function IsToken(): PropertyDecorator {
  return applyDecorators(
    Optional(),
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' ? value.trim().replace(/^Bearer +/i, '') : value,
    ),
    Matches(TOKEN, { message: '$property must be up to 8192 printable ASCII characters, with no spaces' }),
  );
}

export class PastedTokens {
  @ApiPropertyOptional({
    writeOnly: true,
    description: 'Alone, it gives a trial that lasts until it expires',
  })
  @IsToken()
  access_token?: string;

  @ApiPropertyOptional({ writeOnly: true, description: 'Refused without `sole_holder`' })
  @IsToken()
  refresh_token?: string;

  @ApiPropertyOptional({ description: 'No other program holds this refresh token' })
  @Optional()
  @IsBoolean()
  sole_holder?: boolean;
}

export class AddStore extends PastedTokens {
  @IsId("The store's Salla merchant id")
  id!: string;

  @ApiProperty({ maxLength: 200 })
  @IsLine(200)
  name!: string;

  @ApiPropertyOptional({ default: RIYADH, description: "The IANA zone of the store's day" })
  @Optional()
  @IsTimeZone()
  @IsString()
  timezone?: string;

  @ApiPropertyOptional({ enum: STOCK_OWNERS, default: 'salla' })
  @Optional()
  @IsIn(STOCK_OWNERS)
  stock_owner?: (typeof STOCK_OWNERS)[number];
}

const IsSwitch = (description: string): PropertyDecorator =>
  applyDecorators(ApiPropertyOptional({ type: Boolean, description }), Optional(), IsBoolean());

class Switches {
  @IsSwitch('Release orders to the warehouse') fulfillment?: boolean;
  @IsSwitch('Write statuses back to Salla') status?: boolean;
  @IsSwitch('Write pickup times back to Salla') pickup?: boolean;
  @IsSwitch('Push stock changes to Salla, while `stock_owner` is `ledger`') stock?: boolean;
}

export class ChangeStore extends PartialType(PickType(AddStore, ['name', 'timezone', 'stock_owner']), {
  skipNullProperties: false,
}) {
  @ApiPropertyOptional({ description: 'Each applies from the moment that it is switched on' })
  @Optional()
  @ValidateNested()
  @IsObject()
  @Type(() => Switches)
  automation?: Switches;

  @IsSwitch('Send no write to Salla, whoever asks') writes_paused?: boolean;

  @ApiPropertyOptional({ description: 'Resumes token refresh after a restore', enum: [false] })
  @Optional()
  @Equals(false, { message: 'refresh_paused can only be false: it is a restore that sets it' })
  refresh_paused?: boolean;

  @IsSwitch('With that: you know that the refresh token was not used after the backup')
  token_unspent?: boolean;
}

export class AddLocation extends PickType(AddStore, ['name']) {
  @IsId('Yours to choose')
  id!: string;
}
