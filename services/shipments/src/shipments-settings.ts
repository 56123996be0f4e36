export const SHIPMENTS_SETTINGS = Symbol('shipments settings');

export interface ShipmentsSettings {
  /** The time between the two reads that must both lack a write before it counts as not shown. */
  readBackMs: number;
  leaseMs: number;
}
