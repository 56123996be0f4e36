export type { AlertView, Tried } from './alerts/alerts.controller';
export type { CauseView } from './discrepancies/causes';
export type { BulkPreview, BulkResult } from './discrepancies/bulk';
export type { AlertSettings, ReconciliationSettings } from './reconciliation-settings';
export * from './reconciliation.service';
export type { Run } from './runs/run';
