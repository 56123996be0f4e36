export const SHIPMENTS_SETTINGS = Symbol('shipments settings');

export interface ShipmentsSettings {
  /** The time between the two reads that must both lack a write before it counts as not shown. */
  readBackMs: number;
  /** Of an open order. A parcel on its way is read again after 24 of these with no report. */
  recheckMs: number;
  leaseMs: number;
}
