import { Inject, Injectable } from '@nestjs/common';
import { labelEvents, type ShipmentCommand } from '@sanad/contracts';
import { Jobs } from '@sanad/jobs';
import { type Lease, Leases } from '@sanad/leases';
import {
  type Cause,
  firstCause,
  type Message,
  Outbox,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { RemoteWrites } from '@sanad/remote-write';
import { SallaApi, type SallaFailure, type SallaLabel } from '@sanad/salla';
import { Sealer } from '@sanad/secrets';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { isDeepStrictEqual } from 'node:util';
import { DataSource } from 'typeorm';
import { Custody } from '../custody/custody';
import { NO_TOKEN, orFailure, PAUSED } from '../custody/salla/waits';
import { SHIPMENTS_SETTINGS, type ShipmentsSettings } from '../shipments-settings';
import { StoreCopies } from '../stores/store-copies';
import { canCall, lockStore, type StoreCopy } from '../stores/store-copy.store';
import type { About, LabelContext } from './label-context';
import type { LabelSnapshot } from './label-rules';
import { type LabelEvidence, type LabelIntent, LabelWrite } from './label-write';
import { type Contact, FATES, type Parcel, takeCommand } from './parcel';
import {
  adoptOnceShipped,
  findingsOf,
  isSpare,
  labelOf,
  ownFieldsOf,
  shipmentCarrying,
} from './parcel-state';
import { type OpenOrder, openOrders, readShipments, saveParcels, wakeWrites } from './parcels.store';
import { readCommand } from './read-command';
import { type VoidEvidence, type VoidIntent, VoidWrite } from './void-write';
import { newOffers } from './warehouse-observations';

const NO_CONTACT: Contact = { receiver: null, ship_to: null, coordinates: null };

/** The one way to change a store's parcels: say what is new, and all that follows is worked out again. */
@Injectable()
export class Parcels implements LabelContext {
  readonly readBackMs: number;
  readonly requests: RemoteWrites<LabelIntent, LabelEvidence>;
  private readonly voids: RemoteWrites<VoidIntent, VoidEvidence>;

  constructor(
    private readonly custody: Custody,
    private readonly sealer: Sealer,
    private readonly services: ServiceClient,
    private readonly copies: StoreCopies,
    database: DataSource,
    outbox: Outbox,
    leases: Leases,
    @Inject(SHIPMENTS_SETTINGS) settings: ShipmentsSettings,
    jobs: Jobs,
  ) {
    const parts = { database, outbox, leases, services, jobs };
    this.readBackMs = settings.readBackMs;
    this.requests = new RemoteWrites(new LabelWrite(this, database), parts);
    this.voids = new RemoteWrites(new VoidWrite(this), parts);
  }

  async handleCommands(
    work: UnitOfWork,
    store: StoreCopy,
    messages: Message<ShipmentCommand>[],
  ): Promise<void> {
    const orders = await openOrders(
      work.manager,
      store.id,
      messages.map(({ body }) => body.order_id),
    );
    const causes = new Map<OpenOrder, Cause>();
    for (const { body, cause } of messages) {
      const fate = FATES.get(body.type);
      if (!fate) continue;
      const { packed, contact } = readCommand(body, fate);
      const order = orders.get(body.order_id) as OpenOrder;
      order.isDue = true;
      causes.set(order, cause);
      let parcel = order.parcels.find(({ id }) => id === packed.id);
      if (!parcel) {
        const blank = { request: null, claims: [], observed: [], label: null, version: 0 };
        parcel = { id: packed.id, order_id: order.id, packed, fate: 'ready', ...blank };
        order.parcels.push(parcel);
      }
      if (!takeCommand(parcel, fate, packed, order.shipments)) continue;
      parcel.request = { state: 'open', detail: null };
      order.sealed.set(
        parcel.id,
        this.sealer.seal(Buffer.from(JSON.stringify(contact)), `${store.id} ${parcel.id}`),
      );
      await ask(this.requests, work, store, order, { parcel_id: parcel.id, try: packed.try }, cause);
    }
    await this.settle(work, store, causes);
  }

  /** For the orders whose shipments Salla has changed. */
  async catchUp(work: UnitOfWork, store: StoreCopy, orderIds: string[]): Promise<void> {
    const orders = await openOrders(work.manager, store.id, orderIds);
    await this.settle(work, store, new Map([...orders.values()].map((order) => [order, firstCause()])));
  }

  /** The pause is asked of its owner, as a copy may be behind. */
  async whyNotNow(storeId: string): Promise<string | null> {
    const { store } = await this.copies.fetch(storeId);
    if (store.writes_paused) return PAUSED;
    return canCall(store) ? null : NO_TOKEN;
  }

  read({ store_id, subject }: About, { signal }: Lease): Promise<SallaLabel[] | SallaFailure> {
    const salla = new SallaApi(sallaSender(this.services, 'shipments', store_id), 'live', { signal });
    return orFailure(salla.labelsOf(subject));
  }

  async amend<T>(
    work: UnitOfWork,
    { store_id, subject, intent, because }: About,
    labels: SallaLabel[],
    change: (snapshot: LabelSnapshot, store: StoreCopy) => T | Promise<T>,
  ): Promise<T> {
    const store = await lockStore(work.manager, store_id);
    await this.custody.takeReads(
      work,
      store,
      labels.map(({ sighting }) => ({ sighting, shows: {} })),
      because,
    );
    const order = (await openOrders(work.manager, store_id, [subject])).get(subject) as OpenOrder;
    const parcel = order.parcels.find(({ id }) => id === intent.parcel_id) as Parcel;
    const sealed = order.sealed.get(parcel.id);
    const contact = sealed
      ? (JSON.parse(this.sealer.open(sealed, `${store_id} ${parcel.id}`).toString()) as Contact)
      : NO_CONTACT;
    const result = await change({ parcel, contact, order, labels }, store);
    await this.settle(work, store, new Map([[order, because]]));
    return result;
  }

  private async settle(work: UnitOfWork, store: StoreCopy, causes: Map<OpenOrder, Cause>): Promise<void> {
    if (causes.size === 0) return;
    const orders = [...causes.keys()];
    await this.updateCustody(work, store, causes);
    for (const [order, cause] of causes)
      for (const parcel of order.parcels) {
        for (const claim of parcel.claims.filter((claim) => !claim.voiding && isSpare(claim, order))) {
          claim.voiding = { is_open: true, trouble: null };
          await ask(
            this.voids,
            work,
            store,
            order,
            { parcel_id: parcel.id, shipment_id: claim.shipment_id },
            cause,
          );
        }
        const label = labelOf(parcel, order.shipments);
        if (isDeepStrictEqual(label, parcel.label)) continue;
        parcel.label = label;
        const about = { store_id: store.id, order_id: order.id, label_version: ++parcel.version };
        work.publish(labelEvents, { type: 'label.changed', ...about, label }, cause);
      }
    await saveParcels(work.manager, store.id, orders);
    const updates = orders.flatMap((order) => order.parcels.flatMap((parcel) => findingsOf(parcel, order)));
    await reviseFindings(work, store.id, updates, [...causes.values()][0] ?? firstCause());
    await wakeWrites(
      work.manager,
      store.id,
      orders.flatMap(({ id, isDue }) => (isDue ? id : [])),
    );
  }

  /** Gives each parcel that goes without Salla its shipment, and each shipment the warehouse's report. */
  private async updateCustody(
    work: UnitOfWork,
    store: StoreCopy,
    causes: Map<OpenOrder, Cause>,
  ): Promise<void> {
    const revision = this.custody.revise(work, store);
    const offers = [...causes].flatMap(([order, cause]) =>
      order.parcels.flatMap((parcel) => {
        adoptOnceShipped(parcel, order);
        const fields = ownFieldsOf(parcel, order.shipments);
        if (fields) revision.own(parcel.id, fields, cause);
        const shipmentId = fields ? parcel.id : shipmentCarrying(parcel, order.shipments)?.id;
        return shipmentId ? newOffers(parcel, shipmentId, new Date().toISOString(), cause) : [];
      }),
    );
    const revised = await revision.save();
    if (offers.length > 0) await this.custody.observe(work, store, offers);
    if (revised.length + offers.length > 0) await readShipments(work.manager, store.id, [...causes.keys()]);
  }
}

async function ask<Intent, Evidence>(
  writes: RemoteWrites<Intent, Evidence>,
  work: UnitOfWork,
  store: StoreCopy,
  order: OpenOrder,
  intent: Intent,
  because: Cause,
): Promise<void> {
  await writes.record(work, {
    store_id: store.id,
    subject: order.id,
    intent,
    requested_by: 'orders',
    because,
    bulk: false,
  });
  work.afterCommit(() => writes.wake());
}
