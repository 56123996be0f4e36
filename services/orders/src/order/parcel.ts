import type { Instant, Shipment, ShippingState } from '@sanad/contracts';

/** Orders' copy of a shipment. The shipments service owns it. */
export type Parcel = Pick<
  Shipment,
  | 'id'
  | 'direction'
  | 'status'
  | 'branch_id'
  | 'lines'
  | 'has_left'
  | 'picked_up_at'
  | 'pickup_bound'
  | 'delivered_at'
  | 'carrier_name'
  | 'shipping_number'
> & { version: number };

/** What parcels, returns and statements show of whether the customer paid at the door. */
export interface CashEvidence {
  /** Those that may have carried the cash. */
  parcels: Parcel[];
  /** The warehouse has said which one did. */
  isParcelKnown?: boolean;
  /** Any of the order's parcels, with the cash or not. */
  hasDeliveredParcel: boolean;
  /** Whether goods are coming back undelivered, or from a customer who has had them. */
  returns?: 'undelivered' | 'by_customer';
  isListedUndelivered?: boolean;
}

/** What an order's parcels show while it is only partly shipped or delivered. */
export interface ParcelProgress {
  /** Null if they do not say. */
  shipping: ShippingState | null;
  /** By line id. */
  unitsGone: Map<string, number>;
  /** The branches that parcels have left from. */
  goneFrom: (string | null)[];
  /** The last delivery time that any source has reported. */
  deliveredAt: Instant | null;
}
