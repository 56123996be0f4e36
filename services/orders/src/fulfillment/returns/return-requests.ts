import type { Money } from '@sanad/contracts';
import {
  IsFlag,
  IsId,
  IsIntInRange,
  IsListOf,
  IsOneOf,
  IsText,
  MAX_UNITS,
  OptionalField,
  PageQuery,
  WithActor,
} from '@sanad/http';
import { ArrayNotEmpty } from 'class-validator';
import { IsMoney } from '../../order/money-fields';
import {
  AreUnits,
  EachLineOnce,
  IsVersion,
  OVERRIDE_CODES,
  type OverrideCode,
  Versioned,
} from '../../order/request-fields';
import type { Units } from '../../order/units';
import { RETURN_STATES } from '../handling/returns';

export class OpenReturn extends Versioned {
  @OptionalField(AreUnits()) lines?: Units;
  @OptionalField(IsFlag('It never reached the customer, and needs no approval')) undelivered?: boolean;
}

export class Noted extends WithActor {
  @OptionalField(IsVersion()) expected_version?: number;
  @OptionalField(IsText('Why, for the record')) reason?: string;
}

class ReceivedLine {
  @IsId("The order's line") id!: string;
  @IsIntInRange(0, MAX_UNITS, 'All that have arrived so far. A lower total corrects an earlier one')
  quantity!: number;
}

export class ReceiveReturn extends Noted {
  @IsId('Where it has arrived') location!: string;
  @ArrayNotEmpty() @EachLineOnce() @OptionalField(IsListOf(ReceivedLine, 1_000)) lines?: Units;
  @OptionalField(IsFlag('An undelivered parcel is restocked as it is received, unless this is true'))
  inspect?: boolean;
}

class InspectedLine {
  @IsId("The order's line") id!: string;
  @OptionalField(IsIntInRange(0, MAX_UNITS, 'All that have gone back on the shelf so far')) restock?: number;
  @OptionalField(IsIntInRange(0, MAX_UNITS, 'All that have been written off so far')) write_off?: number;
}

export class InspectReturn extends Noted {
  @ArrayNotEmpty() @EachLineOnce() @IsListOf(InspectedLine, 1_000) lines!: InspectedLine[];
}

const RESOLUTIONS = ['refund', 'replace', 'none'] as const;

export class SettleReturn extends Noted {
  @IsOneOf(RESOLUTIONS, 'What the customer gets for the units that have arrived')
  resolution!: (typeof RESOLUTIONS)[number];

  @OptionalField(
    IsMoney(
      "For `refund`: how much of the return's `earlier_refunds` was for these units. It is needed if that is above zero",
    ),
  )
  already_refunded?: Money;

  @OptionalField(IsId('For `replace`, as for a reship')) location?: string;
  @OptionalField(IsMoney('For `replace`, as for a reship')) collect?: Money;
  @OptionalField(IsOneOf(OVERRIDE_CODES, 'For `replace`, as for a reship')) override?: OverrideCode;
}

export class ReturnsQuery extends PageQuery {
  @OptionalField(IsOneOf(RETURN_STATES)) state?: string;
}
