export * from './ingress.service';
export { WebhookServer } from './webhook-server';
