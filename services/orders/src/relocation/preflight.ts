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
import { RELOCATION_POLICY, type RelocationPolicy, whyNoSource } from '../routing/relocation-policy';
import type { StockCoverage } from '../routing/stock-coverage';
import { clearSource } from './clear-source';
import { compareAllocation, takeSnapshot } from './compare-evidence';
import { allocate, holdAtDestination } from './order-effects';
import {
  checkBaseline,
  checkBranches,
  CheckFailure,
  checkIntent,
  checkItems,
  checkQuantities,
  locate,
  planMove,
  whyImmovable,
} from './preflight-checks';
import {
  type BranchLookup,
  evidenceOf,
  NO_EVIDENCE,
  type Plan,
  type RelocationEvidence,
  type RelocationWrite,
} from './relocation';
import { isUnanswered, RelocationSources } from './relocation-sources';
import { addToRelocationLog, findRelocation } from './relocations.store';

/** Longer than a wait for the budget's next minute. A read that takes longer starts again. */
const FRESH_MS = 90_000;
const HOLD_WAIT_MS = 15_000;

interface PreflightContext {
  write: RelocationWrite;
  lease: Lease;
  locations: Location[];
  policy: RelocationPolicy;
}

interface PassedChecks {
  plan: Plan;
  shownAt: BranchLookup;
  coverage: StockCoverage;
}

/** Runs the five checks, each as early as possible, so that Salla is not read for a relocation that cannot pass. */
@Injectable()
export class Preflight {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    private readonly sallaOrders: Projection,
    private readonly sources: RelocationSources,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
  ) {}

  async run(write: RelocationWrite, lease: Lease): Promise<Decide<Outcome<RelocationEvidence>>> {
    try {
      const store = await this.sources.store(write.store_id);
      const { locations } = store;
      const obstacle = writeObstacleOf(store);
      if (obstacle)
        return decided(
          'refused' in obstacle ? { ...obstacle, evidence: null } : waiting(write, obstacle.waitsFor),
        );
      if (!locations)
        return decided(
          this.failOrWait(write, new CheckFailure(2, "The store's branches have not been read", 'time')),
        );
      const policy = await RELOCATION_POLICY.read(this.database.manager, write.store_id);
      const context = { write, lease, locations, policy };
      const passed = await this.examine(context);
      return passed instanceof CheckFailure
        ? decided(this.failOrWait(write, passed))
        : (work) => this.conclude(work, context, passed);
    } catch (error) {
      if (!isUnanswered(error)) throw error;
      const failure = whyUnreadable(error);
      return decided(failure ? this.failOrWait(write, failure) : waiting(write, error.message));
    }
  }

  private async examine(context: PreflightContext): Promise<PassedChecks | CheckFailure> {
    const { write, lease } = context;
    const order = await checkOrder(this.database.manager, context);
    if (order instanceof CheckFailure) return order;
    const unready = order.complete ? await this.checkStock(context, order) : null;
    if (unready) return unready;
    const uncleared = await this.whilePrepared(context, (work) => clearSource(work, this.orders, write));
    if (uncleared) return uncleared;

    const shownAt = await this.readAllocation(context, order);
    const read = await this.sources.order(refOf(write), {
      signal: lease.signal,
      until: Date.parse(shownAt.at) + FRESH_MS,
    });
    const planned = await this.whilePrepared(context, (work) => this.plan(work, context, shownAt, read));
    if (planned instanceof CheckFailure) return planned;

    // Inventory answers the hold by message, and shows that answer in the order's coverage.
    const { plan, askId } = planned;
    const { store_id, order_id } = refOf(write);
    for (const start = performance.now(); performance.now() < start + HOLD_WAIT_MS;) {
      await setTimeout(50 + (performance.now() - start) / 4, undefined, { signal: lease.signal });
      const coverage = await this.sources.coverage(store_id, [order_id]);
      if (coverage.order(order_id)?.hold?.ask_id === askId) return { plan, shownAt, coverage };
    }
    return new CheckFailure(5, 'Inventory has not answered the hold', 'time');
  }

  /** A hold or a stop must not follow the release of a command that has been cancelled meanwhile. */
  private whilePrepared<T>(
    { write, lease }: PreflightContext,
    run: (work: UnitOfWork) => Promise<T>,
  ): Promise<T | CheckFailure> {
    return this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const { state } = (await findRelocation(work.manager, write.store_id, write.id, true)) ?? {};
      return state === 'prepared'
        ? run(work)
        : new CheckFailure(1, `The relocation is already ${String(state)}`);
    });
  }

  /** Before the order is read, so that waiting for a sweep costs no call. */
  private async checkStock({ write, policy }: PreflightContext, order: Order): Promise<CheckFailure | null> {
    const { intent, store_id } = write;
    if (checkItems(intent, order)) return null;
    const units = intent.items ?? order.lines.map(({ id, quantity }) => ({ id, quantity: quantity ?? 0 }));
    const coverage = await this.sources.coverage(store_id, [order.id]);
    const failure = checkBaseline(intent, { ...order, units }, coverage, policy, new Date().toISOString());
    if (failure?.cure === 'sweep') await this.sources.askForSweep(store_id, coverage);
    // If the first attempt was applied late, that explains the quantities. Only a read of the order can show it.
    return intent.retry_of !== null && failure?.cure !== 'sweep' ? null : failure;
  }

  /** Each branch that the filter is asked about costs a call, so the others are asked only if the order is not where it should be. */
  private async readAllocation(
    { write, lease, locations }: PreflightContext,
    order: Order,
  ): Promise<BranchLookup> {
    const { source, destination, items } = write.intent;
    const ref = refOf(write);
    const shipped = await this.sources.byShipments(ref, lease.signal);
    if (shipped) return shipped;
    const known = allocationOf(order);
    const likely = [
      ...new Set([source, ...(known ? branchesOf(known) : []), ...(items || !known ? [destination] : [])]),
    ];
    const seen = await this.sources.byFilter(ref, order, likely, lease.signal);
    if (Object.keys(seen.branches).length > 0) return seen;
    const others = locations.flatMap((branch) =>
      whyNoSource(branch) || likely.includes(branch.id) ? [] : branch.id,
    );
    return this.sources.byFilter(ref, order, others, lease.signal);
  }

  private async plan(
    work: UnitOfWork,
    context: PreflightContext,
    shownAt: BranchLookup,
    observation: OrderObservation,
  ): Promise<{ plan: Plan; askId: string } | CheckFailure> {
    const { write } = context;
    await this.sallaOrders.observe(work, [
      { ...refOf(write), observation, payment: null, cause: write.because },
    ]);
    const order = await checkOrder(work.manager, context);
    if (order instanceof CheckFailure) return order;
    if (!order.complete)
      return new CheckFailure(
        1,
        whyImmovable(order)?.detail ?? `Salla does not give the order's ${String(order.lacks)}`,
      );
    const landed = await this.checkEarlierAttempt(work, write, shownAt);
    if (landed) return landed;
    const before =
      checkItems(write.intent, order) ??
      locate(shownAt, allocationOf(order), order.lines, write.intent.source);
    if (before instanceof CheckFailure) return before;
    // A filter that lists it under every branch that was asked about has shown nothing.
    if (isDeepStrictEqual(branchesOf(before).sort(), Object.keys(shownAt.branches).sort()))
      await allocate(work, this.orders, write, { allocation: before, movedAt: null });
    const plan = planMove(write.intent, before, order.lines);
    return plan instanceof CheckFailure ? plan : { plan, askId: holdAtDestination(work, write, plan.units) };
  }

  /** Salla may have applied the attempt that this one retries, after it was last checked. */
  private async checkEarlierAttempt(
    work: UnitOfWork,
    write: RelocationWrite,
    shownAt: BranchLookup,
  ): Promise<CheckFailure | null> {
    const { intent } = write;
    if (intent.retry_of === null) return null;
    const earlier = await findRelocation(work.manager, write.store_id, intent.retry_of);
    const { plan, baseline } = earlier?.evidence ?? NO_EVIDENCE;
    if (!plan || !baseline || compareAllocation(intent, plan, baseline.allocation, shownAt) !== 'moved')
      return null;
    await allocate(work, this.orders, write, { allocation: plan.after, movedAt: work.now });
    return new CheckFailure(4, `Relocation ${intent.retry_of} has moved the units after all`);
  }

  /** A webhook may have changed the order while the hold was awaited. */
  private async conclude(
    work: UnitOfWork,
    context: PreflightContext,
    { plan, shownAt, coverage }: PassedChecks,
  ): Promise<Outcome<RelocationEvidence>> {
    const { write, policy } = context;
    const { intent, subject: orderId } = write;
    const baseline = takeSnapshot(write, plan, shownAt, coverage);
    const evidence = { ...NO_EVIDENCE, plan, baseline, may_retry: intent.try <= policy.retries };
    await addToRelocationLog(work, write, 'snapshot', { baseline });

    const order = (await clearSource(work, this.orders, write)) ?? (await checkOrder(work.manager, context));
    const unheld = coverage.order(orderId)?.hold?.refusal;
    const failure =
      order instanceof CheckFailure
        ? order
        : (checkBaseline(intent, { ...order, units: plan.units }, coverage, policy, work.now) ??
          (unheld ? new CheckFailure(2, `The destination cannot take the units. ${unheld}`) : null));
    if (failure) return this.failOrWait(write, failure, evidence);
    const { source, destination } = intent;
    return {
      call: relocateStock(orderId, { source, destination, ...(!plan.whole && { items: plan.units }) }),
      evidence,
    };
  }

  /** Waits, for up to the settling time, if the failure may go away. */
  private failOrWait(
    write: RelocationWrite,
    { cure, detail, question }: CheckFailure,
    evidence = evidenceOf(write),
  ): Outcome<RelocationEvidence> {
    if (cure === 'warehouse') return waiting(write, detail);
    return cure && waitedMs(write) < this.settings.settleMs
      ? waiting(write, detail, question)
      : { refused: detail, evidence: { ...evidence, failed_question: question } };
  }
}

/** An outcome that needs nothing more from the transaction that records it. */
const decided =
  (outcome: Outcome<RelocationEvidence>): Decide<Outcome<RelocationEvidence>> =>
  () =>
    Promise.resolve(outcome);

/** Null for a failure that is simply waited out, however long it lasts. */
function whyUnreadable(error: Error): CheckFailure | null {
  const why = `The order cannot be read: ${error.message}`;
  if (error instanceof Untranslatable) return new CheckFailure(1, why);
  if (!(error instanceof SallaFailure)) return null;
  if (error.kind === 'outage') return new CheckFailure(1, why, 'time');
  return ['refused', 'missing_scope'].includes(error.kind) ? new CheckFailure(1, why) : null;
}

const waitedMs = (write: RelocationWrite): number =>
  Date.now() - Date.parse(evidenceOf(write).waiting_since ?? new Date().toISOString());

/** Only waits for a check are timed, so that a paused store does not use up the time allowed for a sweep. */
function waiting(write: RelocationWrite, waitsFor: string, question?: number): Outcome<RelocationEvidence> {
  const evidence = evidenceOf(write);
  const waiting_since = question ? (evidence.waiting_since ?? new Date().toISOString()) : null;
  const inMs = retryDelayMs(write.created_at);
  return { waitsFor, inMs, evidence: { ...evidence, waiting_since } };
}

/** Gives the stored order, if it passes the checks that need no call. */
async function checkOrder(
  manager: EntityManager,
  { write, locations, policy }: PreflightContext,
): Promise<Order | CheckFailure> {
  const { intent, store_id, subject: id } = write;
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
