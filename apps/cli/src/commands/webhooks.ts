import type { Delivery, WebhookView, WithSecret } from '@sanad/contracts/api';
import { connectToStore, type StoreOptions } from '../api/connect';
import { findOrderId } from '../api/find-order';
import { printJson, printLines, printResult, printTable } from '../print';

const DELIVERIES_SHOWN = 50;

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
  const { api } = await connectToStore(options);
  printSecret(
    await api.call('POST /webhooks', { body: { url, location: options.location, types: options.types } }),
    options,
  );
}

export async function listWebhooks(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printWebhooks(await api.all('GET /webhooks'), options);
}

export async function setWebhook(
  id: string,
  options: StoreOptions & { to?: string; pause?: true; resume?: true },
): Promise<void> {
  const { api } = await connectToStore(options);
  const paused = options.resume ? false : options.pause;
  const stored = (await api.all('GET /webhooks')).find((webhook) => webhook.id === id);
  printWebhooks(
    await api.call('PATCH /webhooks/{id}', {
      id,
      body: {
        version: stored?.version,
        url: options.to,
        paused,
      },
    }),
    options,
  );
}

export async function rotateSecret(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  printSecret(await api.call('POST /webhooks/{id}/secret', { id }), options);
}

export async function removeWebhook(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const reply = await api.call('DELETE /webhooks/{id}', { id });
  printResult(reply, options, `Webhook ${id} is removed.`);
}

export async function replayWebhook(id: string, options: StoreOptions & { since: string }): Promise<void> {
  const { api } = await connectToStore(options);
  printWebhooks(
    await api.call('POST /webhooks/{id}/replay', { id, body: { since: options.since } }),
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
  options: StoreOptions & { state?: Delivery['state']; order?: string },
): Promise<void> {
  const { api } = await connectToStore(options);
  const query = { state: options.state, key: await findOrderId(api, options.order), limit: DELIVERIES_SHOWN };
  printDeliveries((await api.call('GET /webhooks/{id}/deliveries', { id, query })).data, options);
}

export async function skipDelivery(
  id: string,
  position: string,
  options: StoreOptions & { reason: string; actor: string },
): Promise<void> {
  const { api } = await connectToStore(options);
  const { reason, actor } = options;
  printDeliveries(
    await api.call('POST /webhooks/{id}/deliveries/{position}/skip', {
      id,
      position,
      body: { reason, actor },
    }),
    options,
  );
}
