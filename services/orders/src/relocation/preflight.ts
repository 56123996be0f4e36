import { Inject, Injectable } from '@nestjs/common';
import type { Location, Order, OrderObservation } from '@sanad/contracts';
import type { Lease } from '@sanad/leases';
import { Outbox, type UnitOfWork } from '@sanad/messaging';
import type { Decide, Preflight as Outcome } from '@sanad/remote-write';
import { relocateStock, SallaFailure, Untranslatable } from '@sanad/salla';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { DataSource, type EntityManager, MoreThan } from 'typeorm';
import { Projection } from '../channels/salla/facts/projection';
import { OrderRecomputer } from '../lifecycle/order-recomputer';
import { allocationOf, branchesOf } from '../order/allocation';
import { AuditEntry } from '../order/audit-entry.entity';
import { OrderRow } from '../order/order.entity';
import { refOf } from '../order/orders.store';
import { retryDelayMs, writeObstacleOf } from '../order/store-access';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import type { Cover } from '../routing/cover';
import { RELOCATION_POLICY, type RelocationPolicy, whyNoSource } from '../routing/relocation-policy';
import { clearSource } from './clear-source';
import { allocate, holdAtDestination } from './order-effects';
import {
  checkBaseline,
  checkBranches,
  checkIntent,
  checkItems,
  checkQuantities,
  locate,
  No,
  planMove,
  whyImmovable,
} from './preflight-checks';
import { type Command, type Evidence, evidenceOf, NO_EVIDENCE, type Plan, type Sighting } from './relocation';
import { addToLedger } from './relocation-ledger';
import { lookOf } from './take-look';
import { weighAllocation } from './weigh-evidence';
import { isUnanswered, Witnesses } from './witnesses';

/** Longer than a wait for the budget's next minute. A read that takes longer starts again. */
const FRESH_MS = 90_000;
const HOLD_WAIT_MS = 15_000;

/** One command's preflight, and what it goes by. */
interface Inquiry {
  command: Command;
  lease: Lease;
  locations: Location[];
  policy: RelocationPolicy;
}

interface Passed {
  plan: Plan;
  sighting: Sighting;
  cover: Cover;
}

/** Answers the five questions, each as early as it can be answered: Salla is not read for a command that cannot pass. */
@Injectable()
export class Preflight {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly sallaOrders: Projection,
    private readonly witnesses: Witnesses,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
  ) {}

  async run(command: Command, lease: Lease): Promise<Decide<Outcome<Evidence>>> {
    try {
      const store = await this.witnesses.store(command.store_id);
      const { locations } = store;
      const obstacle = writeObstacleOf(store);
      if (obstacle)
        return decided(
          'refused' in obstacle ? { ...obstacle, evidence: null } : waiting(command, obstacle.waitsFor),
        );
      if (!locations)
        return decided(this.refusing(command, new No(2, "The store's branches have not been read", 'time')));
      const policy = await RELOCATION_POLICY.read(this.database.manager, command.store_id);
      const inquiry = { command, lease, locations, policy };
      const passed = await this.examine(inquiry);
      return passed instanceof No
        ? decided(this.refusing(command, passed))
        : (work) => this.conclude(work, inquiry, passed);
    } catch (error) {
      if (!isUnanswered(error)) throw error;
      const no = whyUnreadable(error);
      return decided(no ? this.refusing(command, no) : waiting(command, error.message));
    }
  }

  private async examine(inquiry: Inquiry): Promise<Passed | No> {
    const { command, lease } = inquiry;
    const held = await checkOrder(this.database.manager, inquiry);
    if (held instanceof No) return held;
    const unready = held.complete ? await this.checkStock(inquiry, held) : null;
    if (unready) return unready;
    const uncleared = await this.whilePrepared(inquiry, (work) => clearSource(work, this.orders, command));
    if (uncleared) return uncleared;

    const sighting = await this.sight(inquiry, held);
    const read = await this.witnesses.order(refOf(command), {
      signal: lease.signal,
      until: Date.parse(sighting.at) + FRESH_MS,
    });
    const planned = await this.whilePrepared(inquiry, (work) => this.plan(work, inquiry, sighting, read));
    if (planned instanceof No) return planned;

    // Inventory answers the hold by message, and shows that answer in the order's cover.
    const { plan, askId } = planned;
    const { store_id, order_id } = refOf(command);
    for (const start = performance.now(); performance.now() < start + HOLD_WAIT_MS;) {
      await setTimeout(50 + (performance.now() - start) / 4, undefined, { signal: lease.signal });
      const cover = await this.witnesses.cover(store_id, [order_id]);
      if (cover.order(order_id)?.hold?.ask_id === askId) return { plan, sighting, cover };
    }
    return new No(5, 'Inventory has not answered the hold', 'time');
  }

  /** A hold or a stop must not follow the release of a command that has been cancelled meanwhile. */
  private whilePrepared<T>(
    { command, lease }: Inquiry,
    run: (work: UnitOfWork) => Promise<T>,
  ): Promise<T | No> {
    return this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const [{ state }] = await work.manager.query<[Pick<Command, 'state'>]>(
        'SELECT state FROM remote_writes WHERE id = $1 FOR UPDATE',
        [command.id],
      );
      return state === 'prepared' ? run(work) : new No(1, `It is ${state}`);
    });
  }

  /** Before the order is read, so that waiting for a sweep costs no call. */
  private async checkStock({ command, policy }: Inquiry, order: Order): Promise<No | null> {
    const { intent, store_id } = command;
    if (checkItems(intent, order)) return null;
    const units = intent.items ?? order.lines.map(({ id, quantity }) => ({ id, quantity: quantity ?? 0 }));
    const cover = await this.witnesses.cover(store_id, [order.id]);
    const no = checkBaseline(intent, { id: order.id, units }, cover, policy, new Date().toISOString());
    if (no?.cure === 'sweep') await this.witnesses.askForSweep(store_id, cover);
    // The first try landing late would itself put the quantities off, and only the order can show that.
    return intent.retry_of !== null && no?.cure !== 'sweep' ? null : no;
  }

  /** Each branch that the filter is asked about costs a call, so the others are asked only if the order is not where it should be. */
  private async sight({ command, lease, locations }: Inquiry, order: Order): Promise<Sighting> {
    const { source, destination, items } = command.intent;
    const ref = refOf(command);
    const shipped = await this.witnesses.byShipments(ref, lease.signal);
    if (shipped) return shipped;
    const known = allocationOf(order);
    const likely = [
      ...new Set([source, ...(known ? branchesOf(known) : []), ...(items || !known ? [destination] : [])]),
    ];
    const seen = await this.witnesses.byFilter(ref, order, likely, lease.signal);
    if (Object.keys(seen.branches).length > 0) return seen;
    const others = locations.flatMap((branch) =>
      whyNoSource(branch) || likely.includes(branch.id) ? [] : branch.id,
    );
    return this.witnesses.byFilter(ref, order, others, lease.signal);
  }

  private async plan(
    work: UnitOfWork,
    inquiry: Inquiry,
    sighting: Sighting,
    observation: OrderObservation,
  ): Promise<{ plan: Plan; askId: string } | No> {
    const { command } = inquiry;
    await this.sallaOrders.observe(work, [
      { ...refOf(command), observation, payment: null, cause: command.because },
    ]);
    const order = await checkOrder(work.manager, inquiry);
    if (order instanceof No) return order;
    if (!order.complete)
      return new No(1, whyImmovable(order) ?? `Salla does not give its ${String(order.lacks)}`);
    const landed = await this.earlierTry(work, command, sighting);
    if (landed) return landed;
    const before =
      checkItems(command.intent, order) ??
      locate(sighting, allocationOf(order), order.lines, command.intent.source);
    if (before instanceof No) return before;
    // A filter that lists it under every branch that was asked about has shown nothing.
    if (isDeepStrictEqual(branchesOf(before).sort(), Object.keys(sighting.branches).sort()))
      await allocate(work, this.orders, command, { allocation: before, movedAt: null });
    const plan = planMove(command.intent, before, order.lines);
    return plan instanceof No ? plan : { plan, askId: holdAtDestination(work, command, plan.units) };
  }

  /** The try that this one repeats may have been applied since it was last looked for. */
  private async earlierTry(work: UnitOfWork, command: Command, sighting: Sighting): Promise<No | null> {
    const { intent } = command;
    if (intent.retry_of === null) return null;
    const [earlier] = await work.manager.query<Command[]>('SELECT * FROM remote_writes WHERE id = $1', [
      intent.retry_of,
    ]);
    const { plan, baseline } = earlier?.evidence ?? NO_EVIDENCE;
    if (!plan || !baseline || weighAllocation(intent, plan, baseline.allocation, sighting) !== 'moved')
      return null;
    await allocate(work, this.orders, command, { allocation: plan.after, movedAt: work.now });
    return new No(4, `Relocation ${intent.retry_of} has moved them after all`);
  }

  /** A webhook may have changed the order while the hold was awaited. */
  private async conclude(
    work: UnitOfWork,
    inquiry: Inquiry,
    { plan, sighting, cover }: Passed,
  ): Promise<Outcome<Evidence>> {
    const { command, policy } = inquiry;
    const { intent, subject: orderId } = command;
    const baseline = lookOf(command, plan, sighting, cover);
    const evidence = { ...NO_EVIDENCE, plan, baseline, may_retry: intent.try <= policy.retries };
    await addToLedger(work, command, 'snapshot', { baseline });

    const order =
      (await clearSource(work, this.orders, command)) ?? (await checkOrder(work.manager, inquiry));
    const unheld = cover.order(orderId)?.hold?.refusal;
    const no =
      order instanceof No
        ? order
        : (checkBaseline(intent, { id: orderId, units: plan.units }, cover, policy, work.now) ??
          (unheld ? new No(2, `The destination cannot take it. ${unheld}`) : null));
    if (no) return this.refusing(command, no, evidence);
    const { source, destination } = intent;
    return {
      call: relocateStock(orderId, { source, destination, ...(!plan.whole && { items: plan.units }) }),
      evidence,
    };
  }

  /** What time may cure is waited for, as long as the settling time. */
  private refusing(
    command: Command,
    { cure, detail, question }: No,
    evidence = evidenceOf(command),
  ): Outcome<Evidence> {
    if (cure === 'warehouse') return waiting(command, detail);
    return cure && waitedMs(command) < this.settings.settleMs
      ? waiting(command, detail, question)
      : { refused: detail, evidence: { ...evidence, failed_question: question } };
  }
}

/** An outcome that needs nothing more from the transaction that records it. */
const decided =
  (outcome: Outcome<Evidence>): Decide<Outcome<Evidence>> =>
  () =>
    Promise.resolve(outcome);

/** Null for a failure that is simply waited out, however long it lasts. */
function whyUnreadable(error: Error): No | null {
  const why = `The order cannot be read: ${error.message}`;
  if (error instanceof Untranslatable) return new No(1, why);
  if (!(error instanceof SallaFailure)) return null;
  if (error.kind === 'outage') return new No(1, why, 'time');
  return ['refused', 'missing_scope'].includes(error.kind) ? new No(1, why) : null;
}

const waitedMs = (command: Command): number =>
  Date.now() - Date.parse(evidenceOf(command).waiting_since ?? new Date().toISOString());

/** Only a wait for an answer to a question is timed: a pause must not use up the patience for a sweep. */
function waiting(command: Command, waitsFor: string, question?: number): Outcome<Evidence> {
  const evidence = evidenceOf(command);
  const waiting_since = question ? (evidence.waiting_since ?? new Date().toISOString()) : null;
  const inMs = retryDelayMs(command.created_at);
  return { waitsFor, inMs, evidence: { ...evidence, waiting_since } };
}

/** The order, if what Sanad holds of it passes. */
async function checkOrder(
  manager: EntityManager,
  { command, locations, policy }: Inquiry,
): Promise<Order | No> {
  const { intent, store_id, subject: id } = command;
  const { snapshot, version } = await manager.findOneByOrFail(OrderRow, { store_id, id });
  const since = await manager.findBy(AuditEntry, {
    store_id,
    order_id: id,
    version: MoreThan(intent.expected_version),
  });
  const changes = since.map((entry) => entry.changes);
  return (
    checkIntent(intent, snapshot, version, changes) ??
    checkBranches(intent, snapshot, locations, policy) ??
    checkQuantities(intent) ??
    snapshot
  );
}
