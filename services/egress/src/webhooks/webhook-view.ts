import type { EntityManager } from 'typeorm';
import { Feed } from '../feed/feed.entities';
import { type Backlog, backlogOf } from './deliveries.store';
import type { Webhook } from './webhooks.store';

export type WebhookView = Pick<
  Webhook,
  'id' | 'version' | 'url' | 'location' | 'types' | 'paused_by' | 'created_at' | 'created_by'
> &
  Backlog & {
    paused: boolean;
    /** Events of its feed that it has yet to come to, wanted or not. */
    unread: number;
  };

export type WithSecret = WebhookView & { secret: string };

export async function showWebhook(manager: EntityManager, webhook: Webhook): Promise<WebhookView> {
  const { id, url, location, types, paused_by, created_at, created_by, feed, queued_through } = webhook;
  const last = await manager.findOneBy(Feed, { store_id: feed });
  const unread = Math.max(0, Number(last?.last_position ?? 0) - Number(queued_through));
  return {
    id,
    version: webhook.version,
    url,
    location,
    types,
    paused: paused_by !== null,
    paused_by,
    ...(await backlogOf(manager, webhook)),
    unread,
    created_at,
    created_by,
  };
}
