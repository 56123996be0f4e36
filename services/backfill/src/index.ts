export type { BackfillView } from './api/backfill-view';
export type { BackfillSettings } from './backfill-settings';
export * from './backfill.service';
