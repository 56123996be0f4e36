import type { Instant, Location, Order, RelocatedUnits } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import { isDeepStrictEqual } from 'node:util';
import { allAt, type Allocation, branchesOf, countUnits, type Lines, unitsOf } from '../order/allocation';
import type { Changes } from '../order/audit-entry.entity';
import { quantityIn } from '../order/units';
import { BARS } from '../routing/rank-locations';
import { type RelocationPolicy, whyNoDestination, whyNoSource } from '../routing/relocation-policy';
import type { StockCoverage } from '../routing/stock-coverage';
import type { BranchLookup, Move, Plan, RelocationIntent } from './relocation';

/** The numbers are public, as `failed_question`. */
const CHECKS = { 1: 'order', 2: 'branches', 3: 'items', 4: 'quantities', 5: 'stock baseline' };

/** `cure` is what may still make the check pass: time, a stock sweep, or a warehouse's answer. */
export class CheckFailure {
  constructor(
    readonly question: keyof typeof CHECKS,
    readonly why: string,
    readonly cure: 'time' | 'sweep' | 'warehouse' | null = null,
  ) {}

  get detail(): string {
    return `Check ${this.question} (${CHECKS[this.question]}): ${this.why}`;
  }
}

export const productName = (lines: { id: string; name?: string | null }[], lineId: string): string =>
  lines.find(({ id }) => id === lineId)?.name ?? lineId;

const quantitiesOf = (lines: unknown): string[] =>
  (lines as Lines).map(({ id, quantity }) => `${id}×${String(quantity)}`).sort();

/** A hold, or the start of work on the order, does not affect a relocation. */
const isRoutine = ({ from, to }: Changes[string]): boolean =>
  from === 'on_hold' || to === 'on_hold' || (from === 'under_review' && to === 'in_progress');

/** A value that was unknown before does not count as a change. */
function whatChanged({ status, payment_method, lines, complete }: Changes): string | null {
  for (const [name, change] of Object.entries({ status, 'payment method': payment_method }))
    if (typeof change?.from === 'string' && change.from !== 'unknown' && !isRoutine(change))
      return `its ${name} has gone from ${change.from} to ${String(change.to)}`;
  return lines && !complete && !isDeepStrictEqual(quantitiesOf(lines.from), quantitiesOf(lines.to))
    ? `its lines have become ${quantitiesOf(lines.to).join(', ')}`
    : null;
}

export function whyImmovable({ id, reference, flags, status, activity, milestones }: Order): Refusal | null {
  const order = reference ?? id;
  if (flags.includes('missing_in_salla')) return refuse('relocation_order_missing', { order });
  if (status === 'draft' || milestones.shipped) return refuse('relocation_order_status', { order, status });
  return activity === 'open' ? null : refuse('relocation_order_not_open', { order, status });
}

/** `since` is what each later version changed. An order that is not complete is checked again once it has been read. */
export function checkIntent(
  { expected_version }: RelocationIntent,
  order: Order,
  version: number,
  since: Changes[],
): CheckFailure | null {
  if (expected_version > version)
    return new CheckFailure(1, `The order is at version ${version}, not ${expected_version}`);
  const change = since.map(whatChanged).find(Boolean);
  if (change)
    return new CheckFailure(1, `The order has changed since version ${expected_version}: ${change}`);
  const refusal = order.complete ? whyImmovable(order) : null;
  return refusal && new CheckFailure(1, refusal.detail);
}

export function checkBranches(
  { source, destination }: Move,
  order: Order,
  locations: Location[],
  policy: RelocationPolicy,
): CheckFailure | null {
  if (source === destination) return new CheckFailure(2, `Source and destination are both ${source}`);
  const [from, to] = [source, destination].map((wanted) => locations.find(({ id }) => id === wanted));
  const [notFrom, notTo] = [whyNoSource(from), whyNoDestination(to, order.payment_method, policy)];
  if (notFrom) return new CheckFailure(2, `The source ${from?.name ?? source} ${BARS[notFrom]}`);
  return notTo ? new CheckFailure(2, `The destination ${to?.name ?? destination} ${BARS[notTo]}`) : null;
}

export function checkItems({ items }: Move, { lines }: Order): CheckFailure | null {
  const unknown = items?.find(({ id }) => !lines.some((line) => line.id === id));
  if (!unknown) return null;
  const withSku = lines.find(({ sku }) => sku === unknown.id);
  return new CheckFailure(
    3,
    withSku
      ? `"${unknown.id}" is a SKU. That line's id is ${withSku.id}`
      : `"${unknown.id}" is not a line of this order. Its lines are ${lines.map(({ id }) => id).join(', ')}`,
  );
}

export function checkQuantities({ items }: Move): CheckFailure | null {
  const seen = new Set<string>();
  for (const { id, quantity } of items ?? []) {
    if (quantity < 1)
      return new CheckFailure(4, `Line ${id} needs a quantity of at least 1, not ${quantity}`);
    if (seen.has(id)) return new CheckFailure(4, `Line ${id} is given twice`);
    seen.add(id);
  }
  return null;
}

/** Where Salla shows the order. If it shows nothing, where Sanad last knew it to be, or else the source. */
export function locate(
  { by, branches }: BranchLookup,
  known: Allocation | null,
  lines: Lines,
  source: string,
): Allocation | CheckFailure {
  const shown = Object.keys(branches).sort();
  const [only, another] = shown;
  const believed = known ?? allAt(source);
  if (only === undefined || isDeepStrictEqual(shown, branchesOf(believed).sort())) return believed;
  // A split order may have a parcel for only some of its units.
  const isAll = believed.away.length === 0 || by === 'branch_filter' || branches[only] === countUnits(lines);
  if (another === undefined && isAll) return allAt(only);
  // A filter that lists an order under other branches too may not be filtering.
  if (by === 'branch_filter' || shown.every((branch) => branchesOf(believed).includes(branch)))
    return believed;
  return new CheckFailure(
    5,
    `Salla has the order's parcels at ${shown.join(' and ')}, and Sanad cannot tell which units are where`,
  );
}

export function unitsAt(allocation: Allocation, lines: Lines, branch: string): RelocatedUnits[] {
  return unitsOf(allocation, lines).flatMap(({ line_id: id, branch_id, quantity }) =>
    branch_id === branch ? { id, quantity } : [],
  );
}

export function planMove(
  { source, destination, items }: Move,
  before: Allocation,
  lines: Lines,
): Plan | CheckFailure {
  const there = unitsAt(before, lines, source);
  if (there.length === 0)
    return new CheckFailure(
      4,
      `The order is at ${branchesOf(before).join(' and ')}, and has nothing at ${source}`,
    );
  const units = items ?? there;
  const excess = units.find(({ id, quantity }) => quantity > quantityIn(there, id));
  if (excess)
    return new CheckFailure(
      4,
      `The order has ${quantityIn(there, excess.id)} of "${productName(lines, excess.id)}" at ${source}, so ${excess.quantity} cannot be moved`,
    );

  const empties = countUnits(units) === countUnits(there);
  const home = empties && before.home === source ? destination : before.home;
  const away = [...new Set([...branchesOf(before), destination])].flatMap((branch_id) => {
    const had = unitsAt(before, lines, branch_id);
    const sign = branch_id === source ? -1 : Number(branch_id === destination);
    return lines
      .map(({ id }) => ({
        line_id: id,
        branch_id,
        quantity: quantityIn(had, id) + sign * quantityIn(units, id),
      }))
      .filter(({ quantity }) => quantity > 0 && branch_id !== home);
  });
  const arrived = countUnits(unitsAt(before, lines, destination)) + countUnits(units);
  return {
    units,
    empties,
    whole: countUnits(units) === countUnits(lines),
    arrived,
    before,
    after: { home, away },
  };
}

export function checkBaseline(
  { source, destination }: Move,
  { id: orderId, lines, units }: Pick<Order, 'id' | 'lines'> & { units: RelocatedUnits[] },
  coverage: StockCoverage,
  { max_snapshot_age_seconds, tolerated_units }: RelocationPolicy,
  now: Instant,
): CheckFailure | null {
  if (coverage.reply.swept_at === null)
    return new CheckFailure(5, "The store's quantities have not been read", 'time');
  const needs = coverage.needsOf(orderId, units);
  if (typeof needs === 'string') {
    const isEarly = coverage.reply.matching || !coverage.order(orderId)?.lines.some(({ id }) => id === needs);
    return new CheckFailure(
      5,
      `"${productName(lines, needs)}" (line ${needs}) matches no stock item. Match it with "sanad stock map"`,
      isEarly ? 'time' : null,
    );
  }
  for (const branch of [source, destination]) {
    for (const { item, age_seconds, unexplained, difference } of coverage.snapshot(needs, branch, now)
      .items) {
      const about = `item ${item} at ${branch}`;
      if ((age_seconds ?? 0) > max_snapshot_age_seconds)
        return new CheckFailure(5, `The quantity of ${about} was read ${String(age_seconds)} s ago`, 'sweep');
      // If Salla moves quantities the other way from the ledger, each relocation puts both branches off by twice its units.
      const allowed =
        tolerated_units + 2 * coverage.everywhere(item).reduce((sum, { relocated }) => sum + relocated, 0);
      if (Math.abs(difference) > allowed)
        return new CheckFailure(
          5,
          `Salla and the ledger differ by ${difference} on ${about}. "sanad stock --differences" shows it`,
        );
      // A surplus cannot oversell, and is what a restock in the dashboard looks like for a while.
      if (-unexplained > allowed)
        return new CheckFailure(
          5,
          `Salla has ${-unexplained} fewer of ${about} than the ledger explains`,
          'time',
        );
    }
  }
  return null;
}
