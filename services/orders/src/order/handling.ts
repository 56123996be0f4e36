import type { Address, Coordinates, Instant, Money, Order, Stage } from '@sanad/contracts';
import type { Places } from '@sanad/salla';
import type { Fulfillment } from './fulfillment';
import type { Units } from './units';

/** These holds lift by themselves when their cause ends. A person must release the others. */
export const AUTOMATIC_HOLDS = ['short_pick', 'warehouse_excess', 'label_refused', 'label_overdue'] as const;

export interface Hold {
  id: string;
  kind:
    | (typeof AUTOMATIC_HOLDS)[number]
    | 'manual'
    | 'too_late'
    | 'warehouse_backlog'
    | 'warehouse_overdue'
    | 'may_have_shipped';
  reason: string;
  actor: string;
  placed_at: Instant;
  /** Whether it stops the whole order. If not, only the affected units or parcel wait. */
  stops: boolean;
}

export interface LocationUnits {
  location: string;
  units: Units;
}

export interface AuditStamp {
  id: string;
  actor: string;
  reason: string;
  asked_at: Instant;
}

export interface Reship extends AuditStamp {
  shares: LocationUnits[];
  /** Null for the order's own. */
  address: Address | null;
  coordinates: Coordinates | null;
  /** The amount to collect on delivery. */
  collect: Money | null;
  despite_refund: boolean;
  withdrawn: boolean;
}

export interface Return extends AuditStamp {
  undelivered: boolean;
  /** The undelivered parcel for which it was opened. */
  shipment_id: string | null;
  lines: Units;
  approved: boolean;
  location: string | null;
  received: Units;
  restocked: Units;
  written_off: Units;
  ended: 'completed' | 'rejected' | 'withdrawn' | null;
  resolution: 'refund' | 'replace' | 'none' | null;
  refund_id: string | null;
  /** Set when a person settles it: how much of the order's earlier refunds they counted towards it. */
  settlement?: { at: Instant; already_refunded: number };
  /** Sanad completed it because nothing was paid, so its quantities can still be corrected. */
  is_closed_unpaid?: boolean;
  reship_id: string | null;
}

interface Workflow extends AuditStamp {
  state: 'pending' | 'accepted' | 'rejected' | 'fulfillment_recreated';
  /** Who a pending request waits for. The `owner` is Salla, or the placement saga of a direct order. */
  step: 'warehouse' | 'owner' | 'sent' | 'person';
  detail: string | null;
  ended_at: Instant | null;
  /** How many writes to Salla have been recorded for it, and how many have been applied. */
  recorded: number;
  applied: number;
}

export interface Cancel extends Workflow {
  kind: 'cancel';
  /** Each line's quantity before and after. Null for the whole order. */
  lines: { id: string; from: number; to: number }[] | null;
}

export interface AddressChange extends Workflow {
  kind: 'address_change';
  address: Address;
  /** Null for another channel's order. */
  salla: { places: Places; coordinates: Coordinates } | null;
  /** The fulfillments that were at a warehouse when it was asked for. */
  out: string[];
}

/** A change that both the warehouse and the order's channel must accept. An order has at most one pending. */
export type ChangeRequest = Cancel | AddressChange;

/** A relocation that is under way. Its units must not leave its source. */
export interface PendingMove {
  id: string;
  source: string;
  /** Null for all that is there. */
  units: Units | null;
}

/** What Sanad itself has done with an order: its holds, fulfillments, reships, returns and requests. It is stored as JSON. */
export interface Handling {
  /** A person has asked for it to be released. */
  chosen: boolean;
  /** The restore after which a person has said that it may go to a warehouse. */
  checked_since_restore?: Instant;
  /** The location that the person named, used until Salla names a branch. */
  location: string | null;
  /** When Sanad began to look for its branch, as the only thing that kept it from release. */
  sought_at: Instant | null;
  released_at: Instant | null;
  /** Since its release, the order has had a status that means shipped. This keeps that fact once the order turns dormant. */
  called_shipped: boolean;
  holds: Hold[];
  fulfillments: Fulfillment[];
  reships: Reship[];
  returns: Return[];
  /** The shipments that have been seen returning undelivered. */
  turned_back: string[];
  /** The waybills that a carrier's statement lists as not delivered, and no later one has remitted. */
  listed_undelivered?: string[];
  requests: ChangeRequest[];
  moves: PendingMove[];
  /** Cancelled after part of a Salla order had left. Salla still lists them. */
  dropped: Units;
  /** An accepted address change. It applies until Salla gives a newer address. */
  address: { from: Address | null; to: Address; at: Instant } | null;
  /** The furthest Salla status that the warehouse's progress has justified. */
  progress: Stage | null;
}

export const noHandling = (): Handling => ({
  chosen: false,
  location: null,
  sought_at: null,
  released_at: null,
  called_shipped: false,
  holds: [],
  fulfillments: [],
  reships: [],
  returns: [],
  turned_back: [],
  requests: [],
  moves: [],
  dropped: [],
  address: null,
  progress: null,
});

export const pendingRequestOf = ({ requests }: Handling): ChangeRequest | undefined =>
  requests.find(({ state }) => state === 'pending');

/** A pending request or relocation is about to change what is due, or where. */
export const isUnsettled = (handling: Handling): boolean =>
  handling.moves.length > 0 || pendingRequestOf(handling) !== undefined;

/** The fulfillments of the order's own units, or those of one reship. */
export const fulfillmentsOf = ({ fulfillments }: Handling, reshipId: string | null = null): Fulfillment[] =>
  fulfillments.filter(({ reship_id }) => reship_id === reshipId);

export const isCancelled = ({ states }: Order): boolean => states.commercial === 'cancelled';
