export type { BackfillView } from './api/backfill-view';
export type { Refreshed } from './api/refresh.controller';
export type { SyncView } from './api/sync.controller';
export type { BackfillSettings } from './backfill-settings';
export * from './backfill.service';
export type { Estimate } from './backfills/backfill.entity';
