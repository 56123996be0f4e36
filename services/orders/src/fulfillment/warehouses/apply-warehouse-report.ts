import type { Instant } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { v5 as uuidv5 } from 'uuid';
import { excessOf, type Fulfillment, isAtWarehouse, type Package, shippedBy } from '../../order/fulfillment';
import { pastInstantOf } from '../../order/time-fields';
import { covers, hasUnits, maxUnits, minUnits, minus, plus, sumUnits, type Units } from '../../order/units';
import type { FulfillmentReport, OverrideFulfillment } from './warehouse-requests';

const MAX_PARCELS = 100;

function packageFor(fulfillment: Fulfillment, name: string, at: Instant): Package | Refusal {
  const known = fulfillment.packages.find((parcel) => parcel.name === name);
  if (known) return known;
  if (fulfillment.packages.length >= MAX_PARCELS)
    return refuse('too_many_parcels', { field: 'parcel_id', most: MAX_PARCELS });
  const parcel: Package = {
    ...{ id: uuidv5(name, fulfillment.id), name, lines: [], packed_at: at, shipped_at: null },
    ...{ tracking_number: null, carrier: null, weight_grams: null },
    ...{ told: null, told_at: null, try: 1, collects: false, label: null },
  };
  fulfillment.packages.push(parcel);
  return parcel;
}

/** What is said of a parcel as it leaves outranks what was said when it was packed. */
function applyParcelReport(
  fulfillment: Fulfillment,
  report: FulfillmentReport,
  now: Instant,
): Refusal | undefined {
  const { type, parcel_id, lines } = report;
  if (!parcel_id || !lines?.length)
    return refuse('report_field_required', { field: parcel_id ? 'lines' : 'parcel_id', type });
  const at = pastInstantOf(report.occurred_at, 'occurred_at', now);
  const parcel = packageFor(fulfillment, parcel_id, at);
  if (parcel instanceof Refusal) return parcel;
  const outranks = type === 'shipped' && !parcel.shipped_at;
  if (outranks) Object.assign(parcel, { lines: sumUnits([lines]), shipped_at: at < now ? at : now });
  else if (type === 'shipped' || !parcel.shipped_at) parcel.lines = maxUnits(parcel.lines, lines);
  const newest = <T>(stored: T | null, reported: T | undefined): T | null =>
    outranks ? (reported ?? stored) : (stored ?? reported ?? null);
  parcel.tracking_number = newest(parcel.tracking_number, report.tracking_number);
  parcel.carrier = newest(parcel.carrier, report.carrier);
  parcel.weight_grams = newest(parcel.weight_grams, report.weight_grams);
}

function applyShortPick(fulfillment: Fulfillment, lines: Units): void {
  if (!covers(fulfillment.lines, lines))
    fulfillment.stray = maxUnits(fulfillment.stray, minus(lines, fulfillment.lines));
  else
    fulfillment.short = maxUnits(
      fulfillment.short,
      minUnits(lines, minus(fulfillment.lines, shippedBy(fulfillment))),
    );
  fulfillment.blocks_stock = true;
}

function applyStop(fulfillment: Fulfillment, left: Units): void {
  // That is how a warehouse says that it cannot take a new revision.
  if (fulfillment.agreed < fulfillment.revision && fulfillment.revision > 1)
    fulfillment.stop ??= 'It was too late for its new address';
  fulfillment.left = maxUnits(fulfillment.left, left);
  fulfillment.stopped ??= shippedBy(fulfillment);
}

/** Each report only adds a fact, and none takes back a unit that has left. So repeats and late ones are harmless. */
export function applyWarehouseReport(
  fulfillment: Fulfillment,
  report: FulfillmentReport,
  now: Instant,
): Refusal | undefined {
  const { type, revision = 1, lines } = report;
  if (revision > fulfillment.revision)
    return refuse('report_revision_unknown', { field: 'revision', revision, newest: fulfillment.revision });
  if (type === 'short_picked' && !lines?.length)
    return refuse('report_field_required', { field: 'lines', type });
  fulfillment.sent_at ??= now;
  // Neither a stop with nothing gone, nor a report after goods have gone, shows that a new address was used.
  const isAgreement = !hasUnits(shippedBy(fulfillment)) && (type !== 'stopped' || hasUnits(lines ?? []));
  fulfillment.agreed = Math.max(fulfillment.agreed, isAgreement ? revision : 1);
  fulfillment.picking ||= type !== 'accepted' && type !== 'stopped';
  if (type === 'short_picked') applyShortPick(fulfillment, lines ?? []);
  else if (type === 'stopped') applyStop(fulfillment, lines ?? []);
  else if (type === 'packed' || type === 'shipped') return applyParcelReport(fulfillment, report, now);
}

/** Says why not, if the ruling does not apply. */
export function overrule(
  fulfillment: Fulfillment,
  { ruling, reason }: Pick<OverrideFulfillment, 'ruling' | 'reason'>,
): Refusal | undefined {
  const { shipped, other } = excessOf(fulfillment);
  if (ruling === 'stopped') {
    if (!isAtWarehouse(fulfillment)) return refuse('fulfillment_not_at_warehouse');
    Object.assign(fulfillment, { stop: fulfillment.stop ?? reason, stopped: shippedBy(fulfillment) });
  } else if (ruling === 'dismiss_excess') {
    if (!hasUnits(shipped) && !hasUnits(other)) return refuse('fulfillment_has_no_excess');
    const { dismissed, stray } = fulfillment;
    fulfillment.dismissed = {
      shipped: plus(dismissed.shipped, shipped),
      packed: plus(dismissed.packed, minus(other, stray)),
    };
    fulfillment.stray = [];
  } else {
    if (!hasUnits(shipped)) return refuse('fulfillment_shipped_no_excess');
    if (shipped.some(({ id }) => !fulfillment.lines.some((line) => line.id === id)))
      return refuse('fulfillment_excess_on_unknown_line');
    fulfillment.overridden = plus(fulfillment.overridden, shipped);
  }
}
