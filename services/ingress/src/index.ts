export * from './ingress.service';
export { WebhookServer } from './webhooks/webhook-server';
