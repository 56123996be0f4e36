import { ApiProperty } from '@nestjs/swagger';
import { IsId, IsListOf, IsOneOf, IsText, IsWhole, MAX_UNITS, Maybe, PageQuery, Signed } from '@sanad/http';
import { ArrayNotEmpty, IsBoolean } from 'class-validator';
import { AreUnits, EachLineOnce, Versioned } from '../core/command-fields';
import { RETURN_STATES } from '../core/handling/returns';
import type { Units } from '../core/handling/units';

const IsFlag =
  (description: string): PropertyDecorator =>
  (target, key) => {
    ApiProperty({ type: Boolean, description })(target, key);
    IsBoolean()(target, key);
  };

export class OpenReturn extends Versioned {
  @Maybe(AreUnits()) lines?: Units;
  @Maybe(IsFlag('It never reached the customer, and needs no approval')) undelivered?: boolean;
}

export class Noted extends Signed {
  @Maybe(IsText('Why, for the record')) reason?: string;
}

export class ReceiveReturn extends Noted {
  @IsId('Where it has arrived') location!: string;
  @Maybe(AreUnits()) lines?: Units;
  @Maybe(IsFlag('An undelivered parcel is restocked as it is received, unless this is true'))
  inspect?: boolean;
}

class InspectedLine {
  @IsId("The order's line") id!: string;
  @Maybe(IsWhole(0, MAX_UNITS, 'All that have gone back on the shelf so far')) restock?: number;
  @Maybe(IsWhole(0, MAX_UNITS, 'All that have been written off so far')) write_off?: number;
}

export class InspectReturn extends Noted {
  @ArrayNotEmpty() @EachLineOnce() @IsListOf(InspectedLine, 1_000) lines!: InspectedLine[];
}

export const RESOLUTIONS = ['refund', 'replace', 'none'] as const;

export class SettleReturn extends Noted {
  @IsOneOf(RESOLUTIONS, 'What the customer gets for the units that have arrived')
  resolution!: (typeof RESOLUTIONS)[number];
}

export class ReturnsQuery extends PageQuery {
  @Maybe(IsOneOf(RETURN_STATES)) state?: string;
}
