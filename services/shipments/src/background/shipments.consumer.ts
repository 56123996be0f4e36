import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import {
  type ParcelSignal,
  parcelSignals,
  type ShipmentCommand,
  shipmentCommands,
  type StoreEvent,
  storeEvents,
} from '@sanad/contracts';
import { byStore, Consumes, type Message, UnitOfWork } from '@sanad/messaging';
import { CarrierCalls } from '../carriers/carrier-calls';
import { Custody } from '../custody/custody';
import { eraseOrders } from '../custody/erased-orders.store';
import { askForReads } from '../custody/salla/read-queue.store';
import { Parcels } from '../labels/parcels';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copy.store';

@Controller()
export class ShipmentsConsumer {
  constructor(
    private readonly custody: Custody,
    private readonly calls: CarrierCalls,
    private readonly parcels: Parcels,
    private readonly copies: StoreCopies,
  ) {}

  /** Arrival order decides nothing, so a signal never waits behind a dead letter. */
  @Consumes(parcelSignals, { ordered: false })
  async applySignals(@Payload() messages: Message<ParcelSignal>[], @Ctx() work: UnitOfWork): Promise<void> {
    for (const [storeId, signals] of byStore(messages)) {
      const store = await lockStore(work.manager, storeId);
      const revision = this.custody.revise(work, store);
      for (const { body, cause } of signals)
        for (const observation of body.sightings) revision.see(observation, cause);
      await revision.save();
      const changed = signals.flatMap(
        ({ body: { type, order_id } }) => (type === 'shipments.changed' && order_id) || [],
      );
      await askForReads(
        work.manager,
        storeId,
        changed.map((id) => ({ kind: 'order', id })),
      );
      await this.calls.applyCall(
        work,
        store,
        signals.flatMap(({ body: { call }, cause }) => (call ? { call, cause } : [])),
      );
    }
  }

  /** Each has the whole parcel, so none waits behind a dead letter. */
  @Consumes(shipmentCommands, { ordered: false })
  async handleCommands(
    @Payload() messages: Message<ShipmentCommand>[],
    @Ctx() work: UnitOfWork,
  ): Promise<void> {
    for (const [storeId, commands] of byStore(messages)) {
      await this.parcels.handleCommands(work, await lockStore(work.manager, storeId), commands);
      const erased = commands.flatMap(({ body }) => (body.type === 'payloads.erase' ? body.order_id : []));
      await eraseOrders(work.manager, storeId, erased);
    }
  }

  @Consumes(storeEvents, { ordered: false })
  async copy(@Payload() messages: Message<StoreEvent>[], @Ctx() work: UnitOfWork): Promise<void> {
    // In the order of their stores, in which locks are always taken.
    await this.copies.applyEvents(
      work,
      byStore(messages).flatMap(([, events]) => events),
    );
  }
}
