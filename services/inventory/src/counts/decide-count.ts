import type { Instant } from '@sanad/contracts';
import { CLOCK_TOLERANCE_MS } from '@sanad/time';
import type { ItemCreated } from '../catalog/catalog';
import { misbookedOf } from '../ledger/allowances';
import { type Balance, type Place, unitsOf } from '../ledger/balance';
import type { Author, Stock } from '../ledger/ledger';
import type { Terms } from '../ledger/policy';
import { unblockCounted } from '../orders/block-missing';
import { mirrors } from '../store-copy/store-copy';

/** A feed that fails often sends zeros. This many lines going to zero, if they are most of those in stock, is held. */
const MASS_ZEROS = 10;

export interface CountLine extends Place {
  quantity: number;
  /** What was on hand in the export that this line comes from. */
  exported_quantity?: number;
  /** Somebody counted it, even if it equals `exported_quantity`. */
  is_counted?: boolean;
  /** Labels for an item that has none. */
  sku?: string;
  name?: string;
}

export interface Difference extends Place, ItemCreated {
  /** Its place among the count's lines, from 0. */
  line: number;
  sku: string | null;
  quantity: number;
  /** What the ledger had at the count's time. */
  expected: number | null;
  /**
   * `compared`: Salla owns it. `superseded`: a later count or anchor stands. `not_counted`: it has no quantity.
   * `as_exported`: nobody has changed it since the export, so it is no count.
   */
  outcome:
    | 'changed'
    | 'implausible'
    | 'new'
    | 'unchanged'
    | 'compared'
    | 'superseded'
    | 'not_counted'
    | 'as_exported';
}

/** Whether applying the count sets this line's balance. */
export const isCounted = (difference: Difference): difference is Difference & { expected: number } =>
  difference.expected !== null && difference.outcome !== 'compared' && difference.outcome !== 'as_exported';

function isImplausible(expected: number, quantity: number, { review_units, review_factor }: Terms): boolean {
  const [smaller, larger] = [Math.min(expected, quantity), Math.max(expected, quantity)];
  return larger - smaller > review_units && larger > review_factor * smaller;
}

/** Compares each line against the ledger as of the count. `unitsSince` is what has come or left after that. */
export function assessCount(
  { ledger, catalog }: Stock,
  lines: CountLine[],
  asOf: Instant,
  unitsSince: (balance: Balance) => number,
): Difference[] {
  // A later time was stored while the clock ran ahead, and says nothing against this count.
  const latestTrusted = new Date(Date.parse(ledger.now) + CLOCK_TOLERANCE_MS).toISOString();
  const weighed = lines.map(({ item, location, quantity, ...labels }, line): Difference => {
    const balance = ledger.at({ item, location });
    const { kind = 'goods', sku = labels.sku ?? null } = catalog.get(item) ?? {};
    // Not built by a spread, which takes three times the memory for each of up to 50,000 lines.
    const difference = (outcome: Difference['outcome'], expected: number | null): Difference => ({
      line,
      item,
      location,
      sku,
      quantity,
      expected,
      outcome,
    });
    if (kind !== 'goods' || balance.unlimited) return difference('not_counted', null);
    const expected = unitsOf(balance) - unitsSince(balance);
    if (mirrors(ledger.store, item))
      return difference('compared', expected + balance.unexplained - misbookedOf(balance, true));
    if (quantity === labels.exported_quantity && !labels.is_counted && balance.version > 0)
      return difference('as_exported', expected);
    if (
      [balance.counted_at, balance.anchored_at].some((at) => at !== null && asOf < at && at <= latestTrusted)
    )
      return difference('superseded', null);
    if (balance.version === 0) {
      const added = difference('new', expected);
      if (!catalog.get(item)) added.item_created = true;
      return added;
    }
    if (quantity === expected) return difference('unchanged', expected);
    return difference(
      isImplausible(expected, quantity, ledger.policy.terms) ? 'implausible' : 'changed',
      expected,
    );
  });
  const inStock = weighed.filter((difference) => isCounted(difference) && difference.expected > 0);
  const zeros = inStock.filter(({ quantity }) => quantity === 0);
  if (zeros.length >= MASS_ZEROS && zeros.length * 2 > inStock.length)
    for (const zero of zeros) zero.outcome = 'implausible';
  return weighed;
}

/** A count is a fact, so it is booked even where it leaves orders short. */
export function applyCount(
  { ledger, catalog }: Stock,
  { id, lines, asOf }: { id: string; lines: CountLine[]; asOf: Instant },
  weighed: Difference[],
  by: Author,
): void {
  for (const { line, item, location, quantity, expected } of weighed.filter(isCounted)) {
    const known = catalog.get(item);
    const { sku = null, name = null } = lines[line] ?? {};
    catalog.describe(item, { sku: known?.sku ?? sku, name: known?.name ?? name });
    const balance = ledger.at({ item, location });
    ledger.touch(balance, by);
    balance.counted_at = asOf;
    unblockCounted(ledger, balance, `count:${id}`, by);
    const units = quantity - expected;
    // Units that are not there cannot stay blocked.
    const blocked = Math.min(0, Math.max(0, unitsOf(balance) + units) - balance.blocked);
    if (units !== 0)
      ledger.recordWithoutChange(
        balance,
        { reason: 'count', reference: `count:${id}`, units, blocked, at: asOf },
        by,
      );
  }
}
