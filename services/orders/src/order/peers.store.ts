import type { Instant } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';

/** A party that Sanad sends commands to, and that may stop answering: inventory, a payment provider or a warehouse. */
export interface Peer {
  store_id: string;
  peer: string;
  unanswered_since: Date | null;
  drained_at: Date;
  /** False for a provider that has never been set up, as opposed to one that is down. */
  has_answered: boolean;
}

export const isSilent = (
  peer: Pick<Peer, 'unanswered_since'> | undefined,
  { silence_seconds }: { silence_seconds: number },
  now: Instant,
): boolean => (peer?.unanswered_since?.getTime() ?? Infinity) < Date.parse(now) - silence_seconds * 1000;

export const peersOf = (manager: EntityManager, storeIds: string[]): Promise<Peer[]> =>
  manager.query('SELECT * FROM peers WHERE store_id = ANY ($1) ORDER BY peer', [storeIds]);

/** Runs `drain` unless it ran in the last `seconds`. Only one instance runs it at a time. */
export async function drainIfDue(
  manager: EntityManager,
  { store_id, peer }: Pick<Peer, 'store_id' | 'peer'>,
  seconds: number,
  drain: () => Promise<void>,
): Promise<void> {
  const [{ is_ours }] = await manager.query<[{ is_ours: boolean }]>(
    `SELECT pg_try_advisory_xact_lock(hashtextextended('sanad.drain ' || $1 || $2, 0)) AS is_ours`,
    [store_id, peer],
  );
  const isEarly = `SELECT FROM peers WHERE store_id = $1 AND peer = $2 AND drained_at > now() - $3 * interval '1 second'`;
  if (!is_ours || (await manager.query<unknown[]>(isEarly, [store_id, peer, seconds])).length > 0) return;
  await drain();
  await manager.query(
    'INSERT INTO peers (store_id, peer) VALUES ($1, $2) ON CONFLICT (store_id, peer) DO UPDATE SET drained_at = now()',
    [store_id, peer],
  );
}

/**
 * Which peers answered, and which were sent a command, in one transaction. Any answer ends a peer's silence, so one lost
 * command does not mark it as down for long.
 */
export class PeerActivity {
  private readonly rows = new Map<
    string,
    { store_id: string; peer: string; answered: boolean; asked: boolean }
  >();

  note(store_id: string, peer: string, what: 'answered' | 'asked'): void {
    const key = `${store_id} ${peer}`;
    this.rows.set(key, {
      store_id,
      peer,
      answered: false,
      asked: false,
      ...this.rows.get(key),
      [what]: true,
    });
  }

  has(store_id: string, peer: string, what: 'answered' | 'asked'): boolean {
    return this.rows.get(`${store_id} ${peer}`)?.[what] ?? false;
  }

  /** Call once the orders are locked: these rows are shared by all of a store's orders. */
  async save(manager: EntityManager): Promise<void> {
    for (const [, { store_id, peer, answered, asked }] of [...this.rows].sort(([a], [b]) => (a < b ? -1 : 1)))
      await manager.query(
        `INSERT INTO peers AS held (store_id, peer, has_answered, unanswered_since) VALUES ($1, $2, $3, CASE WHEN $4 THEN now() END)
         ON CONFLICT (store_id, peer) DO UPDATE SET unanswered_since = excluded.unanswered_since, has_answered = held.has_answered OR $3
         WHERE $3 OR held.unanswered_since IS NULL`,
        [store_id, peer, answered, asked],
      );
  }
}
