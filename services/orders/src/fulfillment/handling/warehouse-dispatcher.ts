import { backfillCommands, salesChannelOf, shipmentCommands, warehouseCommands } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { recordWrite } from '@sanad/remote-write';
import { pendingCommandOf, stateOf, unlabelledIn } from '../../order/fulfillment';
import { keyOf, type OrderRef } from '../../order/orders.store';
import type { PeerActivity } from '../../order/peers.store';
import type { WarehouseQueues } from './dispatch';
import { toReallocate } from './fulfillment-groups';
import { FULFILLMENT_POLICY, type FulfillmentPolicy } from './fulfillment-policy';
import {
  FULFILLMENT_COLUMNS,
  RETURN_COLUMNS,
  saveIndexRows,
  warehousePeer,
  type WarehouseQueue,
  warehouseQueuesOf,
} from './fulfillments.store';
import { SALLA_CHANGE, type SallaChange } from './messages';
import type { OrderContext } from './order-context';
import type { FulfillmentPlan } from './plan-fulfillment';
import { returnStateOf } from './returns';

/** Packing goes on without a carrier only while the parcels can be stored. */
export const isDegraded = (queue: WarehouseQueue, { max_unlabelled }: FulfillmentPolicy): boolean =>
  queue.isSilent || queue.unlabelled >= max_unlabelled;

class StoreQueues implements WarehouseQueues {
  constructor(
    readonly policy: FulfillmentPolicy,
    private readonly queues: WarehouseQueue[],
  ) {}

  isFull(location: string): boolean {
    return this.at(location).waiting >= this.policy.max_waiting;
  }

  admit(location: string): boolean {
    const queue = this.at(location);
    const isOpen = queue.queued === 0 && !isDegraded(queue, this.policy);
    queue.waiting++;
    queue.queued += Number(!isOpen);
    return isOpen;
  }

  private at(location: string): WarehouseQueue {
    const known = this.queues.find((queue) => queue.location === location);
    const queue = known ?? { location, waiting: 0, queued: 0, unlabelled: 0, isSilent: false };
    if (!known) this.queues.push(queue);
    return queue;
  }
}

/** The warehouse side of one transaction: it loads each store's backlogs, and sends and saves what `planFulfillment` decides. */
export class WarehouseDispatcher {
  private readonly stores = new Map<string, StoreQueues>();
  private readonly handled = new Map<string, [OrderRef, OrderContext]>();
  private readonly changes: [OrderRef, SallaChange, Cause][] = [];

  constructor(
    private readonly work: UnitOfWork,
    private readonly peerActivity: PeerActivity,
  ) {}

  async load(storeIds: string[]): Promise<void> {
    const { manager, now } = this.work;
    for (const id of storeIds) {
      if (this.stores.has(id)) continue;
      const policy = await FULFILLMENT_POLICY.read(manager, id);
      this.stores.set(id, new StoreQueues(policy, await warehouseQueuesOf(manager, id, policy, now)));
    }
  }

  /** Undefined unless the store has been loaded. */
  of(storeId: string): StoreQueues | undefined {
    return this.stores.get(storeId);
  }

  contextOf(ref: OrderRef): OrderContext | undefined {
    return this.handled.get(keyOf(ref))?.[1];
  }

  send({ store_id, order_id }: OrderRef, { context, messages }: FulfillmentPlan, cause: Cause): void {
    const ref = { store_id, order_id };
    this.handled.set(keyOf(ref), [ref, context]);
    for (const command of messages.warehouse) {
      this.work.publish(warehouseCommands, { ...ref, ...command }, cause);
      if (command.type !== 'fulfillment.label')
        this.peerActivity.note(store_id, warehousePeer(command.location), 'asked');
    }
    for (const command of messages.shipments)
      this.work.publish(shipmentCommands, { ...ref, ...command }, cause);
    if (messages.locate)
      this.work.publish(
        backfillCommands,
        { type: 'order.locate', ...ref, reason: 'needed', placed_at: context.order.placed_at },
        cause,
      );
    for (const change of messages.salla) this.changes.push([ref, change, cause]);
  }

  async save(): Promise<void> {
    const handled = [...this.handled.values()];
    const fulfillments = handled.flatMap(([ref, context]) => {
      const short = toReallocate(context)?.group.fulfillments[0];
      return context.handling.fulfillments.map((fulfillment) => ({
        ...{ id: fulfillment.id, ...ref, state: stateOf(fulfillment), location: fulfillment.location },
        is_reship: fulfillment.reship_id !== null,
        offered: pendingCommandOf(fulfillment) !== null,
        unlabelled: unlabelledIn(fulfillment, salesChannelOf(context.order).issuesLabels).length,
        wants_reallocation: fulfillment === short,
      }));
    });
    await saveIndexRows(this.work.manager, 'fulfillments', FULFILLMENT_COLUMNS, fulfillments);
    const returns = handled.flatMap(([ref, { handling }]) =>
      handling.returns.map((orderReturn) => ({
        id: orderReturn.id,
        ...ref,
        location: orderReturn.location,
        state: returnStateOf(orderReturn),
      })),
    );
    await saveIndexRows(this.work.manager, 'returns', RETURN_COLUMNS, returns);
    for (const [{ store_id, order_id: subject }, intent, because] of this.changes)
      await recordWrite(this.work, SALLA_CHANGE, {
        ...{ store_id, subject, intent, because, requested_by: 'orders' },
        bulk: 'stage' in intent,
      });
  }
}
