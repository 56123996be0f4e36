import { Injectable } from '@nestjs/common';
import {
  addRecentWrite,
  type Complete,
  Problem,
  SharedTransactions,
  type Versioned,
  type WriteRequest,
} from '@sanad/http';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import { isSallaItem } from '@sanad/salla';
import { v7 as uuidv7 } from 'uuid';
import { OrderBatch } from '../../lifecycle/order-batch';
import { changedByRequest } from '../../lifecycle/order-recomputer';
import { StoreCopies } from '../../lifecycle/store-copies';
import { type OrderView, viewOf } from '../../order/order-view';
import type { Contact } from '../../order/order.entity';
import type { OrderRef } from '../../order/orders.store';
import { toAddress } from '../../order/request-fields';
import { isPaidByHand } from '../../payments/journal/amounts';
import { chooseLocations } from '../../routing/choose-locations';
import type { PlacementPolicy } from '../../routing/placement-policy';
import { NEWEST_WORKFLOW, type Placement, stop } from './placement';
import type { PlaceOrder } from './placement-requests';
import { type PlacementBatch, Placements } from './placements';
import { countWaiting, ordersReferencedBy, type Waiting, waitsOn } from './placements.store';
import { prepaymentOf } from './prepayment';
import { priceOrder } from './price-order';
import { type PlacedOrder, repeatAmong, requestDigestOf, reservedDigestOf } from './repeated-order';

/** The refusals that a store, a stock owner or a location from a moment ago would have spared. */
const MAY_BE_STALE = ['not_found', 'stock_owned_by_salla', 'no_location'];

interface Job {
  ref: OrderRef;
  asked: PlaceOrder;
  request: WriteRequest;
  complete: Complete;
}

function contactOf({ customer, shipping_address }: PlaceOrder): Contact {
  const { name = null, phone = null, email = null } = customer ?? {};
  return {
    customer: { name, phone, email },
    receiver: null,
    shipping_address: shipping_address ? toAddress(shipping_address) : null,
  };
}

function begin(
  order_id: string,
  { payment, reservation_id }: PlaceOrder,
  policy: Versioned<PlacementPolicy>,
  now: string,
): Placement {
  const { capture_on, hold_seconds, max_age_seconds, transfer_seconds, retry_seconds, past_cap } = policy;
  const { method, provider = policy.provider, token = null, paid } = payment;
  if (paid && method === 'cod')
    throw Problem.invalidField(
      'payment.paid',
      'is not for cash on delivery. Give the method that it was paid by',
    );
  const needsNoProvider = isPaidByHand(method) || paid !== undefined;
  if (needsNoProvider && (payment.provider ?? token) !== null)
    throw Problem.invalidField(
      'payment',
      `takes no provider or token ${paid ? 'when it is paid already' : `with the method ${method}`}`,
    );
  const sequence = reservation_id ? 'from_hold' : policy.sequence;
  return {
    order_id,
    workflow: NEWEST_WORKFLOW,
    policy_version: policy.version,
    rules: { sequence, capture_on, hold_seconds, max_age_seconds, transfer_seconds, retry_seconds, past_cap },
    payment: { method, provider: needsNoProvider ? null : provider, token },
    hold_id: reservation_id ?? null,
    ...{ phase: 'placing', stop: null, since: now, earlier_operations: 0, stock: null, steps: [] },
    ...{ waiting: [], queued_for: null, due_at: null },
  };
}

/** Takes in orders from other channels, up to the store's cap. */
@Injectable()
export class Intake {
  private readonly turns = new SharedTransactions<Job, OrderView & Contact>((storeId, jobs) =>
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

  private async admit(work: UnitOfWork, storeId: string, jobs: Job[]): Promise<Map<Job, object>> {
    const refs = jobs.map(({ ref }) => ref);
    const batch = await OrderBatch.open(work, refs);
    // One count at a time across instances, or together they could pass the cap.
    await work.manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('sanad.intake ' || $1, 0))`, [
      storeId,
    ]);
    const waiting = await countWaiting(work.manager, storeId);
    const mayBeRepeats = jobs.flatMap(({ asked, request }) => (request.mayBeRepeat ? asked : []));
    const earlier = await ordersReferencedBy(work.manager, storeId, mayBeRepeats);
    const answers = new Map<Job, (OrderView & Contact) | Problem>();
    await this.placements.advance(batch, refs, (round) => {
      for (const job of jobs) {
        try {
          const placed = this.repeatedBy(work, job, earlier) ?? this.start(round, job, waiting);
          earlier.push(placed);
          answers.set(job, { ...placed.order, ...placed.contact });
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
          answers.set(job, error);
        }
      }
    });
    for (const [{ asked, request, complete }, answer] of answers) {
      if (answer instanceof Problem) continue;
      await complete(work, answer);
      const digest = request.mayBeRepeat ? reservedDigestOf(asked) : undefined;
      if (digest) await addRecentWrite(work.manager, storeId, digest, answer.id);
    }
    return answers;
  }

  private repeatedBy(
    work: UnitOfWork,
    { asked, request }: Job,
    earlier: PlacedOrder[],
  ): PlacedOrder | undefined {
    const repeated = request.mayBeRepeat ? repeatAmong(earlier, asked, contactOf(asked)) : undefined;
    if (repeated instanceof Problem) throw repeated;
    if (repeated) work.afterCommit(() => request.markReplayed());
    return repeated;
  }

  /** A refusal is thrown before anything has changed. */
  private start(round: PlacementBatch, { ref, asked, request }: Job, waiting: Waiting): PlacedOrder {
    const { batch } = round;
    const { now } = batch.work;
    const [store, policy] = [batch.storeOf(ref), round.policyOf(ref.store_id)];
    if (!store) throw Problem.notFound(`store ${ref.store_id}`);
    const terms = priceOrder(ref.order_id, asked, policy.tax_percent, now);
    const request_digest = requestDigestOf(asked);
    const placement = { ...begin(ref.order_id, asked, policy, now), request_digest };
    const prepayment = prepaymentOf(asked, terms, now);
    if (store.stock_owner !== 'ledger' && asked.lines.some(({ item }) => isSallaItem(item)))
      throw new Problem(
        409,
        'stock_owned_by_salla',
        "Sanad cannot promise stock that Salla owns. Set the store's stock_owner to ledger",
      );
    if (chooseLocations(store.locations, policy, { method: asked.payment.method, city: null }).length === 0)
      throw new Problem(
        409,
        'no_location',
        `The store has no active location that ships an order paid by ${asked.payment.method}`,
      );

    // An order that needs no provider is not kept out by those that wait for one.
    const ahead = waiting.inventory + (placement.payment.provider === null ? 0 : waiting.provider);
    if (ahead >= policy.max_waiting) {
      const detail = `${ahead} orders are waiting for stock or payment, which is the store's cap`;
      if (policy.past_cap === 'refuse') {
        batch.work.afterCommit(() => this.placements.metrics.refused.add(1, { store: ref.store_id }));
        throw new Problem(503, 'backlog_full', `${detail}. This one was not taken`, {
          retryAfterSeconds: policy.silence_seconds,
        });
      }
      stop(placement, 'on_hold', 'backlog_full', detail);
    }
    const contact = contactOf(asked);
    const placing = changedByRequest({ store: ref.store_id, id: ref.order_id }, 'order.placed', {
      actor: asked.actor,
      cause: request.cause,
    });
    if (prepayment) batch.journal(ref).post(prepayment);
    round.run(placing, placement, { terms, contact });
    const peer = waitsOn(placement);
    if (peer) waiting[peer]++;
    return { order: viewOf({ ...batch.getOrFail(ref), updated_at: new Date(now) }), contact, request_digest };
  }
}
