import type { BlockList } from 'node:net';

export const EGRESS_SETTINGS = Symbol('egress settings');

export interface EgressSettings {
  /** Inner networks that webhooks may go to. */
  webhookNetworks: BlockList;
  /** Before a webhook's first retry. Its time-out, and the wait before it needs a person, are multiples of it. */
  webhookRetryMs: number;
  leaseMs: number;
}
