import { firstCause } from '@sanad/messaging';
import type { QuantityPage, QuantityRow } from '@sanad/salla';
import type { Balance } from '../ledger/balance';
import { blursOf, tailsAfter } from '../ledger/ledger.store';
import { reportDifference } from '../stock/findings';
import type { StockBatch } from '../stock/stock-batch';
import { mainBranchOf, type Sweep } from '../store-copy/store-copy';
import { applyRead, type Read } from './compare';
import { describeRows } from './products';
import { unlistedBalances } from './sweep.store';

type ReadTimes = Pick<Read, 'at' | 'answeredAt'>;

export type Page = QuantityPage & ReadTimes;

const ROWS_NAMED = 5;

async function takeReads(
  batch: StockBatch,
  sweep: Sweep,
  quantities: Map<Balance, Pick<QuantityRow, 'quantity' | 'asSent'>>,
  { at, answeredAt }: ReadTimes,
): Promise<void> {
  const balances = [...quantities.keys()];
  const { started_at: sweepStart, orders_through: ordersThrough } = sweep;
  const sinceRead = await tailsAfter(batch, balances, at);
  const unread = balances.filter(({ read_at }) => read_at === null);
  const sinceStart = await tailsAfter(batch, unread, sweepStart);
  const doubtful = balances.filter(({ suspect, anchor_doubt }) => suspect !== 0 || anchor_doubt > 0);
  const blurOf = await blursOf(batch, doubtful);
  const by = { actor: 'salla', cause: firstCause() };
  for (const [balance, { quantity, asSent }] of quantities) {
    const read = {
      quantity,
      at,
      answeredAt,
      since: sinceRead(balance).salla_effect,
      ownUnits: sinceStart(balance).own_units,
      blur: blurOf(balance),
      sweepStart,
      ordersThrough,
    };
    applyRead(batch.ledger, balance, read, by);
    balance.quantity_as_sent = asSent;
    reportDifference(batch, balance);
  }
}

/** A page that repeats a row of an earlier one may have left out another in its place. Call it before `takePage`. */
export async function repeatsRows(
  batch: StockBatch,
  { page, first_page_at }: Sweep,
  { rows }: Page,
): Promise<boolean> {
  if (page === 1 || first_page_at === undefined) return false;
  await batch.load(rows.map(({ item }) => item));
  return rows.some(({ item }) => (batch.catalog.get(item)?.listed_at ?? '') >= first_page_at);
}

export function oddRowsAfter(
  { odd_rows }: Sweep,
  { rows, unreadable }: Page,
): NonNullable<Sweep['odd_rows']> {
  const odd = [...rows.filter(({ asSent }) => asSent !== null), ...unreadable].map(({ item, asSent }) =>
    item === null ? 'a row has no usable id' : `item ${item} has ${JSON.stringify(asSent)}`,
  );
  return {
    count: (odd_rows?.count ?? 0) + odd.length,
    first: [...(odd_rows?.first ?? []), ...odd].slice(0, ROWS_NAMED),
  };
}

function whatIsUnreadable(sweep: Sweep, page: Page | null): string | null {
  const [branch = ''] = sweep.branches;
  if (!page) return `Salla does not give page ${sweep.page} of the quantities of branch ${branch}`;
  const { count, first } = oddRowsAfter(sweep, page);
  return count === 0
    ? null
    : `Quantities at branch ${branch} that are not whole numbers: ${count} (${first.join(', ')}). A fraction is rounded down, and any other keeps its last figure`;
}

/** With no page, the rest of the branch could not be read. */
export async function takePage(batch: StockBatch, sweep: Sweep, page: Page | null): Promise<void> {
  const [location = ''] = sweep.branches;
  if (page?.isLast !== false) {
    const detail = whatIsUnreadable(sweep, page);
    batch.report({ kind: 'stock_unreadable', subject: `branch:${location}`, severity: 'warning', detail });
  }
  if (!page) return;
  const { ledger, catalog, store } = batch;
  await describeRows(batch, page.rows, page.at);
  // A pooled item may show its one quantity under every branch, and must be counted once.
  const counted = page.rows.filter(({ item }) => {
    const { kind, pooled } = catalog.get(item) ?? {};
    return kind === 'goods' && (!pooled || location === mainBranchOf(store));
  });
  const quantities = new Map(counted.map((row) => [ledger.at({ item: row.item, location }), row]));
  await takeReads(batch, sweep, quantities, page);
  await keepUnreadable(batch, location, page);
}

/** Salla still lists these, so they keep their last figures and are not taken for deleted. */
async function keepUnreadable(batch: StockBatch, location: string, { unreadable, at }: Page): Promise<void> {
  await batch.load(unreadable.flatMap(({ item }) => item ?? []));
  for (const { item, asSent } of unreadable) {
    if (item === null || !batch.catalog.get(item)) continue;
    batch.catalog.describe(item, { listed_at: at });
    const balance = batch.ledger.at({ item, location });
    if (balance.read_at === null) continue;
    batch.ledger.touch(balance, { actor: 'salla', cause: firstCause() });
    balance.quantity_as_sent = asSent;
    balance.unreadable_at = at;
  }
}

/** Salla sells none of a deleted product, or from a closed branch. One sweep can miss a row as pages shift, so it takes two. */
export async function takeUnlisted(batch: StockBatch, sweep: Sweep): Promise<void> {
  const unlisted = await batch.balances(unlistedBalances, batch.store.swept_at, sweep.unreadable);
  const listedBefore = unlisted.filter((balance) => !batch.ledger.touched.has(balance));
  const times = { at: sweep.started_at, answeredAt: batch.ledger.now };
  const zeros = new Map(listedBefore.map((balance) => [balance, { quantity: 0, asSent: null }]));
  await takeReads(batch, sweep, zeros, times);
}
