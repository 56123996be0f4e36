import {
  IsFlag,
  IsId,
  IsIntInRange,
  IsListOf,
  IsOneOf,
  IsText,
  IsUuid,
  OptionalField,
  PageQuery,
  SaveSettings,
  Setting,
  type SettingsChanges,
  StorePath,
} from '@sanad/http';
import { BATCH_RECORDS } from '@sanad/messaging';
import { ArrayNotEmpty } from 'class-validator';
import { FULFILLMENT_STATES } from '../../order/fulfillment';
import { AreUnitsOrNone, OVERRIDE_CODES, type OverrideCode, Versioned } from '../../order/request-fields';
import { IsTime } from '../../order/time-fields';
import type { Units } from '../../order/units';
import type { FulfillmentPolicy } from '../handling/fulfillment-policy';

const MONTH_SECONDS = 30 * 86_400;

const REPORT_TYPES = ['accepted', 'picking', 'short_picked', 'packed', 'shipped', 'stopped'] as const;

export class WarehousePath extends StorePath {
  @IsId("The warehouse's location") location!: string;
}

export class FulfillmentReport {
  @IsUuid() fulfillment_id!: string;
  @IsOneOf(REPORT_TYPES) type!: (typeof REPORT_TYPES)[number];
  @OptionalField(IsIntInRange(1, 2 ** 31 - 1, 'The revision that the warehouse is working to. 1 by default'))
  revision?: number;
  @OptionalField(AreUnitsOrNone()) lines?: Units;
  @OptionalField(IsId("For `packed` and `shipped`: the warehouse's own id for the parcel"))
  parcel_id?: string;
  @OptionalField(IsText('The waybill that is on the parcel', 100)) tracking_number?: string;
  @OptionalField(IsText("The carrier's name, with a label of the warehouse's own", 100)) carrier?: string;
  @OptionalField(IsIntInRange(1, 10_000_000)) weight_grams?: number;
  @OptionalField(IsTime('When it happened. Now by default')) occurred_at?: string;
}

export class FulfillmentReports {
  @ArrayNotEmpty() @IsListOf(FulfillmentReport, BATCH_RECORDS) reports!: FulfillmentReport[];
}

export class FulfillmentsQuery extends PageQuery {
  @OptionalField(IsId('Only those of this location')) location?: string;
  @OptionalField(IsOneOf(FULFILLMENT_STATES)) state?: string;
}

const RULINGS = ['accept_excess', 'dismiss_excess', 'stopped'] as const;

export class OverrideFulfillment extends Versioned {
  @IsOneOf(RULINGS, '`stopped` answers a stop for a warehouse that cannot') ruling!: (typeof RULINGS)[number];
  @IsOneOf(OVERRIDE_CODES, 'The reason code') override!: OverrideCode;
}

export class SetFulfillmentPolicy extends SaveSettings implements SettingsChanges<FulfillmentPolicy> {
  @Setting(IsFlag('Cash on delivery waits for confirmation'))
  confirm_cod?: boolean | null;

  @Setting(IsOneOf(['reallocate', 'hold'], 'What a short pick leads to'))
  short_pick?: FulfillmentPolicy['short_pick'] | null;
  @Setting(IsIntInRange(1, MONTH_SECONDS, 'After this long with no answer, new orders queue'))
  silence_seconds?: number | null;
  @Setting(IsIntInRange(1, 100_000, 'How many may wait for one location to accept them')) max_waiting?:
    number | null;
  @Setting(IsIntInRange(1, MONTH_SECONDS, 'How long one may wait to be accepted')) max_age_seconds?:
    number | null;
  @Setting(IsIntInRange(1, 250, "How fast a location's queue drains")) drain_per_second?: number | null;
  @Setting(IsIntInRange(1, 100_000, 'How many packed parcels may wait for labels at one location'))
  max_unlabelled?: number | null;
  @Setting(IsIntInRange(1, MONTH_SECONDS, 'How long a packed parcel may wait for its label')) label_seconds?:
    number | null;
}
