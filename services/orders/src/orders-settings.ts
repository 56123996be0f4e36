export const ORDERS_SETTINGS = Symbol('orders settings');

export interface OrdersSettings {
  /** The shortest wait before an open order is rechecked. */
  recheckMs: number;
}
