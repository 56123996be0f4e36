export * from './orders.service';
export type { Meaning, StatusMap } from './salla-facts/activity';
export type { OrdersSettings } from './orders-settings';
export type { DrainView } from './relocation/drains.controller';
export type { Destination } from './relocation/rank-branches';
export type { LedgerEntry } from './relocation/relocation-ledger';
export type { RelocationView } from './relocation/relocation-view';
