import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { type SallaApi, SallaFailure } from '@sanad/salla';
import { addDays } from '@sanad/time';
import { DataSource } from 'typeorm';
import { Peers } from '../peers';
import { DAWN } from '../runs/backfill.entity';
import type { PassContext } from '../windows/passes';

const AT_ONCE = 32;

export interface Probe {
  id: string;
  order_id: string;
  reference: string;
  branches: string[];
}

/** `listed` is null if Salla does not filter as asked. */
export type ProbeAnswer = { listed: string[] | null; at: Instant } | { failure: string };

const WAITING = 'answer IS NULL AND wanted_until > now()';

/** A condition on `store_copies`. */
export const HAS_PROBES = `EXISTS (SELECT FROM branch_probes WHERE store_id = store_copies.id AND ${WAITING})`;

/** Asks the list which branches have one order. It takes its turn at the list, since any other query may break a pass. */
@Injectable()
export class Prober {
  constructor(
    private readonly database: DataSource,
    private readonly peers: Peers,
  ) {}

  async want(storeId: string, { id, order_id, reference, branches }: Probe): Promise<void> {
    await this.database.query(
      `INSERT INTO branch_probes (id, store_id, order_id, reference, branches, turn, wanted_until)
       SELECT $1, $2, $3, $4, $5, coalesce(max(turn), 0) + 1, now() + interval '30 seconds'
       FROM branch_probes WHERE store_id = $2 AND order_id = $3
       ON CONFLICT (id) DO UPDATE SET wanted_until = excluded.wanted_until`,
      [id, storeId, order_id, reference, branches],
    );
  }

  /** A store that cannot be called gets no turn, so that is its answer. */
  async answerTo(id: string): Promise<ProbeAnswer | null> {
    const [row] = await this.database.query<{ answer: ProbeAnswer | null }[]>(
      `SELECT coalesce(answer, CASE WHEN unavailable IS NOT NULL THEN json_build_object('failure', unavailable) END) AS answer
       FROM branch_probes JOIN store_copies ON store_copies.id = store_id WHERE branch_probes.id = $1`,
      [id],
    );
    return row?.answer ?? null;
  }

  async answerWaiting({ store, lease, lane }: PassContext): Promise<void> {
    const probes = await this.database.query<(Probe & { turn: number })[]>(
      `SELECT * FROM branch_probes WHERE store_id = $1 AND ${WAITING} ORDER BY id LIMIT ${AT_ONCE}`,
      [store.id],
    );
    const salla = this.peers.salla(store.id, lane, { signal: lease.signal });
    const answering = probes.map(async (probe) => {
      const answer = JSON.stringify(await ask(salla, probe));
      await this.database.query('UPDATE branch_probes SET answer = $2 WHERE id = $1', [probe.id, answer]);
    });
    // All must end before the lease does.
    for (const result of await Promise.allSettled(answering))
      if (result.status === 'rejected') throw result.reason;
  }
}

async function ask(salla: SallaApi, probe: Probe & { turn: number }): Promise<ProbeAnswer> {
  const { order_id, reference, branches, turn: context } = probe;
  // Each of an order's probes has a date of its own, so that none is answered from the cache of another.
  const filter = { reference_id: reference, from_date: addDays(DAWN, context % 1_000) };
  const listed: string[] = [];
  const answer = (found: string[] | null): ProbeAnswer => ({ listed: found, at: new Date().toISOString() });
  try {
    for (const branch of branches) {
      const { rows } = await salla.listOrders({ sort_by: 'id-asc', 'branch[]': branch, ...filter }, 1);
      if (rows.some(({ orderId }) => orderId !== order_id)) return answer(null);
      if (rows.length > 0) listed.push(branch);
    }
    return answer(listed);
  } catch (error) {
    if (!(error instanceof SallaFailure)) throw error;
    return error.kind === 'refused' ? answer(null) : { failure: error.message };
  }
}
