import type { Job } from '@sanad/jobs';
import type { UnitOfWork } from '@sanad/messaging';
import { DAY_MS } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { BranchLookup, Plan, RelocationWrite } from './relocation';
import type { LedgerEntry } from './relocation-ledger';
import type { RelocationsQuery } from './relocation-requests';

const RELOCATIONS = `SELECT * FROM remote_writes WHERE kind = 'relocation'`;
const LACKS_QUANTITIES = `state = 'confirmed' AND evidence ->> 'quantities_show' IS NULL AND sent_at > now() - interval '1 day'`;

const notWaiting = (job: Job): string => job.notWaiting('store_id', `'order:' || subject`);

/** The parameters of `rest` start at $2. */
const select = (manager: EntityManager, storeId: string, rest: string, ...values: unknown[]) =>
  manager.query<RelocationWrite[]>(`${RELOCATIONS} AND store_id = $1 AND ${rest}`, [storeId, ...values]);

export const findRelocation = async (manager: EntityManager, storeId: string, id: string, lock = false) =>
  (await select(manager, storeId, `id = $2 ${lock ? 'FOR UPDATE' : ''}`, id)).at(0);

export const findByOperationKey = async (manager: EntityManager, storeId: string, key: string) =>
  (await select(manager, storeId, `intent ->> 'operation_key' = $2`, key)).at(0);

export const lockIfReviewed = async (manager: EntityManager, storeId: string, id: string) =>
  (await select(manager, storeId, `id = $2 AND state = 'reviewed' FOR UPDATE`, id)).at(0);

export const unsettledRelocations = (manager: EntityManager, storeId: string) =>
  select(manager, storeId, 'due_at IS NOT NULL');

/** Oldest first. */
export const relocationsOfOrders = (manager: EntityManager, storeId: string, orderIds: string[]) =>
  manager.query<(RelocationWrite & { is_settled: boolean })[]>(
    `SELECT *, due_at IS NULL AS is_settled FROM remote_writes
     WHERE store_id = $1 AND kind = 'relocation' AND subject = ANY ($2) ORDER BY seq`,
    [storeId, orderIds],
  );

/** Newest first, with one more than the limit. */
export function listRelocations(
  manager: EntityManager,
  storeId: string,
  { limit, order_id, state, operation_key, drain_id, missing }: RelocationsQuery,
  beforeId: string | null,
): Promise<RelocationWrite[]> {
  const filters = `($2::uuid IS NULL OR id < $2) AND ($3::text IS NULL OR subject = $3) AND ($4::text IS NULL OR state = $4)
    AND ($5::text IS NULL OR intent ->> 'operation_key' = $5) AND ($6::uuid IS NULL OR (intent ->> 'drain_id')::uuid = $6)
    AND ($7::text IS NULL OR id IN (SELECT relocation_id FROM acknowledgements WHERE system = $7 AND acknowledged_at IS NULL))
    ORDER BY id DESC LIMIT ${limit + 1}`;
  return select(manager, storeId, filters, beforeId, order_id, state, operation_key, drain_id, missing);
}

export const lockOperationKey = (manager: EntityManager, storeId: string, key: string) =>
  manager.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`${storeId} ${key}`]);

/** Whether this kind of read has already confirmed a move of this shape in the store. */
export async function hasConfirmedLike(
  manager: EntityManager,
  storeId: string,
  by: BranchLookup['by'],
  { empties }: Plan,
): Promise<boolean> {
  const alike = `state = 'confirmed' AND evidence #>> '{latest,allocation,by}' = $2
    AND (evidence #>> '{plan,empties}')::boolean = $3 LIMIT 1`;
  return (await select(manager, storeId, alike, by, empties)).length > 0;
}

/** Those that have no finding yet. One that is only queued has no detail, and is not stuck. */
export const lockStuck = (manager: EntityManager, job: Job, afterMs: number) =>
  manager.query<RelocationWrite[]>(
    `${RELOCATIONS} AND due_at IS NOT NULL AND state NOT IN ('exception', 'accepted_unverified')
       AND (state <> 'prepared' OR detail IS NOT NULL) AND coalesce(sent_at, created_at) < now() - $1 * interval '1 millisecond'
       AND NOT EXISTS (
         SELECT FROM standing_findings AS found WHERE found.store_id = remote_writes.store_id AND found.kind = 'relocation_stuck'
           AND found.subject = 'order:' || remote_writes.subject || ':relocation:' || id
       ) AND ${notWaiting(job)} LIMIT 500 FOR UPDATE SKIP LOCKED`,
    [afterMs],
  );

export const lockNextToRetry = (manager: EntityManager, job: Job) =>
  manager.query<RelocationWrite[]>(
    `${RELOCATIONS} AND due_at IS NOT NULL AND state = 'exception' AND (evidence ->> 'clearly_unmoved')::boolean
       AND (evidence ->> 'may_retry')::boolean AND ${notWaiting(job)} ORDER BY random() LIMIT 1 FOR UPDATE SKIP LOCKED`,
  );

/** Up to 500 of each store's confirmed moves whose quantities no sweep has read yet. */
export const movesLackingQuantities = (manager: EntityManager, job: Job) =>
  manager.query<{ store_id: string; moves: { id: string; order_id: string }[] }[]>(
    `SELECT store_id, (array_agg(json_build_object('id', id, 'order_id', subject) ORDER BY id))[:500] AS moves
     FROM remote_writes WHERE kind = 'relocation' AND ${LACKS_QUANTITIES} AND ${notWaiting(job)} GROUP BY store_id`,
  );

export const lockLackingQuantities = (manager: EntityManager, storeId: string, ids: string[]) =>
  select(manager, storeId, `id = ANY ($2) AND ${LACKS_QUANTITIES} FOR UPDATE SKIP LOCKED`, ids);

/** Ids sort by time, so the last day is a range of an index. */
export const countLastDay = (manager: EntityManager) =>
  manager.query<{ store: string }[]>(
    `SELECT copy.id AS store, day.* FROM store_copies AS copy, LATERAL (
       SELECT count(reply) AS sanad_relocations_sent, count(*) FILTER (WHERE reply = 'unknown') AS sanad_relocations_unknown,
         count(*) FILTER (WHERE reply = 'unknown' AND state IN ('exception', 'reviewed', 'compensated', 'closed')) AS sanad_relocations_exceptions
       FROM remote_writes WHERE store_id = copy.id AND kind = 'relocation' AND id > $1
     ) AS day`,
    [uuidv7({ msecs: Date.now() - DAY_MS })],
  );

export const countUnsettled = (manager: EntityManager) =>
  manager.query<{ store: string }[]>(
    `SELECT store_id AS store, state, count(*) AS sanad_relocations_unsettled FROM remote_writes
     WHERE kind = 'relocation' AND due_at IS NOT NULL GROUP BY 1, 2`,
  );

export async function addToRelocationLog(
  { manager }: UnitOfWork,
  { id }: RelocationWrite,
  kind: LedgerEntry['kind'],
  content: object,
  actor = 'orders',
): Promise<void> {
  await manager.query(
    'INSERT INTO relocation_ledger (relocation_id, kind, actor, content) VALUES ($1, $2, $3, $4)',
    [id, kind, actor, JSON.stringify(content)],
  );
}

export const readLedger = (manager: EntityManager, id: string, afterSeq: string, limit: number) =>
  manager.query<LedgerEntry[]>(
    `SELECT seq, recorded_at, kind, actor, content FROM relocation_ledger
     WHERE relocation_id = $1 AND seq > $2 ORDER BY seq LIMIT $3`,
    [id, afterSeq, limit],
  );
