import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { Services } from '@sanad/http';
import { type Job, Jobs, orderTask } from '@sanad/jobs';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { isDeepStrictEqual } from 'node:util';
import { DataSource } from 'typeorm';
import { goodsOf } from './core/handling/dispatch';
import { unsuppliedBy } from './core/handling/fulfillment';
import type { Case, Share } from './core/handling/handling';
import {
  fulfillmentsAt,
  type Lot,
  markShortfalls,
  moved,
  sharesOf,
  toReallocate,
} from './core/handling/lots';
import { readStanding } from './core/handling/read-case';
import { any } from './core/handling/units';
import { OrderBook } from './core/order-book';
import { Orders } from './core/orders';
import type { OrderRef } from './core/orders.store';
import { byPolicy } from './core/testimony';
import { chooseLocations } from './placement/choose-locations';
import { PLACEMENT_POLICY } from './placement/placement-policy';
import { moveOf } from './relocation/clear-source';
import { Relocations } from './relocation/relocations';
import { survey, wantedOf } from './relocation/survey';
import { Witnesses } from './relocation/witnesses';

/** Only Salla can move these units, by a relocation. Sanad allocates a reship and another channel's order itself. */
const isSallas = ({ order }: Case, lot: Lot): boolean => order.channel === null && !lot.reship;

/** Finds another location for the units of a short pick. Where there is none, the order goes on hold. */
@Injectable()
export class Reallocator implements OnModuleDestroy {
  private readonly job: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: Orders,
    private readonly relocations: Relocations,
    private readonly witnesses: Witnesses,
    private readonly services: Services,
    jobs: Jobs,
  ) {
    this.job = jobs.start('reallocation', () => this.step(), {
      pollMs: 1_000,
      activity: activityOf(database),
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.job.stop();
  }

  private async step(): Promise<boolean> {
    const [ref] = await this.database.query<OrderRef[]>(
      `SELECT store_id, order_id FROM fulfillments
       WHERE wants_reallocation AND ${this.job.notWaiting('store_id', `'order:' || order_id`)} ORDER BY random() LIMIT 1`,
    );
    if (!ref) return false;
    await this.job.run(orderTask(ref), () => this.findDestination(ref));
    return true;
  }

  private async findDestination(ref: OrderRef): Promise<void> {
    const { its, version } = await readStanding(this.database, ref);
    const { lot, share } = toReallocate(its) ?? {};
    let destination: string | undefined;
    if (lot && share) {
      const able = await (isSallas(its, lot)
        ? this.branchesFor(ref, its, version, share)
        : this.fillersOf(ref, its, share));
      destination = able.find(
        (location) => !fulfillmentsAt(lot.fulfillments, location).map(unsuppliedBy).some(any),
      );
    }
    await this.outbox.transaction((work) => this.reallocate(work, ref, share, destination));
  }

  private async branchesFor(
    { store_id }: OrderRef,
    its: Case,
    version: number,
    share: Share,
  ): Promise<string[]> {
    const row = { id: its.order.id, version, snapshot: its.order, contact: its.contact };
    const { manager } = this.database;
    const { branches, cover } = await survey(manager, this.witnesses, store_id, its.store.locations ?? [], [
      row,
    ]);
    const wanted = wantedOf(row, share.location, cover);
    if (typeof wanted === 'string') return [];
    const ranked = branches.rank({ ...wanted, units: share.units });
    return ranked
      .filter(({ eligible, covers, needed }) => eligible && covers === needed)
      .map(({ branch }) => branch);
  }

  private async fillersOf(
    { store_id, order_id }: OrderRef,
    { order, contact, store }: Case,
    share: Share,
  ): Promise<string[]> {
    const { locations } = await this.services.ask<{ locations: string[] }>(
      'inventory',
      `/internal/stores/${store_id}/orders/${order_id}/fillers`,
      {
        lines: goodsOf(order, share.units).map(({ id, item, quantity }) => ({
          id,
          item: item ?? undefined,
          quantity,
        })),
      },
    );
    const wanted = { method: order.payment_method ?? '', city: contact.shipping_address?.city ?? null };
    const policy = await PLACEMENT_POLICY.read(this.database.manager, store_id);
    return chooseLocations(store.locations, policy, wanted).filter((id) => locations.includes(id));
  }

  /** The order may have changed while inventory was asked, and is then looked at afresh. */
  private async reallocate(
    work: UnitOfWork,
    ref: OrderRef,
    sought: Share | undefined,
    destination?: string,
  ): Promise<void> {
    const book = await OrderBook.open(work, [ref]);
    const its = await book.handle(ref);
    const { lot, share } = toReallocate(its) ?? {};
    const by = { actor: 'orders', cause: firstCause() };
    if (lot && share && isDeepStrictEqual(share, sought)) {
      markShortfalls(fulfillmentsAt(lot.fulfillments, share.location), 'tried');
      if (destination && lot.reship) lot.reship.shares = moved(lot.reship.shares, share, destination);
      else if (destination && !isSallas(its, lot))
        allocate(book, ref, moved(sharesOf(its), share, destination));
      else if (destination) {
        const move = { source: share.location, destination, items: share.units, reason: 'A short pick' };
        its.handling.moves.push(
          moveOf((await this.relocations.request(work, { ...ref, ...move }, by)).command),
        );
      }
    }
    const testimony = byPolicy('fulfillment.reallocated', by.cause);
    await this.orders.restate(book, [{ ...ref, testimony }]);
  }
}

function allocate(book: OrderBook, ref: OrderRef, [first, ...others]: Share[]): void {
  const { now } = book.work;
  const home = first?.location ?? '';
  const away = others.flatMap(({ location: branch_id, units }) =>
    units.map(({ id: line_id, quantity }) => ({ line_id, branch_id, quantity })),
  );
  book.allocate(ref, { home, away, origin: home, moved_at: now, known_at: now });
}
