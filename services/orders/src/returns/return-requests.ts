import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsListOf,
  IsOneOf,
  IsText,
  IsWhole,
  MAX_UNITS,
  Maybe,
  PageQuery,
  Signed,
} from '@sanad/http';
import { ArrayNotEmpty } from 'class-validator';
import {
  AreUnits,
  EachLineOnce,
  IsVersion,
  OVERRIDE_CODES,
  type OverrideCode,
  Versioned,
} from '../core/command-fields';
import { RETURN_STATES } from '../core/handling/returns';
import type { Units } from '../core/handling/units';
import { IsMoney } from '../core/money-fields';

export class OpenReturn extends Versioned {
  @Maybe(AreUnits()) lines?: Units;
  @Maybe(IsFlag('It never reached the customer, and needs no approval')) undelivered?: boolean;
}

export class Noted extends Signed {
  @Maybe(IsVersion()) expected_version?: number;
  @Maybe(IsText('Why, for the record')) reason?: string;
}

class ReceivedLine {
  @IsId("The order's line") id!: string;
  @IsWhole(0, MAX_UNITS, 'All that have arrived so far. A lower total corrects an earlier one')
  quantity!: number;
}

export class ReceiveReturn extends Noted {
  @IsId('Where it has arrived') location!: string;
  @ArrayNotEmpty() @EachLineOnce() @Maybe(IsListOf(ReceivedLine, 1_000)) lines?: Units;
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

const RESOLUTIONS = ['refund', 'replace', 'none'] as const;

export class SettleReturn extends Noted {
  @IsOneOf(RESOLUTIONS, 'What the customer gets for the units that have arrived')
  resolution!: (typeof RESOLUTIONS)[number];

  @Maybe(
    IsMoney(
      "For `refund`: how much of the return's `earlier_refunds` was for these units. It is needed if that is above zero",
    ),
  )
  already_refunded?: Money;

  @Maybe(IsId('For `replace`, as for a reship')) location?: string;
  @Maybe(IsMoney('For `replace`, as for a reship')) collect?: Money;
  @Maybe(IsOneOf(OVERRIDE_CODES, 'For `replace`, as for a reship')) override?: OverrideCode;
}

export class ReturnsQuery extends PageQuery {
  @Maybe(IsOneOf(RETURN_STATES)) state?: string;
}
