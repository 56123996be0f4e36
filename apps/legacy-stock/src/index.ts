export { adopt } from './adopt';
export { type LegacyDatabase, withLegacyDatabase } from './database';
export type { Connection } from './dialect';
export { adoptedLedgers, type Target } from './find-ledger';
export type { Ledger } from './ledger';
export { type Plan, planAdoption } from './plan';
export { type Break, reconcile } from './reconcile';
