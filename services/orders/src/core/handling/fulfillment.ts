import type { Address, Goods, Instant, Label, Money, Person } from '@sanad/contracts';
import { any, covers, least, minus, most, plus, together, type Units } from './units';

/** What a parcel's label depends on. */
export interface Addressing {
  receiver: Person | null;
  ship_to: Address | null;
  collect: Money | null;
}

/** A parcel as its warehouse tells of it. */
export interface Package {
  id: string;
  /** The warehouse's own id. */
  name: string;
  lines: Units;
  /** The waybill that the warehouse says is on it. */
  tracking_number: string | null;
  carrier: string | null;
  weight_grams: number | null;
  packed_at: Instant;
  shipped_at: Instant | null;

  /** What shipments was last told, and when. */
  told: string | null;
  told_at: Instant | null;
  try: number;
  /** Salla was asked to put the fulfillment's sum to collect on its label. */
  collects: boolean;
  label: (Label & { version: number }) | null;
}

/** What one location is asked to ship. Its lines never change, and a warehouse's reports only add to it. */
export interface Fulfillment extends Addressing {
  id: string;
  location: string;
  reship_id: string | null;
  lines: Goods[];
  /** What others had covered at this location when it was made. */
  besides: Units;
  /** What was known to have left by another way when it was made. */
  gone_before: Units;
  queued_at: Instant;
  sent_at: Instant | null;
  /** The last command that went out, and when. */
  told: string | null;
  told_at: Instant | null;
  revision: number;
  /** Why it was asked to stop. */
  stop: string | null;

  /** The highest revision that the warehouse has accepted, or 0. */
  agreed: number;
  picking: boolean;
  packages: Package[];
  short: Units;
  /** Absent if it was last reported short before inventory was told of short picks. A count may have followed. */
  blocks_stock?: true;
  /** What its reports of stopping say had left, and what it was left with by the first. */
  left: Units;
  stopped: Units | null;
  /** Reported short beyond what it was asked for. */
  stray: Units;

  /** What a person has made of reports for more than it was asked. */
  overridden: Units;
  dismissed: Record<'shipped' | 'packed', Units>;
  /** What has been done about these units that it did not supply. */
  shortfall: { units: Units; state: 'tried' | 'waived' } | null;
}

export const FULFILLMENT_STATES = [
  'queued',
  'sent',
  'accepted',
  'picking',
  'packed',
  'partly_shipped',
  'shipped',
  'short',
  'stopping',
  'stopped',
] as const;

export type FulfillmentState = (typeof FULFILLMENT_STATES)[number];

const linesIn = (packages: Package[]): Units => together(packages.map(({ lines }) => lines));

export const handedOver = ({ packages }: Fulfillment): Units =>
  linesIn(packages.filter(({ shipped_at }) => shipped_at));

const reportedGone = (one: Fulfillment): Units => most(handedOver(one), one.left);

/** The most that it may ship. */
export function allowanceOf({ lines, short, stopped, overridden }: Fulfillment): Units {
  const found = minus(lines, short);
  return plus(stopped ? least(found, stopped) : found, overridden);
}

export const shippedBy = (one: Fulfillment): Units => least(reportedGone(one), allowanceOf(one));

/** What may yet leave. */
export const openIn = (one: Fulfillment): Units => minus(allowanceOf(one), reportedGone(one));

export const isLive = (one: Fulfillment): boolean => any(openIn(one));

/** A warehouse may be working on it. */
export const isOut = (one: Fulfillment): boolean => one.sent_at !== null && isLive(one);

const reportedPacked = (one: Fulfillment): Units =>
  isLive(one) ? most(linesIn(one.packages), one.left) : reportedGone(one);

/** Shipped ones included. */
export const packedBy = (one: Fulfillment): Units => least(reportedPacked(one), allowanceOf(one));

/** What it has reported beyond its allowance, and nobody has ruled on. None of it counts. */
export function excessOf(one: Fulfillment): { shipped: Units; other: Units } {
  const [allowance, gone, { dismissed, stray }] = [allowanceOf(one), reportedGone(one), one];
  const packed = minus(reportedPacked(one), plus(most(allowance, gone), dismissed.packed));
  return { shipped: minus(gone, plus(allowance, dismissed.shipped)), other: plus(packed, stray) };
}

/** A warehouse that stops unasked has refused the rest. */
export const unsuppliedBy = (one: Fulfillment): Units =>
  one.stopped && one.stop === null ? minus(one.lines, allowanceOf(one)) : minus(one.short, one.overridden);

export const shortfallStateOf = (one: Fulfillment): 'new' | 'tried' | 'waived' =>
  one.shortfall && covers(one.shortfall.units, unsuppliedBy(one)) ? one.shortfall.state : 'new';

/** What its location could not find. A person who releases the order to try there again says that it is there. */
export const missingAt = (fulfillment: Fulfillment): Units =>
  fulfillment.blocks_stock && shortfallStateOf(fulfillment) !== 'waived'
    ? minus(fulfillment.short, fulfillment.overridden)
    : [];

export function stateOf(one: Fulfillment): FulfillmentState {
  const shipped = shippedBy(one);
  if (!isLive(one)) {
    if (one.stopped && !covers(shipped, one.lines)) return 'stopped';
    return any(shipped) ? 'shipped' : 'short';
  }
  if (one.stop !== null) return 'stopping';
  if (any(shipped)) return 'partly_shipped';
  if (one.packages.length > 0) return 'packed';
  if (one.picking) return 'picking';
  return one.agreed > 0 ? 'accepted' : one.sent_at ? 'sent' : 'queued';
}

/** Those that are packed, and have no waybill although shipments has been asked for one. */
export const unlabelledIn = (one: Fulfillment, canBeLabelled: boolean): Package[] =>
  canBeLabelled && isLive(one) && one.stop === null
    ? one.packages.filter(
        ({ told, shipped_at, tracking_number, label }) =>
          told && !shipped_at && !tracking_number && label?.state !== 'issued',
      )
    : [];

/** What its warehouse has yet to answer. */
export function awaitedOf(one: Fulfillment): 'release' | 'amend' | 'label' | 'stop' | null {
  if (!isOut(one)) return null;
  if (one.stop !== null) return 'stop';
  if (one.agreed < one.revision) return one.revision === 1 ? 'release' : 'amend';
  const isUnused = ({ label, shipped_at, tracking_number }: Package): boolean =>
    label?.state === 'issued' && !shipped_at && !tracking_number;
  return one.packages.some(isUnused) ? 'label' : null;
}

/** A parcel keeps its label's highest version. */
export function hearLabel(fulfillments: Fulfillment[], label: Label, version: number): void {
  const parcel = fulfillments.flatMap(({ packages }) => packages).find(({ id }) => id === label.parcel_id);
  if (parcel && version > (parcel.label?.version ?? 0)) parcel.label = { ...label, version };
}
