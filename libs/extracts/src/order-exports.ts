import type { CodState, Instant, JournalEntry, Money, Order, OrderTimes } from '@sanad/contracts';

// What the accounting service reads from the orders service's API.

/** What another system calls an order or one of its refunds. */
export interface OutsideReference {
  system: string;
  type: string;
  id: string;
}

export interface ExportedReference extends OutsideReference {
  /** The order's id, or the refund's. */
  subject_id: string;
}

/** What no event says of an order. */
export interface OrderLabels {
  id: string;
  customer_name: string | null;
  references: OutsideReference[];
}

export type ExportedOrder = Omit<Order, 'lines'> & {
  customer_name: string | null;
  references: ExportedReference[];
};

export interface CodView {
  order_id: string;
  reference: string | null;
  state: CodState;
  amount: Money;
  remitted: Money;
  /** Collected and not remitted. It is zero for cash from before the connection. */
  outstanding: Money;
  /** It was collected before the store was connected, so Sanad does not know whether it was remitted. */
  before_connection: boolean;
  collected_at: Instant | null;
  carriers: string[];
  waybills: string[];
}

export interface OrderHistory {
  order: Order;
  version: number;
  /** When Sanad made this version. */
  updated_at: Instant;
  /** Null while an upgrade has yet to give the order its amounts and times. Ask again. */
  times: OrderTimes | null;
  journal: JournalEntry[];
}
