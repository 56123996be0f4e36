export type { Fault } from './faults';
export { DAY_MS, type SimulatedOrder, type StatusSlug, totalsOf } from './order';
export { Random } from './random';
export * from './readings';
export * from './simulator';
export { SCOPES, type SimulatedStore } from './store';
