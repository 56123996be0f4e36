import { Injectable } from '@nestjs/common';
import { type Cause, Outbox } from '@sanad/messaging';
import {
  type ListRow,
  type OrderFilter,
  type SallaApi,
  SallaFailure,
  uncachedEarliestDay,
  Untranslatable,
} from '@sanad/salla';
import type { PassContext } from '../backfills/run';
import { observeRows } from '../observing/list-rows';
import { isTheOrdersFault } from '../observing/order-reading';
import { queueReads } from '../queue/read-queue.store';
import { type Pass, Passes } from '../windows/passes';

/** `jumbled`: rows that tie changed places between pages, so some may have been missed. `too_long`: the pass ran out first. */
export type WalkEnd = 'reached' | 'jumbled' | 'too_long';

const latestFirst = (): OrderFilter => ({ sort_by: 'updated_at-desc', from_date: uncachedEarliestDay() });

/** A row does not say when it changed. An order that will not say either counts as changed, and the walk goes on. */
async function isOlder(salla: SallaApi, row: ListRow | undefined, since: number): Promise<boolean> {
  try {
    const seen = row?.orderId ? (await salla.order(row.orderId))?.observe() : undefined;
    return Date.parse(seen?.stamp ?? seen?.fields.placed_at_per_entry ?? '') < since;
  } catch (error) {
    if (error instanceof Untranslatable) return false;
    if (error instanceof SallaFailure && (await isTheOrdersFault(error, salla))) return false;
    throw error;
  }
}

/** How many of a page's rows have changed since `since`. Each look costs a call, so it is a binary search. */
async function changedAmong(
  salla: SallaApi,
  rows: ListRow[],
  since: number,
  isFirstPage: boolean,
): Promise<number> {
  if (isFirstPage && (await isOlder(salla, rows[0], since))) return 0;
  if (!(await isOlder(salla, rows.at(-1), since))) return rows.length;
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (await isOlder(salla, rows[middle], since)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Salla has no updated-since filter, so this walks the list from the latest change back, and has each order read. */
@Injectable()
export class Walk {
  constructor(
    private readonly outbox: Outbox,
    private readonly passes: Passes,
  ) {}

  async backTo(context: PassContext, since: number, cause: Cause): Promise<{ end: WalkEnd; total: number }> {
    const store_id = context.store.id;
    const pass = await this.passes.begin(context, latestFirst());
    const { total } = pass.first;
    const seen = new Set<string | null>();
    let [pushed, jumbled] = [false, false];
    // Each page costs a second call, to learn how far back it has come.
    for await (const page of pass.pages('arrivals', pass.capacity / 2)) {
      const { rows } = page;
      const changed = rows.slice(0, await changedAmong(pass.salla, rows, since, seen.size === 0));
      await this.outbox.transaction(async (work) => {
        await context.lease.fence(work.manager);
        await observeRows(work, store_id, { ...page, rows: changed }, cause);
        const ids = changed.flatMap(({ orderId }) => orderId ?? []);
        await queueReads(
          work.manager,
          ids.map((order_id) => ({ store_id, order_id, reason: 'changed', cause })),
        );
      });
      // A change during the walk pushes rows down, so a page may begin with the end of the last. It may not repeat any other.
      const repeats = rows.map(({ orderId }) => seen.has(orderId));
      pushed ||= repeats.includes(true);
      jumbled ||= repeats.lastIndexOf(true) >= repeats.filter(Boolean).length;
      for (const { orderId } of rows) seen.add(orderId);
      if (changed.length < rows.length || (page.page ?? 1) >= page.lastPage) {
        jumbled ||= pushed && (await hasSameTop(pass));
        return { end: jumbled ? 'jumbled' : 'reached', total };
      }
    }
    return { end: 'too_long', total };
  }
}

/** If the first row is still first, no change pushed rows down, so a row that came twice has hidden another. */
async function hasSameTop({ first, salla }: Pass): Promise<boolean> {
  const { rows } = await salla.listOrders(latestFirst(), 1);
  return rows[0]?.orderId === first.rows[0]?.orderId;
}
