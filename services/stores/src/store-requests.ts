import { ApiProperty, ApiPropertyOptional, PartialType, PickType } from '@nestjs/swagger';
import { IsId, IsLine, Optional } from '@sanad/http';
import { RIYADH } from '@sanad/time';
import { IsBoolean, IsIn, IsString, IsTimeZone } from 'class-validator';

const STOCK_OWNERS = ['salla', 'ledger'] as const;

export class AddStore {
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

  @ApiPropertyOptional({ writeOnly: true })
  @Optional()
  @IsLine(8_192)
  access_token?: string;

  @ApiPropertyOptional({ writeOnly: true, description: 'Refused without `sole_holder`' })
  @Optional()
  @IsLine(8_192)
  refresh_token?: string;

  @ApiPropertyOptional({ description: 'No other program holds this refresh token' })
  @Optional()
  @IsBoolean()
  sole_holder?: boolean;
}

export class ChangeStore extends PartialType(PickType(AddStore, ['name', 'timezone']), {
  skipNullProperties: false,
}) {}
