import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { RetentionRule } from '@sanad/database';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaApi, SallaFailure, type ShipmentDetails, unlessRefused } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { Custody } from '../custody/custody';
import { lockStore } from '../stores/store-copy';
import type { Read } from './read-queue';

/** By then the order's own rechecks have read its shipments. */
export const READ_RETENTION: RetentionRule = {
  table: 'reads',
  expired: `asked_at < now() - interval '30 days'`,
};

/** Only a shipment's details say what Salla shows of its times. */
export async function readFromSalla(salla: SallaApi, { kind, id }: Read): Promise<ShipmentDetails[]> {
  if (kind === 'shipment') return [await salla.shipment(id)].filter((details) => details !== null);
  const sightings = kind === 'order' ? await salla.shipmentsOf(id) : [await salla.tracking(id)];
  return sightings.flatMap((sighting) => (sighting ? { sighting, shows: {} } : []));
}

/** Works through each store's pending reads. */
@Injectable()
export class Reader implements OnModuleDestroy {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
    private readonly custody: Custody,
    leases: Leases,
    jobs: Jobs,
  ) {
    const duty = { name: 'shipment reads', due: () => this.due(), step: this.readNext.bind(this) };
    this.dispatcher = new Dispatcher(duty, leases, jobs);
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  private isDue(): string {
    return `due_at <= now() AND ${this.dispatcher.job.notWaiting('store_id', `kind || ':' || id`)}`;
  }

  private async due(): Promise<string[]> {
    const stores = await this.database.query<{ id: string }[]>(
      `SELECT id FROM store_copies, LATERAL (SELECT FROM reads WHERE store_id = store_copies.id AND ${this.isDue()} LIMIT 1) AS next
       WHERE can_call`,
    );
    return stores.map(({ id }) => id);
  }

  private async readNext(storeId: string, lease: Lease): Promise<void> {
    const due = `SELECT kind, id, asks FROM reads WHERE store_id = $1 AND ${this.isDue()}`;
    const [read] = await this.database.query<(Read & { asks: number })[]>(
      `(${due} AND unknown_since IS NOT NULL ORDER BY unknown_since LIMIT 1) UNION ALL (${due} ORDER BY due_at LIMIT 1)`,
      [storeId],
    );
    if (!read) return;
    const task = { store_id: storeId, subject: `${read.kind}:${read.id}` };
    await this.dispatcher.job.run(task, () => this.read(storeId, read, lease));
  }

  private async read(storeId: string, read: Read & { asks: number }, lease: Lease): Promise<void> {
    const [thisRead, key] = ['store_id = $1 AND kind = $2 AND id = $3', [storeId, read.kind, read.id]];
    const salla = new SallaApi(sallaSender(this.services, 'shipments', storeId), 'reconciliation', {
      signal: lease.signal,
    });
    try {
      const found = (await unlessRefused(readFromSalla(salla, read))) ?? [];
      await this.outbox.transaction(async (work) => {
        await lease.fence(work.manager);
        const store = await lockStore(work.manager, storeId);
        // A request that came during the read may be for a change that the read was too early for.
        await work.manager.query(`DELETE FROM reads WHERE ${thisRead} AND asks = $4`, [...key, read.asks]);
        await this.custody.takeReads(work, store, found, firstCause());
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      await this.database.query(
        `UPDATE reads SET failures = failures + 1, due_at = now() + 2 ^ least(failures, 14) * interval '1 second' WHERE ${thisRead}`,
        key,
      );
    }
  }
}
