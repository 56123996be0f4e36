import type { Language } from '@sanad/http';

export const RECONCILIATION_SETTINGS = Symbol('reconciliation settings');

export interface AlertSettings {
  webhookUrl?: string;
  /** Without it, the service makes one and keeps it in its database. */
  webhookSecret?: Buffer;
  email?: { smtpUrl: string; from: string; to: string[] };
  language: Language;
  /** How long an incident is gathered before its message goes. */
  gatherMs: number;
}

export interface ReconciliationSettings {
  /** Every service that has a place on the bus, this one included. */
  owners: readonly string[];
  /** From an order's change to its comparison, and between two checks of the services. */
  reconcileMs: number;
  /** Between two full runs of a store. */
  fullRunMs: number;
  leaseMs: number;
  alerts: AlertSettings;
}
