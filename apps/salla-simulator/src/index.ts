export type { Fault } from './faults';
export {
  CATALOGUE,
  DAY_MS,
  MAIN_BRANCH,
  sharesOf,
  type SimulatedOrder,
  type SimulatedProduct,
  type StatusSlug,
  totalsOf,
} from './order';
export { COURIERS } from './parcels';
export { refundedOf } from './payment-fields';
export { Random } from './random';
export * from './readings';
export * from './simulator';
export { SCOPES, type SimulatedStore } from './store';
