import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { Cover } from '../routing/cover';
import { type Command, evidenceOf } from './relocation';
import { addToLedger } from './relocation-ledger';
import { Relocations } from './relocations';
import { lookOf } from './take-look';
import { weighQuantitiesOfMove } from './weigh-evidence';
import { Witnesses } from './witnesses';

const AT_ONCE = 500;

const UNREAD = `state = 'confirmed' AND evidence ->> 'quantities_show' IS NULL AND sent_at > now() - interval '1 day'`;

interface Move {
  id: string;
  order_id: string;
}

/** A move is mostly confirmed before any sweep has seen it. Its quantities are added to its evidence once one has. */
@Injectable()
export class AfterSnapshots implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly relocations: Relocations,
    private readonly witnesses: Witnesses,
    @Inject(ORDERS_SETTINGS) settings: OrdersSettings,
    jobs: Jobs,
  ) {
    this.job = jobs.start('after snapshots', () => this.takeAll(), { pollMs: settings.settleMs / 20 });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async takeAll(): Promise<boolean> {
    const stores = await this.database.query<{ store_id: string; moves: Move[] }[]>(
      `SELECT store_id, (array_agg(json_build_object('id', id, 'order_id', subject) ORDER BY id))[:${AT_ONCE}] AS moves
       FROM remote_writes WHERE kind = 'relocation' AND ${UNREAD} AND ${this.job.notWaiting('store_id', `'order:' || subject`)}
       GROUP BY store_id`,
    );
    for (const { store_id, moves } of stores)
      await this.job.runBatch(
        moves,
        ({ order_id }) => orderTask({ store_id, order_id }),
        (batch) => this.takeBatch(store_id, batch),
      );
    return false;
  }

  private async takeBatch(storeId: string, moves: Move[]): Promise<void> {
    const [ids, orderIds] = [moves.map(({ id }) => id), moves.map(({ order_id }) => order_id)];
    const cover = await this.witnesses.cover(storeId, orderIds);
    await this.outbox.transaction(async (work) => {
      const still = `AND id = ANY ($3) AND ${UNREAD} FOR UPDATE SKIP LOCKED`;
      for (const command of await this.relocations.writes.select(work.manager, storeId, still, ids))
        await this.take(work, command, cover);
    });
  }

  private async take(work: UnitOfWork, command: Command, cover: Cover): Promise<void> {
    const evidence = evidenceOf(command);
    const { plan, baseline, latest: confirming } = evidence;
    if (!plan || !baseline || !confirming || !command.sent_at) return;
    const latest = lookOf(command, plan, confirming.allocation, cover);
    const quantities_show = weighQuantitiesOfMove(baseline, latest, command.sent_at.toISOString());
    if (quantities_show === null) return;
    await addToLedger(work, command, 'snapshot', { latest, quantities_show });
    await this.relocations.writes.amend(work, command, {
      evidence: { ...evidence, latest, quantities_show },
    });
  }
}
