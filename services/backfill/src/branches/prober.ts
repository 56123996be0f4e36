import { Injectable } from '@nestjs/common';
import { type SallaApi, SallaFailure } from '@sanad/salla';
import { addDays } from '@sanad/time';
import { DataSource } from 'typeorm';
import { EARLIEST_DAY } from '../backfills/backfill.entity';
import type { PassContext } from '../backfills/run';
import { Peers } from '../common/peers';
import { findWaitingProbes, type Probe, type ProbeAnswer, saveProbeAnswer } from './branches.store';

/** Asks the list which branches have one order. It takes its turn at the list, since any other query may break a pass. */
@Injectable()
export class Prober {
  constructor(
    private readonly database: DataSource,
    private readonly peers: Peers,
  ) {}

  async answerWaiting({ store, lease, lane }: PassContext): Promise<void> {
    const probes = await findWaitingProbes(this.database.manager, store.id);
    const salla = this.peers.salla(store.id, lane, { signal: lease.signal });
    const answering = probes.map(async (probe) => {
      const answer = JSON.stringify(await ask(salla, probe));
      await saveProbeAnswer(this.database.manager, probe.id, answer);
    });
    // All must end before the lease does.
    for (const result of await Promise.allSettled(answering))
      if (result.status === 'rejected') throw result.reason;
  }
}

async function ask(salla: SallaApi, probe: Probe & { turn: number }): Promise<ProbeAnswer> {
  const { order_id, reference, branches, turn } = probe;
  // Each of an order's probes has a date of its own, so that none is answered from the cache of another.
  const filter = { reference_id: reference, from_date: addDays(EARLIEST_DAY, turn % 1_000) };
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
