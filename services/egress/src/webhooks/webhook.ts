import { Problem } from '@sanad/http';
import type { EntityManager } from 'typeorm';

export interface Webhook {
  id: string;
  store_id: string;
  /** Rises when its URL, its types or its pause changes. */
  version: number;
  location: string | null;
  feed: string;
  url: string;
  types: string[];
  sealed_secret: Buffer;
  sealed_previous: Buffer | null;
  previous_until: Date | null;
  paused_by: string | null;
  queued_through: string;
  replays: number;
  outages: number;
  due_at: Date | null;
  listens: boolean;
  created_at: Date;
  created_by: string;
}

/** One try. It has a status if the endpoint answered, and else an error. A reply's body is never read. */
export interface Attempt {
  at: string;
  status: number | null;
  error: string | null;
  took_ms: number;
}

export const DELIVERY_STATES = ['pending', 'delivered', 'skipped', 'expired'] as const;

export interface Delivery {
  position: string;
  event_id: string;
  type: string;
  /** The order, or whatever else the event is about. A key's events are delivered in order. */
  key: string;
  state: (typeof DELIVERY_STATES)[number];
  /** The newest, oldest first. */
  attempts: Attempt[];
  /** Who skipped it, and why. */
  note: string | null;
  queued_at: Date;
}

/** Its lock is the one lock on its deliveries too. */
export async function findWebhook(
  manager: EntityManager,
  { store, id }: { store: string; id: string },
  lock: '' | 'FOR UPDATE' = '',
): Promise<Webhook> {
  const [webhook] = await manager.query<Webhook[]>(
    `SELECT * FROM webhooks WHERE store_id = $1 AND id = $2 ${lock}`,
    [store, id],
  );
  if (!webhook) throw Problem.notFound(`webhook ${id}`);
  return webhook;
}

/** Stores its settings, and has whatever is pending tried at once. */
export async function saveWebhook(
  manager: EntityManager,
  { id, url, types, paused_by, version }: Webhook,
): Promise<void> {
  await manager.query(
    `WITH hurried AS (UPDATE deliveries SET due_at = now() WHERE webhook_id = $1 AND state = 'pending' AND due_at > now())
     UPDATE webhooks SET url = $2, types = $3, paused_by = $4, version = $5, outages = 0, due_at = now() WHERE id = $1`,
    [id, url, types, paused_by, version],
  );
}
