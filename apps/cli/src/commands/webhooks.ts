import type { Delivery, WebhookView, WithSecret } from '@sanad/egress';
import type { Page } from '@sanad/http';
import { storeClient, type StoreOptions, withQuery } from '../api-client';
import { printJson, printLines, printTable } from '../print';

const DELIVERIES_SHOWN = '50';

function printWebhooks(shown: WebhookView | WebhookView[], { json }: StoreOptions): void {
  if (json) return printJson(shown);
  printTable(
    ['ID', 'URL', 'SENDS', 'PENDING', 'UNREAD', 'PAUSED BY'],
    [shown]
      .flat()
      .map(({ id, url, location, types, pending, unread, paused_by }) => [
        id,
        url,
        `${types.join(' ')}${location === null ? '' : ` of warehouse ${location}`}`,
        pending,
        unread,
        paused_by,
      ]),
  );
}

function printSecret(webhook: WithSecret, options: StoreOptions): void {
  printWebhooks(webhook, options);
  if (!options.json) printLines([`Give its receiver this secret. It is not shown again: ${webhook.secret}`]);
}

export async function addWebhook(
  url: string,
  options: StoreOptions & { location?: string; types?: string[] },
): Promise<void> {
  const { api, path } = await storeClient(options);
  printSecret(
    await api.call('POST', `${path}/webhooks`, { url, location: options.location, types: options.types }),
    options,
  );
}

export async function listWebhooks(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printWebhooks(await api.all<WebhookView>(`${path}/webhooks`), options);
}

export async function setWebhook(
  id: string,
  options: StoreOptions & { to?: string; pause?: true; resume?: true },
): Promise<void> {
  const { api, path } = await storeClient(options);
  const paused = options.resume ? false : options.pause;
  const held = (await api.all<WebhookView>(`${path}/webhooks`)).find((webhook) => webhook.id === id);
  printWebhooks(
    await api.call<WebhookView>('PATCH', `${path}/webhooks/${id}`, {
      version: held?.version,
      url: options.to,
      paused,
    }),
    options,
  );
}

export async function rotateSecret(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printSecret(await api.call('POST', `${path}/webhooks/${id}/secret`), options);
}

export async function removeWebhook(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const reply = await api.call('DELETE', `${path}/webhooks/${id}`);
  console.log(options.json ? JSON.stringify(reply) : `Webhook ${id} is removed.`);
}

export async function replayWebhook(id: string, options: StoreOptions & { since: string }): Promise<void> {
  const { api, path } = await storeClient(options);
  printWebhooks(
    await api.call<WebhookView>('POST', `${path}/webhooks/${id}/replay`, { since: options.since }),
    options,
  );
}

function printDeliveries(shown: Delivery | Delivery[], { json }: StoreOptions): void {
  if (json) return printJson(shown);
  printTable(
    ['POSITION', 'TYPE', 'KEY', 'STATE', 'LAST TRY', 'ANSWER'],
    [shown].flat().map(({ position, type, key, state, attempts }) => {
      const { at = null, status = null, error = null } = attempts.at(-1) ?? {};
      return [position, type, key, state, at, status ?? error];
    }),
  );
}

export async function listDeliveries(
  id: string,
  options: StoreOptions & { state?: string; order?: string },
): Promise<void> {
  const { api, path } = await storeClient(options);
  const query = { state: options.state, key: options.order, limit: DELIVERIES_SHOWN };
  printDeliveries(
    (await api.call<Page<Delivery>>('GET', withQuery(`${path}/webhooks/${id}/deliveries`, query))).data,
    options,
  );
}

export async function skipDelivery(
  id: string,
  position: string,
  options: StoreOptions & { reason: string; actor: string },
): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor } = options;
  printDeliveries(
    await api.call<Delivery>('POST', `${path}/webhooks/${id}/deliveries/${position}/skip`, { reason, actor }),
    options,
  );
}
