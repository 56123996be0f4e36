import { Injectable } from '@nestjs/common';
import { salesChannelOf } from '@sanad/contracts';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { Refusal } from '@sanad/refusals';
import { ServiceClient } from '@sanad/service-clients';
import { isDeepStrictEqual } from 'node:util';
import { DataSource } from 'typeorm';
import { goodsOf } from '../fulfillment/handling/dispatch';
import {
  type FulfillmentGroup,
  fulfillmentsAt,
  markShortfalls,
  moved,
  sharesOf,
  toReallocate,
} from '../fulfillment/handling/fulfillment-groups';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { readCurrentOrder } from '../lifecycle/current-order.store';
import { OrderBatch } from '../lifecycle/order-batch';
import { OrderRecomputer } from '../lifecycle/order-recomputer';
import { automaticChange } from '../order/audit-context';
import { unsuppliedBy } from '../order/fulfillment';
import type { LocationUnits } from '../order/handling';
import type { OrderRef } from '../order/orders.store';
import { hasUnits } from '../order/units';
import { chooseLocations } from '../routing/choose-locations';
import { PLACEMENT_POLICY } from '../routing/placement-policy';
import { toPendingMove } from './clear-source';
import { nextShortPick } from './orders-to-move.store';
import { unitsToMove } from './plan-moves';
import { RelocationSources } from './relocation-sources';
import { Relocations } from './relocations';

/** Salla must move these units. Sanad itself reallocates reships, and orders whose channel allocates no stock. */
const needsRelocation = ({ order }: OrderContext, group: FulfillmentGroup): boolean =>
  salesChannelOf(order).allocatesStock && !group.reship;

/** Finds another location for the units of a short pick. Where there is none, the order goes on hold. */
@Injectable()
export class Reallocator {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly relocations: Relocations,
    private readonly sources: RelocationSources,
    private readonly services: ServiceClient,
    jobs: Jobs,
  ) {
    this.job = jobs.start('reallocation', () => this.step(), {
      pollMs: 1_000,
      activity: activityOf(database),
    });
  }

  private async step(): Promise<boolean> {
    const [ref] = await nextShortPick(this.database.manager, this.job);
    if (!ref) return false;
    await this.job.run(orderTask(ref), () => this.findDestination(ref));
    return true;
  }

  private async findDestination(ref: OrderRef): Promise<void> {
    const { context } = await readCurrentOrder(this.database, ref);
    const { group: group, share } = toReallocate(context) ?? {};
    let destination: string | undefined;
    if (group && share) {
      const able = await (needsRelocation(context, group)
        ? this.sallaBranchesFor(ref, context, share)
        : this.locationsFor(ref, context, share));
      destination = able.find(
        (location) => !fulfillmentsAt(group.fulfillments, location).map(unsuppliedBy).some(hasUnits),
      );
    }
    await this.outbox.transaction((work) => this.reallocate(work, ref, share, destination));
  }

  private async sallaBranchesFor(
    { store_id }: OrderRef,
    { order, contact, store }: OrderContext,
    share: LocationUnits,
  ): Promise<string[]> {
    const planner = await this.sources.planner(store_id, store.locations ?? [], [order.id]);
    const wanted = unitsToMove({ id: order.id, snapshot: order, contact }, share.location, planner.coverage);
    if (wanted instanceof Refusal) return [];
    const ranked = planner.rank({ ...wanted, units: share.units });
    return ranked
      .filter(({ eligible, covers, needed }) => eligible && covers === needed)
      .map(({ branch }) => branch);
  }

  private async locationsFor(
    { store_id, order_id }: OrderRef,
    { order, contact, store }: OrderContext,
    share: LocationUnits,
  ): Promise<string[]> {
    const lines = goodsOf(order, share.units).map(({ id, item, quantity }) => ({
      id,
      item: item ?? undefined,
      quantity,
    }));
    const route = 'POST /internal/stores/{store}/orders/{id}/fillers';
    const { locations } = await this.services.request('inventory', route, {
      store: store_id,
      id: order_id,
      body: { lines },
    });
    const wanted = { method: order.payment_method ?? '', city: contact.shipping_address?.city ?? null };
    const policy = await PLACEMENT_POLICY.read(this.database.manager, store_id);
    return chooseLocations(store.locations, policy, wanted).filter((id) => locations.includes(id));
  }

  /** The order may have changed while inventory was asked, and is then left for the next run. */
  private async reallocate(
    work: UnitOfWork,
    ref: OrderRef,
    sought: LocationUnits | undefined,
    destination?: string,
  ): Promise<void> {
    const batch = await OrderBatch.open(work, [ref]);
    const context = await batch.contextForUpdate(ref);
    const { group: group, share } = toReallocate(context) ?? {};
    const by = { actor: 'orders', cause: firstCause() };
    if (group && share && isDeepStrictEqual(share, sought)) {
      markShortfalls(fulfillmentsAt(group.fulfillments, share.location), 'tried');
      if (destination && group.reship) group.reship.shares = moved(group.reship.shares, share, destination);
      else if (destination && !needsRelocation(context, group))
        allocate(batch, ref, moved(sharesOf(context), share, destination));
      else if (destination) {
        const move = { source: share.location, destination, items: share.units, reason: 'A short pick' };
        context.handling.moves.push(
          toPendingMove((await this.relocations.request(work, { ...ref, ...move }, by)).write),
        );
      }
    }
    const audit = automaticChange('fulfillment.reallocated', by.cause);
    await this.orders.recompute(batch, [{ ...ref, audit }]);
  }
}

function allocate(batch: OrderBatch, ref: OrderRef, [first, ...others]: LocationUnits[]): void {
  const { now } = batch.work;
  const home = first?.location ?? '';
  const away = others.flatMap(({ location: branch_id, units }) =>
    units.map(({ id: line_id, quantity }) => ({ line_id, branch_id, quantity })),
  );
  batch.allocate(ref, { home, away, origin: home, moved_at: now, known_at: now });
}
