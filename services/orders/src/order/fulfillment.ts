import type { Address, Goods, Instant, Label, Money, Person } from '@sanad/contracts';
import { covers, hasUnits, maxUnits, minUnits, minus, plus, sumUnits, type Units } from './units';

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

const linesIn = (packages: Package[]): Units => sumUnits(packages.map(({ lines }) => lines));

export const handedOver = ({ packages }: Fulfillment): Units =>
  linesIn(packages.filter(({ shipped_at }) => shipped_at));

const reportedGone = (fulfillment: Fulfillment): Units => maxUnits(handedOver(fulfillment), fulfillment.left);

/** The most that it may ship. */
export function allowanceOf({ lines, short, stopped, overridden }: Fulfillment): Units {
  const found = minus(lines, short);
  return plus(stopped ? minUnits(found, stopped) : found, overridden);
}

export const shippedBy = (fulfillment: Fulfillment): Units =>
  minUnits(reportedGone(fulfillment), allowanceOf(fulfillment));

/** What may yet leave. */
export const openIn = (fulfillment: Fulfillment): Units =>
  minus(allowanceOf(fulfillment), reportedGone(fulfillment));

export const hasOpenUnits = (fulfillment: Fulfillment): boolean => hasUnits(openIn(fulfillment));

/** A warehouse may be working on it. */
export const isAtWarehouse = (fulfillment: Fulfillment): boolean =>
  fulfillment.sent_at !== null && hasOpenUnits(fulfillment);

const reportedPacked = (fulfillment: Fulfillment): Units =>
  hasOpenUnits(fulfillment)
    ? maxUnits(linesIn(fulfillment.packages), fulfillment.left)
    : reportedGone(fulfillment);

/** Shipped ones included. */
export const packedBy = (fulfillment: Fulfillment): Units =>
  minUnits(reportedPacked(fulfillment), allowanceOf(fulfillment));

/** What it has reported beyond its allowance, and nobody has ruled on. None of it counts. */
export function excessOf(fulfillment: Fulfillment): { shipped: Units; other: Units } {
  const [allowance, gone, { dismissed, stray }] = [
    allowanceOf(fulfillment),
    reportedGone(fulfillment),
    fulfillment,
  ];
  const packed = minus(reportedPacked(fulfillment), plus(maxUnits(allowance, gone), dismissed.packed));
  return { shipped: minus(gone, plus(allowance, dismissed.shipped)), other: plus(packed, stray) };
}

/** A warehouse that stops unasked has refused the rest. */
export const unsuppliedBy = (fulfillment: Fulfillment): Units =>
  fulfillment.stopped && fulfillment.stop === null
    ? minus(fulfillment.lines, allowanceOf(fulfillment))
    : minus(fulfillment.short, fulfillment.overridden);

export const shortfallStateOf = (fulfillment: Fulfillment): 'new' | 'tried' | 'waived' =>
  fulfillment.shortfall && covers(fulfillment.shortfall.units, unsuppliedBy(fulfillment))
    ? fulfillment.shortfall.state
    : 'new';

/** What its location could not find. A person who releases the order to try there again says that it is there. */
export const missingAt = (fulfillment: Fulfillment): Units =>
  fulfillment.blocks_stock && shortfallStateOf(fulfillment) !== 'waived'
    ? minus(fulfillment.short, fulfillment.overridden)
    : [];

export function stateOf(fulfillment: Fulfillment): FulfillmentState {
  const shipped = shippedBy(fulfillment);
  if (!hasOpenUnits(fulfillment)) {
    if (fulfillment.stopped && !covers(shipped, fulfillment.lines)) return 'stopped';
    return hasUnits(shipped) ? 'shipped' : 'short';
  }
  if (fulfillment.stop !== null) return 'stopping';
  if (hasUnits(shipped)) return 'partly_shipped';
  if (fulfillment.packages.length > 0) return 'packed';
  if (fulfillment.picking) return 'picking';
  return fulfillment.agreed > 0 ? 'accepted' : fulfillment.sent_at ? 'sent' : 'queued';
}

/** Those that are packed, and have no waybill although shipments has been asked for one. */
export const unlabelledIn = (fulfillment: Fulfillment, canBeLabelled: boolean): Package[] =>
  canBeLabelled && hasOpenUnits(fulfillment) && fulfillment.stop === null
    ? fulfillment.packages.filter(
        ({ told, shipped_at, tracking_number, label }) =>
          told && !shipped_at && !tracking_number && label?.state !== 'issued',
      )
    : [];

/** What its warehouse has yet to answer. */
export function pendingCommandOf(fulfillment: Fulfillment): 'release' | 'amend' | 'label' | 'stop' | null {
  if (!isAtWarehouse(fulfillment)) return null;
  if (fulfillment.stop !== null) return 'stop';
  if (fulfillment.agreed < fulfillment.revision) return fulfillment.revision === 1 ? 'release' : 'amend';
  const isUnused = ({ label, shipped_at, tracking_number }: Package): boolean =>
    label?.state === 'issued' && !shipped_at && !tracking_number;
  return fulfillment.packages.some(isUnused) ? 'label' : null;
}

/** A parcel keeps its label's highest version. */
export function applyLabel(fulfillments: Fulfillment[], label: Label, version: number): void {
  const parcel = fulfillments.flatMap(({ packages }) => packages).find(({ id }) => id === label.parcel_id);
  if (parcel && version > (parcel.label?.version ?? 0)) parcel.label = { ...label, version };
}
