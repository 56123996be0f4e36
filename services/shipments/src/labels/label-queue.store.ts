import { type Cause, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { StoreCopy } from '../stores/store-copy.store';

// While Salla or its carrier fails, a store's label requests go one at a time, and afterwards at a set pace.
// Call each of these with the store locked.

/** One lost reply is no outage. */
const FAILURES_TO_REPORT = 2;

const UNSETTLED = `FROM remote_writes WHERE kind = 'label' AND store_id = $1 AND due_at IS NOT NULL`;

const findingsFor = (detail: string | null) => [
  { kind: 'labels_failing' as const, subject: 'labels', severity: 'serious' as const, detail },
];

export async function isQueueing(manager: EntityManager, storeId: string): Promise<boolean> {
  return (
    (await manager.query<unknown[]>('SELECT FROM label_queues WHERE store_id = $1', [storeId])).length > 0
  );
}

/** Among its newest shipments, which are enough to show the carriers that it uses now. */
export async function usesSeveralCarriers(manager: EntityManager, storeId: string): Promise<boolean> {
  const carriers = await manager.query<unknown[]>(
    `SELECT DISTINCT carrier FROM (
       SELECT carrier FROM shipments WHERE store_id = $1 AND direction = 'outbound' ORDER BY listed_at DESC LIMIT 1000
     ) AS newest WHERE carrier IS NOT NULL`,
    [storeId],
  );
  return carriers.length > 1;
}

/** Zero if the request may go now, or else how long until its place comes up. */
export async function takeTurn(manager: EntityManager, store: StoreCopy, requestId: string): Promise<number> {
  const [queue] = await manager.query<
    { failures: number; wait_ms: number; probe: string | null; ahead: number }[]
  >(
    `SELECT failures, extract(epoch FROM next_at - clock_timestamp())::float8 * 1000 AS wait_ms,
       (SELECT id ${UNSETTLED} AND id = probe_id AND state NOT IN ('accepted_unverified', 'exception')) AS probe,
       (SELECT count(*)::int ${UNSETTLED} AND state = 'prepared' AND id < $2) AS ahead
     FROM label_queues WHERE store_id = $1`,
    [store.id, requestId],
  );
  if (!queue || queue.probe === requestId) return 0;
  const paceMs = 60_000 / store.policy.label_drain_per_minute;
  if (queue.probe !== null) return Math.max(1_000, (queue.ahead + 1) * paceMs);
  if (queue.wait_ms > 0) return queue.wait_ms + queue.ahead * paceMs;
  await manager.query(
    `UPDATE label_queues SET probe_id = $2, next_at = clock_timestamp() + $3 * interval '1 millisecond' WHERE store_id = $1`,
    [store.id, queue.failures > 0 ? requestId : null, paceMs],
  );
  return 0;
}

/** Lets another request be the probe. */
export async function yieldTurn(manager: EntityManager, storeId: string, requestId: string): Promise<void> {
  await manager.query('UPDATE label_queues SET probe_id = NULL WHERE store_id = $1 AND probe_id = $2', [
    storeId,
    requestId,
  ]);
}

/** The rest before the next probe doubles with each failure, from a tenth of `readBackMs` to about three times it. */
export async function noteFailure(
  work: UnitOfWork,
  storeId: string,
  why: string,
  readBackMs: number,
  cause: Cause,
): Promise<void> {
  const [{ failures }] = await work.manager.query<[{ failures: number }]>(
    `INSERT INTO label_queues AS held VALUES ($1, 1, clock_timestamp() + $2 * interval '1 millisecond')
     ON CONFLICT (store_id) DO UPDATE SET failures = held.failures + 1,
       next_at = clock_timestamp() + $2 * 2 ^ least(held.failures, 5) * interval '1 millisecond' RETURNING failures`,
    [storeId, readBackMs / 10],
  );
  if (failures >= FAILURES_TO_REPORT)
    await reviseFindings(
      work,
      storeId,
      findingsFor(`Labels are failing, so requests wait and go one at a time. ${why}`),
      cause,
    );
}

/** Call as a request ends. An issued label starts the drain, and the queue is over once nothing waits in it. */
export async function noteEnd(
  work: UnitOfWork,
  { store_id, id, because }: { store_id: string; id: string; because: Cause },
  isIssued: boolean,
): Promise<void> {
  const { manager } = work;
  if (!(await isQueueing(manager, store_id))) return;
  if (isIssued)
    await manager.query(
      'UPDATE label_queues SET failures = 0, probe_id = NULL, next_at = now() WHERE store_id = $1 AND failures > 0',
      [store_id],
    );
  const [, ended] = await manager.query<[unknown, number]>(
    `DELETE FROM label_queues WHERE store_id = $1
       AND NOT EXISTS (SELECT ${UNSETTLED} AND id <> $2 AND (state = 'prepared' OR failures > 0))`,
    [store_id, id],
  );
  if (isIssued || ended > 0) await reviseFindings(work, store_id, findingsFor(null), because);
}
