import { Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { SallaApi, SallaFailure, type ShipmentDetails, unlessRefused } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { lockStore } from '../../stores/store-copy.store';
import { Custody } from '../custody';
import { findDueReads, finishRead, postponeRead, type Read, storesWithDueReads } from './read-queue.store';

/** Only a shipment's details say what Salla shows of its times. */
export async function readFromSalla(salla: SallaApi, { kind, id }: Read): Promise<ShipmentDetails[]> {
  if (kind === 'shipment') return [await salla.shipment(id)].filter((details) => details !== null);
  const observations = kind === 'order' ? await salla.shipmentsOf(id) : [await salla.tracking(id)];
  return observations.flatMap((observation) => (observation ? { sighting: observation, shows: {} } : []));
}

/** Works through each store's pending reads. */
@Injectable()
export class Reader {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
    private readonly custody: Custody,
    leases: Leases,
    jobs: Jobs,
  ) {
    const job = {
      name: 'shipment reads',
      due: () => storesWithDueReads(database.manager, this.dispatcher.job),
      step: this.readNext.bind(this),
    };
    this.dispatcher = new Dispatcher(job, leases, jobs);
  }

  private async readNext(storeId: string, lease: Lease): Promise<void> {
    const [read] = await findDueReads(this.database.manager, this.dispatcher.job, storeId);
    if (!read) return;
    const task = { store_id: storeId, subject: `${read.kind}:${read.id}` };
    await this.dispatcher.job.run(task, () => this.read(storeId, read, lease));
  }

  private async read(storeId: string, read: Read & { asks: number }, lease: Lease): Promise<void> {
    const salla = new SallaApi(sallaSender(this.services, 'shipments', storeId), 'reconciliation', {
      signal: lease.signal,
    });
    try {
      const found = (await unlessRefused(readFromSalla(salla, read))) ?? [];
      await this.outbox.transaction(async (work) => {
        await lease.fence(work.manager);
        const store = await lockStore(work.manager, storeId);
        // A request that came during the read may be for a change that the read was too early for.
        await finishRead(work.manager, storeId, read);
        await this.custody.takeReads(work, store, found, firstCause());
      });
    } catch (error) {
      if (!(error instanceof SallaFailure)) throw error;
      await postponeRead(this.database.manager, storeId, read);
    }
  }
}
