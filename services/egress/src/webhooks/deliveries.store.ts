import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { StoredEvent } from '../feed/feed-decoder';
import type { Attempt, Delivery, Webhook } from './webhooks.store';

/** The rest waits in the feed, so a dead endpoint costs no more rows than this. */
export const MAX_PENDING = 5_000;

const FEED_PAGE = 500;
const ATTEMPTS_KEPT = 20;

/** A replay moves the webhook's place back, and what is beyond that waits to be queued again. `$2` is its place. */
const PENDING = `deliveries WHERE webhook_id = $1 AND state = 'pending' AND position <= $2`;

/** Each key's oldest. Only these may be sent. */
const HEADS = `SELECT DISTINCT ON (key) position, event_id, failures, due_at FROM ${PENDING} ORDER BY key, position`;

export interface Head {
  position: string;
  event_id: string;
  failures: number;
  /** Null if the feed no longer has it. */
  event: StoredEvent['event'] | null;
  topic: string | null;
  record: Buffer | null;
}

export interface Backlog {
  pending: number;
  oldest_at: Date | null;
}

export async function backlogOf(manager: EntityManager, { id, queued_through }: Webhook): Promise<Backlog> {
  const [backlog] = await manager.query<[Backlog]>(
    `SELECT count(*)::int AS pending, min(queued_at) AS oldest_at FROM ${PENDING}`,
    [id, queued_through],
  );
  return backlog;
}

/** Takes the feed's next events, and moves the locked webhook on. Gives how many had expired before it came to them. */
export async function queueNext(manager: EntityManager, webhook: Webhook): Promise<number> {
  const room = Math.min(FEED_PAGE, MAX_PENDING - (await backlogOf(manager, webhook)).pending);
  if (room <= 0) return 0;
  const [{ through, read }] = await manager.query<[{ through: string; read: string }]>(
    `WITH page AS (
       SELECT position, event ->> 'id' AS event_id, event ->> 'type' AS type, event ->> 'subject' AS key
       FROM feed_events WHERE store_id = $2 AND position > $3 ORDER BY position LIMIT $4
     ), queued AS (
       INSERT INTO deliveries (webhook_id, position, event_id, type, key)
       SELECT $1, * FROM page WHERE $5::text[] && ARRAY['*', type, split_part(type, '.', 1) || '.*']
       ON CONFLICT (webhook_id, position) DO UPDATE SET state = 'pending', failures = 0, note = NULL, queued_at = now(), due_at = now()
     )
     SELECT count(*) AS read, coalesce(max(position), (SELECT last_position FROM feeds WHERE store_id = $2), $3) AS through FROM page`,
    [webhook.id, webhook.feed, webhook.queued_through, room, webhook.types],
  );
  const expired = Number(through) - Number(webhook.queued_through) - Number(read);
  webhook.queued_through = through;
  await manager.query('UPDATE webhooks SET queued_through = $2 WHERE id = $1', [webhook.id, through]);
  return expired;
}

export function dueHeads(
  manager: EntityManager,
  { id, queued_through, feed }: Webhook,
  limit: number,
): Promise<Head[]> {
  return manager.query(
    `SELECT head.position, event_id, failures, event, topic, record
     FROM (SELECT * FROM (${HEADS}) AS heads WHERE due_at <= now() ORDER BY due_at, position LIMIT $4) AS head
     LEFT JOIN feed_events ON store_id = $3 AND feed_events.position = head.position`,
    [id, queued_through, feed, limit],
  );
}

export async function nextDueAt(
  manager: EntityManager,
  { id, queued_through }: Webhook,
): Promise<Date | null> {
  const [{ at }] = await manager.query<[{ at: Date | null }]>(
    `SELECT min(due_at) AS at FROM (${HEADS}) AS heads`,
    [id, queued_through],
  );
  return at;
}

export interface Tried {
  position: string;
  state: 'pending' | 'delivered' | 'expired';
  attempt: Attempt | null;
  retry_ms: number;
}

/** One that a person has skipped meanwhile stays so, unless this very try delivered it. */
export async function recordTries(manager: EntityManager, webhookId: string, tries: Tried[]): Promise<void> {
  const rows = rowSet(
    { position: 'bigint', state: 'text', attempts: 'json', retry_ms: 'int' },
    tries.map(({ attempt, retry_ms, ...one }) => ({
      ...one,
      retry_ms: Math.round(retry_ms),
      attempts: JSON.stringify(attempt ? [attempt] : []),
    })),
    2,
  );
  await manager.query(
    `UPDATE deliveries AS held SET state = CASE WHEN tried.state = 'pending' THEN held.state ELSE tried.state END,
       failures = failures + (tried.state = 'pending')::int, due_at = now() + retry_ms * interval '1 millisecond',
       attempts = CASE WHEN jsonb_array_length(held.attempts) < ${ATTEMPTS_KEPT} THEN held.attempts ELSE held.attempts - 0 END || tried.attempts::jsonb
     FROM (${rows.select}) AS tried WHERE webhook_id = $1 AND held.position = tried.position`,
    [webhookId, ...rows.parameters],
  );
}

const SHOWN = 'position, event_id, type, key, state, attempts, note, queued_at';

export const listDeliveries = (
  manager: EntityManager,
  webhookId: string,
  state: string | undefined,
  key: string | undefined,
  before: string | null,
  limit: number,
): Promise<Delivery[]> =>
  manager.query(
    `SELECT ${SHOWN} FROM deliveries WHERE webhook_id = $1 AND ($2::text IS NULL OR state = $2) AND ($3::text IS NULL OR key = $3)
         AND ($4::bigint IS NULL OR position < $4) ORDER BY position DESC LIMIT $5`,
    [webhookId, state, key, before, limit + 1],
  );

export const skipDelivery = (
  manager: EntityManager,
  webhookId: string,
  position: string,
  note: string,
): Promise<[Delivery[], number]> =>
  manager.query(
    `UPDATE deliveries SET state = 'skipped', note = $3 WHERE webhook_id = $1 AND position = $2 AND state = 'pending' RETURNING ${SHOWN}`,
    [webhookId, position, note],
  );
