import type { Instant, LineUnits, ReservationState, Shipment } from '@sanad/contracts';
import type { TimedStep, Wait } from './waits';

// What each owner says of an order, for the reconciliation service to compare. Each is read from one snapshot.

/** `wanted` includes `shipped`. */
export interface LineStock {
  id: string;
  wanted: number;
  shipped: number;
}

export type ShipmentState = Pick<Shipment, 'id' | 'status' | 'has_left' | 'picked_up_at'> & {
  version: number;
};

/** A parcel, as its warehouse has reported it. */
export interface Dispatch {
  id: string;
  location: string;
  packed_at: Instant;
  shipped_at: Instant | null;
  shipment_id: string | null;
}

/** What a registered system has yet to book: a relocation, or else the order's newest version. */
export interface Unacknowledged {
  system: string;
  relocation_id: string | null;
  booked: { version: number; at: Instant } | null;
  since: Instant;
}

export interface OrderExtract {
  order_id: string;
  version: number;
  updated_at: Instant;
  /** It is cancelled, or has asked for its reservation to be released. */
  wants_no_stock: boolean;
  /** What it asks of the stock. Null if inventory is not told by line. */
  stock: LineStock[] | null;
  /** Its placement's copy of its reservation. Version 0 if none has come. */
  reservation: { id: string; version: number } | null;
  /** Its copies of its shipments. */
  shipments: ShipmentState[];
  /** By line, what carriers have on the way or have delivered beyond what was ordered. */
  carried_beyond: LineUnits[];
  dispatches: Dispatch[];
  unacknowledged: Unacknowledged[];
  waits: Wait<TimedStep>[];
}

/** An item of which the ledger has not booked what the order's lines ask. */
export interface Unbooked {
  item: string;
  asked: Omit<LineStock, 'id'>;
  held: number;
  shipped: number;
}

export interface StockExtract {
  order_id: string;
  /** The order's last report, as inventory has it. */
  claim: { version: number; lines: LineStock[] } | null;
  unbooked: Unbooked[];
  reservations: { id: string; version: number; state: ReservationState; held: number }[];
}

export interface ShippingExtract {
  order_id: string;
  shipments: (ShipmentState & Pick<Shipment, 'pickup_source'>)[];
  /** The parcels that it has been told have left their warehouse. */
  dispatched: string[];
}
