import { Inject, Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Leases } from '@sanad/leases';
import { type Cause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { RemoteWrites } from '@sanad/remote-write';
import type { ShipmentDetails } from '@sanad/salla';
import { Sealer } from '@sanad/secrets';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { typeOf } from '../model/carrier';
import type { AssessedObservation } from '../model/observation';
import { SHIPMENTS_SETTINGS, type ShipmentsSettings } from '../shipments-settings';
import { StoreCopies } from '../stores/store-copies';
import type { StoreCopy } from '../stores/store-copy.store';
import { unknownStatus } from './assess-observations';
import { type Entered, enterObservations, MAX_OBSERVATIONS, type Offered } from './observations.store';
import { isOwn } from './own-shipments';
import { Revision, type RevisionOptions } from './revision';
import type { TimeCommands } from './salla/command';
import { compareTimes } from './salla/compare-times';
import { RECHECKS_APART } from './salla/read-policy';
import { askForReads } from './salla/read-queue.store';
import { TimeWrite } from './salla/time-write';
import { awaitSubjects } from './shipments.store';

export type Offer = Offered & { cause: Cause };

export interface Receipt extends Omit<Entered, 'twins'> {
  /** `waiting` until its shipment is known. */
  state: AssessedObservation['state'] | 'waiting';
  reason: string | null;
}

/** Where all updates of a store's parcels come in. Call with the store locked. */
@Injectable()
export class Custody {
  readonly commands: TimeCommands;

  constructor(
    private readonly sealer: Sealer,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    services: ServiceClient,
    copies: StoreCopies,
    @Inject(SHIPMENTS_SETTINGS) private readonly settings: ShipmentsSettings,
    jobs: Jobs,
  ) {
    const feature = new TimeWrite(
      (work, store) => this.revise(work, store),
      database,
      services,
      copies,
      settings,
    );
    this.commands = new RemoteWrites(feature, { database, outbox, leases, services, jobs });
  }

  revise(work: UnitOfWork, store: StoreCopy, options: RevisionOptions = {}): Revision {
    return new Revision(work, store, this.commands, this.settings, options);
  }

  async takeReads(work: UnitOfWork, store: StoreCopy, reads: ShipmentDetails[], cause: Cause): Promise<void> {
    const revision = this.revise(work, store);
    for (const { sighting } of reads) revision.see(sighting, cause);
    for (const { held } of await revision.save())
      for (const details of reads.filter(({ sighting }) => sighting.id === held.id))
        await compareTimes(
          work,
          this.commands,
          store,
          held,
          details,
          RECHECKS_APART * this.settings.recheckMs,
        );
  }

  /** Keeps the observations, and derives the shipments that they name. */
  async observe(work: UnitOfWork, store: StoreCopy, offers: Offer[], isBulk = false): Promise<Receipt[]> {
    const entered = await enterObservations(work.manager, this.sealer, store.id, offers);
    const revision = this.revise(work, store, { isBulk });
    for (const [at, { observation, cause }] of offers.entries())
      for (const subject of [...(entered[at]?.twins ?? []), observation.subject])
        revision.touch(subject, cause);
    const revised = await revision.save();

    // A waybill may name several shipments. What counts is the one that takes the observation.
    const assessed = revised.flatMap((item) => item.assessed);
    const verdicts = new Map(
      [...assessed, ...assessed.filter(({ state }) => state === 'accepted')].map((observation) => [
        observation.observation.id,
        observation,
      ]),
    );
    const awaited = new Set<string>();
    const receipts = offers.map(({ observation: { subject, type, verification, carrier } }, at): Receipt => {
      const { id = null, outcome = 'over_limit' } = entered[at] ?? {};
      if (id === null)
        return { id, outcome, state: 'rejected', reason: `The parcel has ${MAX_OBSERVATIONS} observations` };
      const verdict = verdicts.get(id);
      if (verdict) return { id, outcome, state: verdict.state, reason: verdict.reason };
      awaited.add(subject);
      return typeOf({ type, verification }, store.carriers.get(carrier ?? '')) === null
        ? { id, outcome, state: 'ignored', reason: unknownStatus(type) }
        : { id, outcome, state: 'waiting', reason: null };
    });
    await awaitSubjects(work.manager, store.id, [...awaited]);
    // Salla can be asked for a shipment by its id, and not by its waybill.
    const ids = [...awaited]
      .flatMap((subject) => /^id:(.*)/.exec(subject)?.[1] ?? [])
      .filter((id) => !isOwn(id));
    await askForReads(
      work.manager,
      store.id,
      ids.map((id) => ({ kind: 'shipment', id })),
    );
    return receipts;
  }
}
