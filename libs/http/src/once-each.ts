import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import { Problem } from './problem';
import { replyForStoredKey, type StoredKey } from './stored-key';
import type { IdempotencyClaim, WriteRequest } from './write-request';

const CLAIM = { storeId: 'text', operation: 'text', key: 'text', fingerprint: 'text' } as const;

const nameOf = ({ storeId, operation, key }: IdempotencyClaim): string => `${storeId}\n${operation}\n${key}`;

/**
 * `Idempotency.run` for requests that share one transaction. It needs no lease, because the caller holds a lock that
 * every request to these routes takes. `write` gives each new request its reply, or the problem that refused it.
 */
export async function onceEach<Job extends { request: WriteRequest }>(
  manager: EntityManager,
  jobs: Job[],
  write: (fresh: Job[]) => Promise<object[]>,
): Promise<Map<Job, object>> {
  const stored = await storedKeys(
    manager,
    jobs.flatMap(({ request }) => request.claim ?? []),
  );
  // A key may also repeat within the batch, and then only its first request is new.
  const seen = new Set(stored.keys());
  const fresh = jobs.filter(({ request: { claim } }) => {
    if (!claim) return true;
    const isFirst = !seen.has(nameOf(claim));
    seen.add(nameOf(claim));
    return isFirst;
  });
  const replies = await write(fresh);
  const answers = new Map(fresh.map((job, at) => [job, replies[at] ?? {}]));

  const done: (IdempotencyClaim & { reply: string })[] = [];
  for (const job of jobs) {
    const { claim } = job.request;
    if (!claim) continue;
    const reply = answers.get(job);
    if (reply) {
      stored.set(nameOf(claim), { fingerprint: claim.fingerprint, completed_at: new Date(), reply });
      if (!(reply instanceof Problem)) done.push({ ...claim, reply: JSON.stringify(reply) });
      continue;
    }
    const first = stored.get(nameOf(claim));
    const answer = (first && replyForStoredKey(claim, first)) ?? {};
    if (!(answer instanceof Problem)) job.request.markReplayed();
    answers.set(job, answer);
  }
  if (done.length > 0) {
    const rows = rowSet({ ...CLAIM, reply: 'json' }, done);
    await manager.query(
      `INSERT INTO idempotency (store_id, operation, key, fingerprint, reply, lease_until, completed_at)
       SELECT *, now(), now() FROM (${rows.select}) AS done`,
      rows.parameters,
    );
  }
  return answers;
}

async function storedKeys(
  manager: EntityManager,
  claims: IdempotencyClaim[],
): Promise<Map<string, StoredKey>> {
  if (claims.length === 0) return new Map();
  const wanted = rowSet(CLAIM, claims);
  const rows = await manager.query<(IdempotencyClaim & StoredKey)[]>(
    `SELECT "storeId", operation, key, held.* FROM (${wanted.select}) AS wanted,
     LATERAL (
       SELECT fingerprint, completed_at, reply FROM idempotency
       WHERE store_id = wanted."storeId" AND operation = wanted.operation AND key = wanted.key LIMIT 1
     ) AS held`,
    wanted.parameters,
  );
  return new Map(rows.map((row) => [nameOf(row), row]));
}
