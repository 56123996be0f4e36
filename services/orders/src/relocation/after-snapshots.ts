import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { Cover } from './cover';
import { type Command, evidenceOf } from './relocation';
import { addToLedger } from './relocation-ledger';
import { Relocations } from './relocations';
import { lookOf } from './take-look';
import { weighQuantitiesOfMove } from './weigh-evidence';
import { Witnesses } from './witnesses';

const AT_ONCE = 500;

const UNREAD = `state = 'confirmed' AND evidence ->> 'quantities_show' IS NULL AND sent_at > now() - interval '1 day'`;

/** A move is mostly confirmed before any sweep has seen it. Its quantities are added to its evidence once one has. */
@Injectable()
export class AfterSnapshots implements OnModuleDestroy {
  private readonly loop: WorkerLoop;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly relocations: Relocations,
    private readonly witnesses: Witnesses,
    @Inject(ORDERS_SETTINGS) settings: OrdersSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.loop = new WorkerLoop(
      'after snapshots',
      () => this.takeAll(),
      { pollMs: settings.settleMs / 20 },
      logger,
    );
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async takeAll(): Promise<boolean> {
    const stores = await this.database.query<{ store_id: string; ids: string[]; orders: string[] }[]>(
      `SELECT store_id, (array_agg(id ORDER BY id))[:${AT_ONCE}] AS ids, (array_agg(subject ORDER BY id))[:${AT_ONCE}] AS orders
       FROM remote_writes WHERE kind = 'relocation' AND ${UNREAD} GROUP BY store_id`,
    );
    for (const { store_id, ids, orders } of stores) {
      const cover = await this.witnesses.cover(store_id, orders);
      await this.outbox.transaction(async (work) => {
        const still = `AND id = ANY ($3) AND ${UNREAD} FOR UPDATE SKIP LOCKED`;
        for (const command of await this.relocations.writes.select(work.manager, store_id, still, ids))
          await this.take(work, command, cover);
      });
    }
    return false;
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
