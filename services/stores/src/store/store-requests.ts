import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, PickType } from '@nestjs/swagger';
import {
  IgnoresReadOnly,
  IsFlag,
  IsId,
  IsLine,
  IsNested,
  IsOneOf,
  IsText,
  Optional,
  OptionalField,
  SaveSettings,
  Setting,
} from '@sanad/http';
import { TOKEN } from '@sanad/salla';
import { RIYADH } from '@sanad/time';
import { Transform } from 'class-transformer';
import { IsBoolean, IsIn, IsString, IsTimeZone, Matches } from 'class-validator';

const STOCK_OWNERS = ['salla', 'ledger'] as const;
const TEST_STORE = 'It holds no real orders, so a simulated warehouse, provider or Salla may act on it';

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

const IsZone = (): PropertyDecorator =>
  applyDecorators(
    ApiProperty({ type: String, description: `The IANA zone of the store's day. ${RIYADH} by default` }),
    IsString(),
    IsTimeZone(),
  );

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

  @OptionalField(IsZone()) timezone?: string;

  @ApiPropertyOptional({ enum: STOCK_OWNERS, default: 'salla' })
  @Optional()
  @IsIn(STOCK_OWNERS)
  stock_owner?: (typeof STOCK_OWNERS)[number];

  @OptionalField(IsFlag(TEST_STORE)) test_store?: boolean;
}

class Switches {
  @Setting(IsFlag('Release orders to the warehouse')) fulfillment?: boolean | null;
  @Setting(IsFlag('Write statuses back to Salla')) status?: boolean | null;
  @Setting(IsFlag('Write pickup times back to Salla')) pickup?: boolean | null;
  @Setting(IsFlag('Push stock changes to Salla, while `stock_owner` is `ledger`')) stock?: boolean | null;
}

@IgnoresReadOnly('id', 'connected_at', 'connection', 'locations', 'automation_since', 'restored')
export class ChangeStore extends SaveSettings {
  id?: unknown;
  @Setting(IsText("The store's id by default")) name?: string | null;
  @Setting(IsZone()) timezone?: string | null;
  @Setting(IsOneOf(STOCK_OWNERS)) stock_owner?: (typeof STOCK_OWNERS)[number] | null;
  @Setting(IsNested(Switches, 'Each applies from the moment that it is switched on'))
  automation?: Switches | null;

  @Setting(IsFlag(TEST_STORE)) test_store?: boolean | null;
  @Setting(IsFlag('Send no write to Salla, whoever asks')) writes_paused?: boolean | null;
  @OptionalField(IsFlag('False resumes token refresh after a restore, which alone can pause it'))
  refresh_paused?: boolean;
  @OptionalField(IsFlag('With that: you know that the refresh token was not used after the backup'))
  token_unspent?: boolean;
}

export class AddLocation extends PickType(AddStore, ['name']) {
  @IsId('Yours to choose')
  id!: string;
}
