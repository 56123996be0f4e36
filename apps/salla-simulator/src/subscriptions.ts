import { failure, invalid, paged, type Reply, success } from './replies';
import type { SimulatedStore } from './store';
import type { Receiver } from './webhooks';

export interface Subscription extends Receiver {
  id: number;
  name: string;
  event: string;
  rule: string | null;
}

type SubscriptionRequest = Partial<Subscription> & { security_strategy?: Receiver['strategy'] };

const summary = ({ id, name, event, url, rule }: Subscription): object => ({
  id,
  name,
  event,
  url,
  rule,
  type: 'manual',
  version: 2,
});

const withSecurity = (subscription: Subscription): object => {
  const { strategy = 'signature', secret } = subscription;
  const security = strategy === 'none' ? { strategy: '', secret: null } : { strategy, secret };
  return { ...summary(subscription), security };
};

export const listSubscriptions = (store: SimulatedStore, query: URLSearchParams): Reply =>
  paged(store.subscriptions, query, store.readings.webhookListShowsSecurity ? withSecurity : summary);

export function subscribe(store: SimulatedStore, body: string): Reply {
  const request = JSON.parse(body) as SubscriptionRequest;
  const { event, url, name = '', rule = null } = request;
  if (!event || !url) return failure(422, 'alert.invalid_fields');
  const id = Math.max(0, ...store.subscriptions.map((stored) => stored.id)) + 1;
  const kept = store.subscriptions.filter(
    (stored) => store.readings.sameUrl === 'adds' || stored.url !== url,
  );
  const subscription: Subscription = { id, event, url, name, rule, strategy: 'none', secret: '' };
  if (store.readings.webhookSecuritySetBy === 'register_or_update') setSecurity(subscription, request);
  store.subscriptions = [...kept, subscription];
  return success(summary(subscription));
}

export function updateSubscription(store: SimulatedStore, id: string, body: string): Reply {
  const request = JSON.parse(body) as SubscriptionRequest;
  const subscription = store.subscriptions.find((stored) => String(stored.id) === id);
  if (!subscription) return failure(404, 'Not Found');
  if (request.security_strategy === 'signature' && !request.secret) return invalid('secret');
  subscription.name = request.name ?? subscription.name;
  if (store.readings.webhookSecuritySetBy !== 'neither') setSecurity(subscription, request);
  return success(withSecurity(subscription));
}

function setSecurity(
  subscription: Subscription,
  { security_strategy, secret = '' }: SubscriptionRequest,
): void {
  if (security_strategy) Object.assign(subscription, { strategy: security_strategy, secret });
}
