import type { WebhookSecurity } from '@sanad/salla';

export const STORES_SETTINGS = Symbol('stores settings');

export interface StoresSettings {
  /** Up to and including `/admin/v2`. */
  apiUrl: string;
  accountsUrl: string;
  clientId?: string;
  clientSecret?: string;
  timeoutMs: number;
  /** The part of a store's limit that the reconciliation and historical lanes may take together. */
  backgroundShare: number;
  leaseMs: number;
  /** Where Salla reaches ingress. */
  webhookUrl?: string;
  webhooks: WebhookSecurity;
}
