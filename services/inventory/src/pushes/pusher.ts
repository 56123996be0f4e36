import { Inject, Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { RemoteWrites } from '@sanad/remote-write';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import { takeOff } from '../ledger/salla-side';
import type { StockBatch } from '../stock/stock-batch';
import { StockBatches } from '../stock/stock-batches';
import { balancesToPush, storesToPush } from './pushes.store';
import { BY_SWITCH, type PushEvidence, type PushIntent, StockPush } from './stock-push';

/** Turns the changes that Salla does not apply itself into remote writes. */
@Injectable()
export class Pusher {
  readonly writes: RemoteWrites<PushIntent, PushEvidence>;

  constructor(
    batches: StockBatches,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: ServiceClient,
    @Inject(INVENTORY_SETTINGS) settings: InventorySettings,
    jobs: Jobs,
  ) {
    const parts = { database, outbox, leases, services, jobs };
    this.writes = new RemoteWrites(new StockPush(batches, settings), parts);

    batches.startJob('pushes', storesToPush, (batch) => this.prepare(batch));
  }

  private async prepare(batch: StockBatch): Promise<boolean> {
    const ready = await batch.balances(balancesToPush);
    const subject = ready[0]?.location;
    if (subject === undefined) return false;
    const by = { actor: batch.store.pushes_since === null ? 'api' : BY_SWITCH, cause: firstCause() };
    const intent = ready
      .filter(({ location }) => location === subject)
      .map((balance) => {
        batch.ledger.touch(balance, by);
        return { item: balance.item, delta: takeOff(balance) };
      });
    const write = { store_id: batch.storeId, subject, intent, requested_by: by.actor, because: by.cause };
    await this.writes.record(batch.work, { ...write, bulk: false });
    return true;
  }
}
