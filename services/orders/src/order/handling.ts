import type { Address, Coordinates, Instant, Money, Order, Stage } from '@sanad/contracts';
import type { Places } from '@sanad/salla';
import type { Fulfillment } from './fulfillment';
import type { Units } from './units';

/** These stand for as long as their cause does. The others stand until a person releases them. */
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
  /** If not, only the units or the parcel at fault wait, and the rest goes on. */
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
  /** What is still to be paid at the door. */
  collect: Money | null;
  despite_refund: boolean;
  withdrawn: boolean;
}

export interface Return extends AuditStamp {
  undelivered: boolean;
  /** The parcel whose turning back opened it. */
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
  /** Who a pending one waits for. The `owner` is Salla, or the placement of another channel's order. */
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

/** What the warehouse and the order's owner must both agree to. An order has one pending at a time. */
export type ChangeRequest = Cancel | AddressChange;

/** A relocation that is under way. Its units must not leave its source. */
export interface PendingMove {
  id: string;
  source: string;
  /** Null for all that is there. */
  units: Units | null;
}

/** Sanad's own facts about an order, whichever channel it came from. */
export interface Handling {
  /** A person has asked for it to be released. */
  chosen: boolean;
  /** The restore after which a person has said that it may go to a warehouse. */
  checked_since_restore?: Instant;
  /** Where they said it is, for as long as Salla names no branch. */
  location: string | null;
  /** When its branch was first looked for, as all that kept it back. */
  sought_at: Instant | null;
  released_at: Instant | null;
  /** Since then, the store's status has meant that it is shipped. Turning dormant hides that. */
  called_shipped: boolean;
  holds: Hold[];
  fulfillments: Fulfillment[];
  reships: Reship[];
  returns: Return[];
  /** The shipments that have been seen to turn back. */
  turned_back: string[];
  /** The waybills that a carrier's statement lists as not delivered, and no later one has remitted. */
  listed_undelivered?: string[];
  requests: ChangeRequest[];
  moves: PendingMove[];
  /** Cancelled after part of a Salla order had left. Salla still lists them. */
  dropped: Units;
  /** An accepted change, which stands until Salla says something newer. */
  address: { from: Address | null; to: Address; at: Instant } | null;
  /** The furthest status that its fulfillment has earned. */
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

/** What is due, and where, is about to change. */
export const isUnsettled = (handling: Handling): boolean =>
  handling.moves.length > 0 || pendingRequestOf(handling) !== undefined;

/** Those of the order's own units, or of one reship's. */
export const fulfillmentsOf = ({ fulfillments }: Handling, reshipId: string | null = null): Fulfillment[] =>
  fulfillments.filter(({ reship_id }) => reship_id === reshipId);

export const isCancelled = ({ states }: Order): boolean => states.commercial === 'cancelled';
