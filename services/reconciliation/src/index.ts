export type { AlertSettings, ReconciliationSettings } from './reconciliation-settings';
export * from './reconciliation.service';
export type { Run } from './runs/runs.store';
