import type { Handling, Instant, Order, OrderTimes } from '@sanad/contracts';
import type { Progress } from './derive-states';
import type { Findings } from './findings';
import type { Contact } from './order.entity';

/** What inventory needs to know of an order beyond its snapshot. */
export interface StockFacts {
  /** By the clock of whoever changed it. */
  changedAt: Instant | null;
  /** When the order first showed as shipped or cancelled, if it still does. */
  endedAt: Instant | null;
  /** The order is dormant, with no evidence that it has shipped. */
  isStalled?: boolean;
  locatedByFilter: boolean;
  /** When its branch was last known to be so. */
  locatedAt: Instant | null;
  /** What holds the units of another channel's order. */
  reservationId?: string;
}

/** The flags that an order can carry. Each is also a finding for as long as it is set. */
export const FLAGS = {
  total_mismatch: "The order's parts do not add up to Salla's total, which is taken as true",
  amount_rounded: 'Salla gave an amount with more decimals than its currency has, and it was rounded',
  unknown_status: 'Salla gave a status that Sanad does not know; the states follow the last known one',
  missing_in_salla:
    'Salla says that it has no such order. It may have been deleted; nothing has been cancelled',
  shipment_conflict:
    "Salla has taken back the order's status, and one of its shipments still shows as shipped or delivered there. The order's newer status is used",
};

/** `payment_conflict` has a finding with its own figures. */
export type Flag = keyof typeof FLAGS | 'payment_conflict';

/** What a sales channel knows about an order. `toRevision` derives the rest. */
export interface ChannelOrder {
  terms: Omit<
    Order,
    | 'status'
    | 'states'
    | 'milestones'
    | 'historical'
    | 'amount_to_collect'
    | 'flags'
    | 'allocation'
    | 'payments'
    | 'handling'
    | 'options'
    | 'charges'
    | 'destination_country'
  > & {
    flags: Flag[];
    options?: Order['options'];
  };
  progress: Progress;
  /** Null for another channel's order until its reservation has been allocated. */
  stock: StockFacts | null;
  contact: Contact;
  /** When Salla gave the address, by its own clock. */
  addressedAt?: Instant | null;
  /** By the channel's own clock, if it has one. */
  times?: OrderTimes;
  handling?: Handling;
  findings?: Findings;
  /**
   * Posts the entries that depend on the total captured. It runs late, because cash on delivery is known only from the
   * parcels.
   */
  onceCaptured?: () => Findings;
}

export interface Revision {
  snapshot: Order;
  contact: Contact;
}
