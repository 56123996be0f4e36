import { Injectable } from '@nestjs/common';
import {
  addRecentWrite,
  type Complete,
  orThrow,
  Problem,
  SharedTransactions,
  type WriteRequest,
} from '@sanad/http';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { isSallaItem } from '@sanad/salla';
import { forEachInSlices } from '@sanad/workers';
import { v7 as uuidv7 } from 'uuid';
import { OrderBatch } from '../../lifecycle/order-batch';
import { changedByRequest } from '../../lifecycle/order-recomputer';
import { StoreCopies } from '../../lifecycle/store-copies';
import { type OrderView, viewOf } from '../../order/order-view';
import type { Contact } from '../../order/order.entity';
import type { OrderRef } from '../../order/orders.store';
import { chooseLocations } from '../../routing/choose-locations';
import { newPlacement, prepaymentOf } from './new-placement';
import { stop } from './placement';
import { type PlaceOrder, requestedContact, requestedTimes } from './placement-requests';
import { type PlacementBatch, Placements } from './placements';
import { countWaiting, lockIntake, ordersReferencedBy, type Waiting, waitsOn } from './placements.store';
import { priceOrder } from './price-order';
import { type PlacedOrder, repeatAmong, reservedDigestOf } from './repeated-order';

/** Refusals that a stale copy of the store can cause. The copy is refreshed, and the order is tried once more. */
const MAY_BE_STALE = ['not_found', 'stock_owned_by_salla', 'no_location'];

interface PlacementRequest {
  ref: OrderRef;
  asked: PlaceOrder;
  request: WriteRequest;
  complete: Complete;
}

/** Accepts orders from other channels, up to the store's cap. A store's concurrent requests share one transaction. */
@Injectable()
export class Intake {
  private readonly turns = new SharedTransactions<PlacementRequest, OrderView & Contact>((storeId, jobs) =>
    this.outbox.transaction((work) => this.admit(work, storeId, jobs)),
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly placements: Placements,
    private readonly copies: StoreCopies,
  ) {}

  async place(
    store_id: string,
    asked: PlaceOrder,
    request: WriteRequest,
    complete: Complete,
  ): Promise<OrderView & Contact> {
    const job = { ref: { store_id, order_id: uuidv7() }, asked, request, complete };
    try {
      return await this.turns.take(store_id, job);
    } catch (error) {
      if (!(error instanceof Problem && MAY_BE_STALE.includes(error.code))) throw error;
    }
    await this.copies.refresh(store_id);
    return this.turns.take(store_id, job);
  }

  private async admit(
    work: UnitOfWork,
    storeId: string,
    jobs: PlacementRequest[],
  ): Promise<Map<PlacementRequest, object>> {
    const refs = jobs.map(({ ref }) => ref);
    const batch = await OrderBatch.open(work, refs);
    await lockIntake(work.manager, storeId);
    const waiting = await countWaiting(work.manager, storeId);
    const mayBeRepeats = jobs.flatMap(({ asked, request }) => (request.mayBeRepeat ? asked : []));
    const earlier = await ordersReferencedBy(work.manager, storeId, mayBeRepeats);
    const answers = new Map<PlacementRequest, (OrderView & Contact) | Problem>();
    await this.placements.advance(batch, refs, (placements) =>
      forEachInSlices(jobs, (job) => {
        try {
          const placed = this.findRepeat(work, job, earlier) ?? this.start(placements, job, waiting);
          earlier.push(placed);
          answers.set(job, { ...placed.order, ...placed.contact });
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          answers.set(job, error);
        }
      }),
    );
    for (const [{ asked, request, complete }, answer] of answers) {
      if (answer instanceof Problem) continue;
      await complete(work, answer);
      const digest = request.mayBeRepeat ? reservedDigestOf(asked) : undefined;
      if (digest) await addRecentWrite(work.manager, storeId, digest, answer.id);
    }
    return answers;
  }

  private findRepeat(
    work: UnitOfWork,
    { asked, request }: PlacementRequest,
    earlier: PlacedOrder[],
  ): PlacedOrder | undefined {
    const repeated = request.mayBeRepeat ? orThrow(repeatAmong(earlier, asked)) : undefined;
    if (repeated) work.afterCommit(() => request.markReplayed());
    return repeated;
  }

  /** A refusal is thrown before anything has changed. */
  private start(
    placements: PlacementBatch,
    { ref, asked, request }: PlacementRequest,
    waiting: Waiting,
  ): PlacedOrder {
    const { batch } = placements;
    const { now } = batch.work;
    const [store, policy] = [batch.storeOf(ref), placements.policyOf(ref.store_id)];
    if (!store) throw Problem.of('store_not_found', { store: ref.store_id });
    const { placedAt, paidAt } = requestedTimes(asked, now);
    const terms = orThrow(priceOrder(ref.order_id, asked, policy.tax_percent, placedAt));
    const placement = orThrow(newPlacement(ref.order_id, asked, policy, now));
    const prepayment = prepaymentOf(asked, terms, paidAt);
    if (store.stock_owner !== 'ledger' && asked.lines.some(({ item }) => isSallaItem(item)))
      throw Problem.of('placement_needs_ledger_stock');
    if (chooseLocations(store.locations, policy, { method: asked.payment.method, city: null }).length === 0)
      throw Problem.of('placement_has_no_location', { method: asked.payment.method });

    // An order that needs no provider is not kept out by those that wait for one.
    const ahead = waiting.inventory + (placement.payment.provider === null ? 0 : waiting.provider);
    if (ahead >= policy.max_waiting) {
      if (policy.past_cap === 'refuse') {
        batch.work.afterCommit(() => this.placements.metrics.refused.add(1, { store: ref.store_id }));
        throw Problem.of(
          'placement_backlog_full',
          { waiting: ahead },
          { retryAfterSeconds: policy.silence_seconds },
        );
      }
      stop(
        placement,
        'on_hold',
        'backlog_full',
        `${ahead} orders are waiting for stock or payment, which is the store's cap`,
      );
    }
    const contact = requestedContact(asked);
    const placing = changedByRequest({ store: ref.store_id, id: ref.order_id }, 'order.placed', {
      actor: asked.actor,
      cause: request.cause,
    });
    if (prepayment) batch.journal(ref).post(prepayment);
    placements.run(placing, placement, { terms, contact });
    const peer = waitsOn(placement);
    if (peer) waiting[peer]++;
    const order = viewOf({ ...batch.getOrFail(ref), updated_at: new Date(now) });
    return { order, contact, request_digest: placement.request_digest };
  }
}
