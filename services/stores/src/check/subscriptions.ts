import { type SallaApi, SallaFailure, SUBSCRIBED_EVENTS, type WebhookSecurity } from '@sanad/salla';

/** Salla says that a new subscription to the same URL updates the old one, so each event gets a URL of its own. */
const urlFor = (webhookUrl: string, event: string): string => `${webhookUrl}?event=${event}`;

/** The events that Salla lists no subscription of ours for. One with a rule sends only some, and does not count. */
export async function missingEvents(salla: SallaApi, webhookUrl: string): Promise<string[]> {
  const ours = (await salla.subscriptions()).filter(
    ({ url, hasRule }) => url?.split('?')[0] === webhookUrl && !hasRule,
  );
  return SUBSCRIBED_EVENTS.filter((event) => !ours.some((subscription) => subscription.event === event));
}

export interface Subscribed {
  added: string[];
  /** Still not in Salla's list. */
  missing: string[];
}

/** Only ever adds. Each is sent once, and Salla's list then says what became of it. */
export async function subscribe(
  salla: SallaApi,
  webhookUrl: string,
  strategy: WebhookSecurity['strategy'],
  secret: string,
): Promise<Subscribed> {
  const wanted = await missingEvents(salla, webhookUrl);
  for (const event of wanted) {
    await salla.subscribe(event, urlFor(webhookUrl, event), strategy, secret).catch((error: unknown) => {
      if (!(error instanceof SallaFailure && (error.kind === 'outage' || error.kind === 'refused')))
        throw error;
    });
  }
  const missing = wanted.length > 0 ? await missingEvents(salla, webhookUrl) : [];
  return { added: wanted.filter((event) => !missing.includes(event)), missing };
}
