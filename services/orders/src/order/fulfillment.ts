import type { Address, Goods, Instant, Label, Money, Person } from '@sanad/contracts';
import { covers, hasUnits, maxUnits, minUnits, minus, plus, sumUnits, type Units } from './units';

/** What a parcel's label depends on. */
export interface Addressing {
  receiver: Person | null;
  ship_to: Address | null;
  collect: Money | null;
}

/** A parcel, as its warehouse reported it. */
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

  /** The last command sent to the shipments service, and when. */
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
  /** The units that other fulfillments at this location covered when this one was made. */
  besides: Units;
  /** The units known to have shipped outside any fulfillment when this one was made. */
  gone_before: Units;
  queued_at: Instant;
  sent_at: Instant | null;
  /** The last command sent to the warehouse, and when. */
  told: string | null;
  told_at: Instant | null;
  revision: number;
  /** Why the warehouse was asked to stop. */
  stop: string | null;

  /** The highest revision that the warehouse has accepted, or 0. */
  agreed: number;
  picking: boolean;
  packages: Package[];
  short: Units;
  /** Absent on a short pick from before short picks blocked stock. A count may have corrected the stock since. */
  blocks_stock?: true;
  /** `left` is what the warehouse's stop reports say had shipped. `stopped` is what the first such report allowed it. */
  left: Units;
  stopped: Units | null;
  /** Reported short beyond what it was asked for. */
  stray: Units;

  /** A person's decisions on units that the warehouse reported beyond what it was asked for. */
  overridden: Units;
  dismissed: Record<'shipped' | 'packed', Units>;
  /** What has been done about the units that the warehouse did not supply. */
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

/** The most that the fulfillment may ship. */
export function allowanceOf({ lines, short, stopped, overridden }: Fulfillment): Units {
  const found = minus(lines, short);
  return plus(stopped ? minUnits(found, stopped) : found, overridden);
}

export const shippedBy = (fulfillment: Fulfillment): Units =>
  minUnits(reportedGone(fulfillment), allowanceOf(fulfillment));

/** The units that may still ship. */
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

/** Units reported beyond the allowance, on which nobody has decided. They count as neither packed nor shipped. */
export function excessOf(fulfillment: Fulfillment): { shipped: Units; other: Units } {
  const [allowance, gone, { dismissed, stray }] = [
    allowanceOf(fulfillment),
    reportedGone(fulfillment),
    fulfillment,
  ];
  const packed = minus(reportedPacked(fulfillment), plus(maxUnits(allowance, gone), dismissed.packed));
  return { shipped: minus(gone, plus(allowance, dismissed.shipped)), other: plus(packed, stray) };
}

/** The units that the warehouse will not supply. One that stops without being asked has refused the rest. */
export const unsuppliedBy = (fulfillment: Fulfillment): Units =>
  fulfillment.stopped && fulfillment.stop === null
    ? minus(fulfillment.lines, allowanceOf(fulfillment))
    : minus(fulfillment.short, fulfillment.overridden);

export const shortfallStateOf = (fulfillment: Fulfillment): 'new' | 'tried' | 'waived' =>
  fulfillment.shortfall && covers(fulfillment.shortfall.units, unsuppliedBy(fulfillment))
    ? fulfillment.shortfall.state
    : 'new';

/** The units that its location could not find. Releasing the order to try there again asserts that they are there. */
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

/** The packed parcels that are still waiting for a label. */
export const unlabelledIn = (fulfillment: Fulfillment, canBeLabelled: boolean): Package[] =>
  canBeLabelled && hasOpenUnits(fulfillment) && fulfillment.stop === null
    ? fulfillment.packages.filter(
        ({ told, shipped_at, tracking_number, label }) =>
          told && !shipped_at && !tracking_number && label?.state !== 'issued',
      )
    : [];

/** The command that the warehouse has yet to answer. */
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
