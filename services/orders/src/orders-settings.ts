export const ORDERS_SETTINGS = Symbol('orders settings');

export interface OrdersSettings {
  /** The shortest wait before an open order is rechecked. */
  recheckMs: number;
  /** How long a relocation may take to show in Salla, which must be longer than Salla keeps a list's pages. */
  settleMs: number;
  /** How long a payment provider may take before it is asked what became of an operation. */
  providerMs: number;
  /** How long after a capture or a refund has ended its provider is asked about it once more. */
  providerCheckMs: number;
  paymentSweepMs: number;
  leaseMs: number;
}
