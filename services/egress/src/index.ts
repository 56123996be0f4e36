export type { EgressSettings } from './egress-settings';
export * from './egress.service';
export type { Delivery } from './webhooks/webhooks.store';
export type { WebhookView, WithSecret } from './webhooks/webhook-view';
