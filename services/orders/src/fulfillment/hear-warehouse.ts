import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { v5 as uuidv5 } from 'uuid';
import { excessOf, type Fulfillment, isOut, type Package, shippedBy } from '../core/handling/fulfillment';
import { any, covers, least, minus, most, plus, together, type Units } from '../core/handling/units';
import { pastInstantOf } from '../core/time-fields';
import type { FulfillmentReport, OverrideFulfillment } from './warehouse-requests';

const MAX_PARCELS = 100;

function packageFor(one: Fulfillment, name: string, at: Instant): Package {
  const known = one.packages.find((parcel) => parcel.name === name);
  if (known) return known;
  if (one.packages.length >= MAX_PARCELS)
    throw Problem.invalidField('parcel_id', `is one more than ${MAX_PARCELS} parcels`);
  const parcel: Package = {
    ...{ id: uuidv5(name, one.id), name, lines: [], packed_at: at, shipped_at: null },
    ...{ tracking_number: null, carrier: null, weight_grams: null },
    ...{ told: null, told_at: null, try: 1, collects: false, label: null },
  };
  one.packages.push(parcel);
  return parcel;
}

/** What is said of a parcel as it leaves outranks what was said when it was packed. */
function hearOfParcel(one: Fulfillment, report: FulfillmentReport, now: Instant): void {
  const { type, parcel_id, lines } = report;
  if (!parcel_id || !lines?.length)
    throw Problem.invalidField(parcel_id ? 'lines' : 'parcel_id', `must be given with ${type}`);
  const at = pastInstantOf(report.occurred_at, 'occurred_at', now);
  const parcel = packageFor(one, parcel_id, at);
  const outranks = type === 'shipped' && !parcel.shipped_at;
  if (outranks) Object.assign(parcel, { lines: together([lines]), shipped_at: at < now ? at : now });
  else if (type === 'shipped' || !parcel.shipped_at) parcel.lines = most(parcel.lines, lines);
  const newest = <T>(held: T | null, said: T | undefined): T | null =>
    outranks ? (said ?? held) : (held ?? said ?? null);
  parcel.tracking_number = newest(parcel.tracking_number, report.tracking_number);
  parcel.carrier = newest(parcel.carrier, report.carrier);
  parcel.weight_grams = newest(parcel.weight_grams, report.weight_grams);
}

function hearOfShortage(one: Fulfillment, lines: Units): void {
  if (!covers(one.lines, lines)) one.stray = most(one.stray, minus(lines, one.lines));
  else one.short = most(one.short, least(lines, minus(one.lines, shippedBy(one))));
  one.blocks_stock = true;
}

function hearOfStop(one: Fulfillment, left: Units): void {
  // That is how a warehouse says that it cannot take a new revision.
  if (one.agreed < one.revision && one.revision > 1) one.stop ??= 'It was too late for its new address';
  one.left = most(one.left, left);
  one.stopped ??= shippedBy(one);
}

/** Each report only adds a fact, and none takes back a unit that has left. So repeats and late ones are harmless. */
export function hearWarehouse(one: Fulfillment, report: FulfillmentReport, now: Instant): void {
  const { type, revision = 1, lines } = report;
  if (revision > one.revision)
    throw Problem.invalidField('revision', `is ${revision}, and the newest is ${one.revision}`);
  if (type === 'short_picked' && !lines?.length)
    throw Problem.invalidField('lines', 'must be given with short_picked');
  one.sent_at ??= now;
  // Neither a stop with nothing gone, nor a word after goods have gone, shows that a new address was used.
  const isAgreement = !any(shippedBy(one)) && (type !== 'stopped' || any(lines ?? []));
  one.agreed = Math.max(one.agreed, isAgreement ? revision : 1);
  one.picking ||= type !== 'accepted' && type !== 'stopped';
  if (type === 'short_picked') hearOfShortage(one, lines ?? []);
  else if (type === 'stopped') hearOfStop(one, lines ?? []);
  else if (type === 'packed' || type === 'shipped') hearOfParcel(one, report, now);
}

/** Says why not, if the ruling does not apply. */
export function overrule(
  one: Fulfillment,
  { ruling, reason }: Pick<OverrideFulfillment, 'ruling' | 'reason'>,
): string | null {
  const { shipped, other } = excessOf(one);
  if (ruling === 'stopped') {
    if (!isOut(one)) return 'No warehouse is working on it';
    Object.assign(one, { stop: one.stop ?? reason, stopped: shippedBy(one) });
  } else if (ruling === 'dismiss_excess') {
    if (!any(shipped) && !any(other)) return 'It has no excess';
    const { dismissed, stray } = one;
    one.dismissed = {
      shipped: plus(dismissed.shipped, shipped),
      packed: plus(dismissed.packed, minus(other, stray)),
    };
    one.stray = [];
  } else {
    if (!any(shipped)) return 'No more has been reported shipped than it was allowed';
    if (shipped.some(({ id }) => !one.lines.some((line) => line.id === id)))
      return 'The excess names a line that it does not have. Dismiss it, and record the stock by a movement';
    one.overridden = plus(one.overridden, shipped);
  }
  return null;
}
