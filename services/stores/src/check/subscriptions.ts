import {
  type SallaApi,
  SallaFailure,
  SUBSCRIBED_EVENTS,
  type Subscription,
  type WebhookSecurity,
} from '@sanad/salla';
import { chunksOf } from '@sanad/workers';
import { createHmac } from 'node:crypto';

/** One at a time, a store's updates could outlast the caller's wait. */
const UPDATES_AT_ONCE = 4;

/** Where Salla must send webhooks, and how it must sign them. */
export interface WebhookEndpoint {
  url: string;
  strategy: WebhookSecurity['strategy'];
  /** Without one, ingress refuses every webhook. */
  secret: string | undefined;
}

export interface SubscriptionFaults {
  /** Events that Salla lists no subscription for. */
  missing: string[];
  /** Events whose subscription is not known to be signed with the current secret. Ingress refuses an unsigned webhook. */
  unsigned: string[];
}

export interface Subscribed extends SubscriptionFaults {
  added: string[];
  /** Events whose existing subscription has been given the current secret. */
  signed: string[];
}

/** Salla says that a new subscription to the same URL updates the old one, so each event gets a URL of its own. */
const urlFor = ({ url }: WebhookEndpoint, event: string): string => `${url}?event=${event}`;

/**
 * Salla's list need not show how a subscription is signed, but it does show its name. So the update that sets the
 * secret also puts a fingerprint of it in the name, which stops matching when the secret or the strategy changes.
 */
function signedName({ strategy, secret = '' }: WebhookEndpoint, event: string): string {
  const fingerprint = createHmac('sha256', secret).update(`subscription ${strategy}`).digest('hex');
  return `Sanad ${event} ${fingerprint.slice(0, 8)}`;
}

const showsOtherStrategy = ({ strategy }: Subscription, endpoint: WebhookEndpoint): boolean =>
  strategy !== null && strategy !== endpoint.strategy;

function isSigned(subscription: Subscription, event: string, endpoint: WebhookEndpoint): boolean {
  if (!endpoint.secret || showsOtherStrategy(subscription, endpoint)) return false;
  // One at the bare URL comes from the app's settings in Salla's portal, which also hold its secret.
  return subscription.url === endpoint.url || subscription.name === signedName(endpoint, event);
}

/** A subscription with a rule sends only some of its events, and does not count. */
async function listOwn(salla: SallaApi, endpoint: WebhookEndpoint): Promise<Subscription[]> {
  const subscriptions = await salla.subscriptions();
  return subscriptions.filter(({ url, hasRule }) => url?.split('?')[0] === endpoint.url && !hasRule);
}

function faultsOf(own: Subscription[], endpoint: WebhookEndpoint): SubscriptionFaults {
  const faults: SubscriptionFaults = { missing: [], unsigned: [] };
  for (const event of SUBSCRIBED_EVENTS) {
    const forEvent = own.filter((subscription) => subscription.event === event);
    if (forEvent.length === 0) faults.missing.push(event);
    else if (!forEvent.some((subscription) => isSigned(subscription, event, endpoint)))
      faults.unsigned.push(event);
  }
  return faults;
}

export const checkSubscriptions = async (
  salla: SallaApi,
  endpoint: WebhookEndpoint,
): Promise<SubscriptionFaults> => faultsOf(await listOwn(salla, endpoint), endpoint);

/** For a write whose result the next read of the list will show. */
function ignoreFailedWrite(error: unknown): void {
  if (!(error instanceof SallaFailure && (error.kind === 'outage' || error.kind === 'refused'))) throw error;
}

async function sign(salla: SallaApi, { id, event }: Subscription, endpoint: WebhookEndpoint): Promise<void> {
  if (id === null || event === null) return;
  const { strategy: security_strategy, secret } = endpoint;
  const name = signedName(endpoint, event);
  const updated = await salla.updateSubscription(id, { name, security_strategy, secret });
  // Salla did not take the strategy, so the name must not say that it did.
  if (showsOtherStrategy(updated, endpoint)) await salla.updateSubscription(id, { name: `Sanad ${event}` });
}

/** Adds and signs Sanad's own subscriptions. Each write is sent once, and Salla's list then says what became of it. */
export async function subscribe(
  salla: SallaApi,
  endpoint: WebhookEndpoint & { secret: string },
): Promise<Subscribed> {
  let own = await listOwn(salla, endpoint);
  const before = faultsOf(own, endpoint);
  for (const event of before.missing)
    await salla
      .subscribe(event, urlFor(endpoint, event), endpoint.strategy, endpoint.secret)
      .catch(ignoreFailedWrite);
  if (before.missing.length > 0) own = await listOwn(salla, endpoint);

  const { unsigned } = faultsOf(own, endpoint);
  const toSign = own.filter(({ event }) => unsigned.includes(event ?? ''));
  for (const batch of chunksOf(toSign, UPDATES_AT_ONCE)) {
    await Promise.all(
      batch.map((subscription) => sign(salla, subscription, endpoint).catch(ignoreFailedWrite)),
    );
  }
  if (toSign.length > 0) own = await listOwn(salla, endpoint);

  const after = faultsOf(own, endpoint);
  return {
    added: before.missing.filter((event) => !after.missing.includes(event)),
    signed: before.unsigned.filter((event) => ![...after.missing, ...after.unsigned].includes(event)),
    ...after,
  };
}
