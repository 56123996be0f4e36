import type { Instant, LostTime } from '@sanad/contracts';
import { queryFirst } from '@sanad/database';
import { Problem } from '@sanad/http';
import { UnitOfWork } from '@sanad/messaging';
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
  { lock = false } = {},
): Promise<Webhook> {
  const [webhook] = await manager.query<Webhook[]>(
    `SELECT * FROM webhooks WHERE store_id = $1 AND id = $2 ${lock ? 'FOR UPDATE' : ''}`,
    [store, id],
  );
  if (!webhook) throw Problem.of('webhook_not_found', { id });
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

export async function suspendWebhooks({ manager }: UnitOfWork, { until }: LostTime): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = $1 WHERE suspended_at IS NULL', [until]);
}

export async function resumeWebhooksSuspendedAfter({ manager }: UnitOfWork, after: Instant): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE suspended_at > $1', [after]);
}

export async function resumeWebhooksOf({ manager }: UnitOfWork, storeId: string): Promise<void> {
  await manager.query('UPDATE webhooks SET suspended_at = NULL WHERE store_id = $1', [storeId]);
}

const DUE = `SELECT id, webhooks.store_id FROM webhooks LEFT JOIN feeds ON feeds.store_id = feed
  WHERE paused_by IS NULL AND suspended_at IS NULL AND (due_at <= now() OR (listens AND last_position > queued_through))`;

export const wakeWebhook = (manager: EntityManager, id: string): Promise<unknown> =>
  manager.query('UPDATE webhooks SET due_at = now() WHERE id = $1', [id]);

export const replayFrom = (
  manager: EntityManager,
  id: string,
  feed: string,
  instant: string,
): Promise<unknown> =>
  manager.query(
    `UPDATE webhooks SET replays = replays + 1, due_at = now(), queued_through = least(
             queued_through, (SELECT min(position) - 1 FROM feed_events WHERE store_id = $2 AND added_at >= $3)
           ) WHERE id = $1`,
    [id, feed, instant],
  );

export const findDueWebhooks = (manager: EntityManager): Promise<{ id: string; store_id: string }[]> =>
  manager.query(DUE);

export const findIfDue = (manager: EntityManager, id: string): Promise<object[]> =>
  manager.query(`${DUE} AND id = $1`, [id]);

export const lockWebhook = (manager: EntityManager, id: string): Promise<Webhook | undefined> =>
  queryFirst(manager, 'SELECT * FROM webhooks WHERE id = $1 FOR UPDATE', [id]);

export const saveSchedule = (
  manager: EntityManager,
  id: string,
  outages: number,
  listens: boolean,
  pausedBy: 'endpoint' | null,
  restMs: number,
  dueAt: Date | null,
): Promise<unknown> =>
  manager.query(
    `UPDATE webhooks SET outages = $2, listens = $3, paused_by = coalesce(paused_by, $4),
         version = version + (paused_by IS NULL AND $4 IS NOT NULL)::int,
         due_at = CASE WHEN $5 > 0 THEN now() + $5 * interval '1 millisecond' ELSE $6 END WHERE id = $1`,
    [id, outages, listens, pausedBy, restMs, dueAt],
  );

export const lockWebhooksOf = (manager: EntityManager, storeId: string): Promise<unknown> =>
  manager.query('SELECT pg_advisory_xact_lock(hashtext($1))', [`webhooks ${storeId}`]);

export const webhooksOf = (manager: EntityManager, storeId: string): Promise<Webhook[]> =>
  manager.query('SELECT * FROM webhooks WHERE store_id = $1', [storeId]);

export const insertWebhook = (
  manager: EntityManager,
  id: string,
  storeId: string,
  location: string | null,
  feed: string,
  url: string,
  types: string[],
  sealedSecret: Buffer,
  actor: string,
): Promise<unknown> =>
  manager.query(
    `INSERT INTO webhooks (id, store_id, location, feed, url, types, sealed_secret, created_by, queued_through)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce((SELECT last_position FROM feeds WHERE store_id = $4), 0))`,
    [id, storeId, location, feed, url, types, sealedSecret, actor],
  );

export const listWebhooks = (
  manager: EntityManager,
  storeId: string,
  after: string | null,
  limit: number,
): Promise<Webhook[]> =>
  manager.query(
    'SELECT * FROM webhooks WHERE store_id = $1 AND ($2::uuid IS NULL OR id > $2) ORDER BY id LIMIT $3',
    [storeId, after, limit + 1],
  );

export const rotateSecret = (manager: EntityManager, id: string, sealedSecret: Buffer): Promise<unknown> =>
  manager.query(
    `UPDATE webhooks SET sealed_previous = sealed_secret, previous_until = now() + interval '1 day', sealed_secret = $2 WHERE id = $1`,
    [id, sealedSecret],
  );

export const deleteWebhook = (manager: EntityManager, id: string): Promise<unknown> =>
  manager.query('DELETE FROM webhooks WHERE id = $1', [id]);
