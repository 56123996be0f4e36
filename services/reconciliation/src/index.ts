export type { Tried } from './alerts/alerts.controller';
export type { AlertView } from './alerts/alerts.store';
export type { AlertSettings, ReconciliationSettings } from './reconciliation-settings';
export * from './reconciliation.service';
export type { Run } from './runs/runs.store';
export type { BulkPreview, BulkResult } from './triage/bulk-actions';
export type { CauseView } from './triage/causes.controller';
