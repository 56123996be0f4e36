import type { Instant, Location, Order, RelocatedUnits } from '@sanad/contracts';
import { isDeepStrictEqual } from 'node:util';
import { allAt, type Allocation, branchesOf, countUnits, type Lines, unitsOf } from '../order/allocation';
import type { Changes } from '../order/audit-entry.entity';
import { quantityIn } from '../order/units';
import type { Cover } from '../routing/cover';
import { BARS, type RelocationPolicy, whyNoDestination, whyNoSource } from '../routing/relocation-policy';
import type { Intent, Move, Plan, Sighting } from './relocation';

const QUESTIONS = {
  1: 'Is the intent still current?',
  2: 'Are the branches different, active and allowed?',
  3: 'Is every id an item of this order?',
  4: 'Are the quantities positive, and still at the source?',
  5: 'Can the baseline be explained?',
};

/** A question whose answer is no. `cure` is what may change that: time, a sweep, or a warehouse's answer. */
export class No {
  constructor(
    readonly question: keyof typeof QUESTIONS,
    readonly why: string,
    readonly cure: 'time' | 'sweep' | 'warehouse' | null = null,
  ) {}

  get detail(): string {
    return `Question ${this.question}: ${QUESTIONS[this.question]} ${this.why}`;
  }
}

const quantitiesOf = (lines: unknown): string[] =>
  (lines as Lines).map(({ id, quantity }) => `${id}×${String(quantity)}`).sort();

/** A hold, and the store or its warehouse taking the order up, leave it as movable as it was. */
const isRoutine = ({ from, to }: Changes[string]): boolean =>
  from === 'on_hold' || to === 'on_hold' || (from === 'under_review' && to === 'in_progress');

/** Learning what was not known before changes nothing. */
function whatChanged({ status, payment_method, lines, complete }: Changes): string | null {
  for (const [name, change] of Object.entries({ status, 'payment method': payment_method }))
    if (typeof change?.from === 'string' && change.from !== 'unknown' && !isRoutine(change))
      return `its ${name} has gone from ${change.from} to ${String(change.to)}`;
  return lines && !complete && !isDeepStrictEqual(quantitiesOf(lines.from), quantitiesOf(lines.to))
    ? `its lines have become ${quantitiesOf(lines.to).join(', ')}`
    : null;
}

export function whyImmovable({ flags, status, activity, milestones }: Order): string | null {
  if (flags.includes('missing_in_salla')) return 'Salla has no such order';
  if (status === 'draft' || milestones.shipped) return `The order's status is ${status}`;
  return activity === 'open' ? null : `The order is ${String(activity)}, with the status ${status}`;
}

/** `since` is what each later version changed. An order that is not complete is judged once it has been read. */
export function checkIntent(
  { expected_version }: Intent,
  order: Order,
  version: number,
  since: Changes[],
): No | null {
  if (expected_version > version)
    return new No(1, `The order is at version ${version}, and not ${expected_version}`);
  const change = since.map(whatChanged).find(Boolean);
  if (change) return new No(1, `Since version ${expected_version}, ${change}`);
  const why = order.complete ? whyImmovable(order) : null;
  return why === null ? null : new No(1, why);
}

export function checkBranches(
  { source, destination }: Move,
  order: Order,
  locations: Location[],
  policy: RelocationPolicy,
): No | null {
  if (source === destination) return new No(2, `Source and destination are both ${source}`);
  const [from, to] = [source, destination].map((wanted) => locations.find(({ id }) => id === wanted));
  const [notFrom, notTo] = [whyNoSource(from), whyNoDestination(to, order, policy)];
  if (notFrom) return new No(2, `The source ${source} ${BARS[notFrom]}`);
  return notTo ? new No(2, `The destination ${destination} ${BARS[notTo]}`) : null;
}

export function checkItems({ items }: Move, { lines }: Order): No | null {
  const stranger = items?.find(({ id }) => !lines.some((line) => line.id === id));
  if (!stranger) return null;
  const withSku = lines.find(({ sku }) => sku === stranger.id);
  return new No(
    3,
    withSku
      ? `"${stranger.id}" is a SKU. That line's id is ${withSku.id}`
      : `"${stranger.id}" is not. Its items are ${lines.map(({ id }) => id).join(', ')}`,
  );
}

export function checkQuantities({ items }: Move): No | null {
  const seen = new Set<string>();
  for (const { id, quantity } of items ?? []) {
    if (quantity < 1) return new No(4, `Item ${id} has the quantity ${quantity}`);
    if (seen.has(id)) return new No(4, `Item ${id} is given twice`);
    seen.add(id);
  }
  return null;
}

/** Where the order is, by Salla's word. Where that says nothing, by what Sanad knows, or else by the command. */
export function locate(
  { by, branches }: Sighting,
  known: Allocation | null,
  lines: Lines,
  source: string,
): Allocation | No {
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
  return new No(
    5,
    `Salla has the order's parcels at ${shown.join(' and ')}, and Sanad cannot tell which units are where`,
  );
}

export function unitsAt(allocation: Allocation, lines: Lines, branch: string): RelocatedUnits[] {
  return unitsOf(allocation, lines).flatMap(({ line_id: id, branch_id, quantity }) =>
    branch_id === branch ? { id, quantity } : [],
  );
}

export function planMove({ source, destination, items }: Move, before: Allocation, lines: Lines): Plan | No {
  const there = unitsAt(before, lines, source);
  if (there.length === 0)
    return new No(4, `The order is at ${branchesOf(before).join(' and ')}, and has nothing at ${source}`);
  const units = items ?? there;
  const excess = units.find(({ id, quantity }) => quantity > quantityIn(there, id));
  if (excess)
    return new No(
      4,
      `Item ${excess.id} has ${quantityIn(there, excess.id)} at ${source}, and not ${excess.quantity}`,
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
  { id: orderId, units }: { id: string; units: RelocatedUnits[] },
  cover: Cover,
  { max_snapshot_age_seconds, tolerated_units }: RelocationPolicy,
  now: Instant,
): No | null {
  if (cover.reply.swept_at === null) return new No(5, "The store's quantities have not been read", 'time');
  const needs = cover.needsOf(orderId, units);
  if (typeof needs === 'string') {
    const isEarly = cover.reply.matching || !cover.order(orderId)?.lines.some(({ id }) => id === needs);
    return new No(
      5,
      `Item ${needs} matches nothing in stock. "sanad stock map" says what it is`,
      isEarly ? 'time' : null,
    );
  }
  for (const branch of [source, destination]) {
    for (const { item, age_seconds, unexplained, difference } of cover.snapshot(needs, branch, now).items) {
      const about = `${item} at ${branch}`;
      if ((age_seconds ?? 0) > max_snapshot_age_seconds)
        return new No(5, `The quantity of ${about} was read ${String(age_seconds)} s ago`, 'sweep');
      // If Salla moves quantities the other way from the ledger, each relocation puts both branches off by twice its units.
      const allowed =
        tolerated_units + 2 * cover.everywhere(item).reduce((sum, { relocated }) => sum + relocated, 0);
      if (Math.abs(difference) > allowed)
        return new No(
          5,
          `Salla and the ledger differ by ${difference} on ${about}. "sanad stock --differences" shows it`,
        );
      // A surplus cannot oversell, and is what a restock in the dashboard looks like for a while.
      if (-unexplained > allowed)
        return new No(5, `Salla has ${-unexplained} fewer of ${about} than is explained`, 'time');
    }
  }
  return null;
}
