// What the judge reads of the public API and topics, written from their docs.

export interface Money {
  amount: string;
  currency: string;
}

export const halalasOf = (money: Money | null | undefined): number =>
  Number(money?.amount.replace('.', '') ?? 0);

export interface Order {
  id: string;
  version: number;
  complete: boolean;
  status: string;
  states: Record<'commercial' | 'payment' | 'fulfillment' | 'shipping' | 'return', string>;
  salla_status: { slug: string } | null;
  branch_id: string | null;
  total: Money | null;
  lines: { id: string; item: string | null; quantity: number }[];
  flags: string[];
  payments: Record<'captured' | 'refunded', Money> | null;
  handling: { request: { state: string } | null } | null;
  customer?: { name: string | null };
}

export interface Journal extends Record<'captured' | 'refunded', Money> {
  entries: {
    id: string;
    kind: string;
    amount: Money | null;
    concerns: string | null;
    set_aside: string | null;
  }[];
}

export interface Refund {
  id: string;
  order_id: string;
  state: string;
  amount: Money;
  via: string;
  reason: string | null;
}

export interface Relocation {
  id: string;
  order_id: string;
  state: string;
  moved: boolean | null;
}

export interface Level {
  item: string;
  location: string;
  on_hand: number | null;
  /** In a reply, and not in an event. */
  salla?: { difference: number } | null;
  reserved: number;
  short: number;
  available: number | null;
}

export interface Movement {
  seq: number;
  delta: number;
  quantity_after: number;
  held_delta: number;
  reference: string | null;
}

export interface Reservation {
  id: string;
  state: string;
  lines: { item: string; quantity: number }[];
}

export interface Shipment {
  id: string;
  order_id: string;
  version: number;
  status: string;
  has_left: boolean;
  picked_up_at: string | null;
  pickup_sync: { state: string; attempts: number };
}

export interface Discrepancy {
  store_id: string | null;
  kind: string;
  subject: string;
  order_id: string | null;
  detail: string;
}

export interface PublicEvent {
  event_id: string;
  type: string;
  store_id: string;
  aggregate_version?: number | null;
  shipment_version?: number;
  order_id?: string | null;
  order?: Order | null;
  journal?: Journal['entries'] | null;
  stock?: Level | null;
  reservation?: Reservation | null;
  shipment?: Shipment;
}
