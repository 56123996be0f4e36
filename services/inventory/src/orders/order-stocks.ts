import { Inject, Injectable } from '@nestjs/common';
import { backfillCommands, type OrderStock } from '@sanad/contracts';
import { BATCH_RECORDS, type Cause, firstCause } from '@sanad/messaging';
import { productOf } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import { EARLIER_BUNDLES, type EarlierBundle } from '../catalogue/catalogue';
import { INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import type { Book } from '../ledger/book';
import { followOrder } from '../relocations/relocation-hold';
import { StoreTable } from '../store-table';
import { Accounts } from './accounts';
import { bookOrder } from './book-order';
import { type Clues, labelOf, matchLine, matchReservedLine } from './match-line';
import { matchedItemsOf } from './matched-items';
import { isHolding, type Match, ORDER_STOCK, type OrderRecord, unmatchedOrders } from './order-record';
import { endOfSecond } from './post-order';

export const MAPPINGS = new StoreTable<{ label: string; item: string }>('mappings', ['label'], {
  label: 'text',
  item: 'text',
});

/** All that an order asks of stock, as of one version. */
interface Word {
  order_id: string;
  claim: OrderStock;
  cause: Cause;
  /** What a person says of a line. */
  choice?: Match;
}

/** Turns what orders ask into movements. */
@Injectable()
export class OrderStocks {
  constructor(@Inject(INVENTORY_SETTINGS) private readonly settings: InventorySettings) {}

  async hear(book: Book, words: Word[]): Promise<void> {
    if (words.length === 0) return;
    const ids = words.map(({ order_id }) => order_id);
    await this.apply(book, await ORDER_STOCK.find(book.work.manager, book.storeId, 'order_id', ids), words);
  }

  /** Tries the next unmatched orders against the newest items, locations and mappings. True if more are left. */
  async rematch(book: Book, skipped: (orderId: string) => boolean): Promise<boolean> {
    const { store } = book;
    if (store.rematch_after === null) return false;
    const waiting = await unmatchedOrders(
      book.work.manager,
      book.storeId,
      store.rematch_after,
      BATCH_RECORDS,
    );
    await this.matchAgain(
      book,
      waiting.filter(({ order_id }) => !skipped(order_id)),
    );
    store.rematch_after = waiting[BATCH_RECORDS - 1]?.order_id ?? null;
    if (store.rematch_after === null) await reportUnmatched(book);
    return store.rematch_after !== null;
  }

  async rematchOrders(book: Book, orderIds: string[]): Promise<void> {
    const stored = await ORDER_STOCK.find(book.work.manager, book.storeId, 'order_id', orderIds);
    await this.matchAgain(
      book,
      stored.filter(({ unmatched_at }) => unmatched_at !== null),
    );
  }

  private matchAgain(book: Book, stored: OrderRecord[]): Promise<void> {
    const cause = firstCause();
    return this.apply(
      book,
      stored,
      stored.map(({ order_id, claim }) => ({ order_id, claim, cause })),
    );
  }

  private async apply(book: Book, stored: OrderRecord[], words: Word[]): Promise<void> {
    const clues = await gatherClues(book, stored, words);
    const accounts = await Accounts.open(book, [
      ...stored.flatMap(({ reservation_ids }) => reservation_ids),
      ...words.flatMap(({ claim }) => claim.reservation_id ?? []),
    ]);
    const records = new Map(stored.map((record) => [record.order_id, record]));
    const changed = new Map<string, OrderRecord>();
    let findingMayChange = false;
    for (const word of words) {
      const before = records.get(word.order_id);
      if (before && word.claim.version < before.claim.version) continue;
      const record = this.settle(book, before, word, clues, accounts);
      if (isDeepStrictEqual(record, before)) continue;
      findingMayChange ||= [before, record].some(
        (orderRecord) => orderRecord?.unmatched_at && orderRecord.unmatched_at <= book.ledger.now,
      );
      const matches = matchedItemsOf(record);
      if (!isDeepStrictEqual(matches, before ? matchedItemsOf(before) : []))
        book.publish('order.matched', { order_id: word.order_id, matches }, word.cause);
      records.set(word.order_id, record);
      changed.set(word.order_id, record);
    }
    await ORDER_STOCK.upsert(book.work.manager, book.storeId, [...changed.values()]);
    await accounts.save();
    if (findingMayChange) await reportUnmatched(book);
  }

  private settle(
    book: Book,
    before: OrderRecord | undefined,
    word: Word,
    clues: Clues,
    accounts: Accounts,
  ): OrderRecord {
    const { order_id, claim, cause, choice } = word;
    const { store, ledger } = book;
    const known = new Map(
      [...(before?.matches ?? []), ...(choice ? [choice] : [])].map((match) => [match.line_id, match]),
    );
    const { reservation_id } = claim;
    const reservation_ids = [...new Set([before?.reservation_ids ?? [], reservation_id ?? []].flat())];
    const was = accounts.of({ totals: [], reships: [], restocks: [], ...before, order_id, reservation_ids });
    const reservation = was.reservations.find(({ id }) => id === reservation_id);
    const heldAt = reservation?.lines[0]?.location;
    // A cart's reservation is older than its order, and was checked against the order's lines when that claimed it.
    const reservedAt = reservation && [reservation.created_at, claim.placed_at].sort().at(-1);
    const matches = claim.lines.map((line) =>
      reservation_id
        ? matchReservedLine(line, known.get(line.id), clues, heldAt, reservedAt)
        : matchLine(line, known.get(line.id), clues),
    );
    const account = bookOrder(book, order_id, was, { last: before, now: { claim, matches } }, cause);
    accounts.keep(account, { actor: 'orders', cause });
    const { totals, reships, restocks } = account;
    const by = { actor: 'salla', cause };
    const relocation = before?.relocation ? followOrder(ledger, before.relocation, totals, by) : null;

    // An order that was over before the store had any stock can never move it, unless units go out or come back.
    const isOpen = claim.lines.some(
      ({ wanted, shipped, returned, reships }) =>
        wanted > shipped || returned > 0 || reships?.some((reship) => reship.wanted > 0),
    );
    const matters =
      isOpen || (store.stocked_since !== null && endOfSecond(claim.changed_at) >= store.stocked_since);
    const lacks = matters ? matches.flatMap(({ unmatched }) => unmatched ?? []) : [];
    const asksToLocate =
      !reservation_id && lacks.includes('location_unknown') && store.can_call && !before?.locate_asked;
    if (asksToLocate) {
      const about = { store_id: book.storeId, order_id, placed_at: claim.placed_at };
      book.work.publish(backfillCommands, { type: 'order.locate', ...about, reason: 'needed' }, cause);
    }
    // The next sweep may bring its item, and the branch filter its branch.
    const graceEnd = new Date(Date.parse(ledger.now) + (store.can_call ? this.settings.stockSweepMs : 0));
    return {
      order_id,
      claim,
      matches,
      totals,
      reships,
      restocks,
      reservation_ids,
      holding: isHolding(account, relocation),
      relocation,
      unmatched_at: lacks.length > 0 ? (before?.unmatched_at ?? graceEnd.toISOString()) : null,
      locate_asked: asksToLocate || (before?.locate_asked ?? false),
    };
  }
}

async function gatherClues(book: Book, stored: OrderRecord[], words: Word[]): Promise<Clues> {
  const { store, catalogue } = book;
  if (store.stocked_since === null && !words.some(({ claim }) => claim.reservation_id))
    return { store, catalogue, mappings: new Map() };
  const lines = words.flatMap(({ claim }) => claim.lines);
  const mappings = await MAPPINGS.find(book.work.manager, book.storeId, 'label', lines.map(labelOf));
  const matches = stored.flatMap((record) => record.matches);
  const items = [
    ...lines.flatMap(({ item }) => (item ? [item, productOf(item)] : [])),
    ...[...mappings, ...matches, ...matches.flatMap(({ parts }) => parts ?? [])].flatMap(
      ({ item }) => item ?? [],
    ),
    ...stored.flatMap(({ totals, reships, relocation }) =>
      [...totals, ...reships, ...(relocation?.lines ?? [])].map(({ item }) => item),
    ),
  ];
  await book.load(items, [...new Set(lines.flatMap(({ sku }) => sku ?? []))]);
  return {
    store,
    catalogue,
    mappings: new Map(mappings.map(({ label, item }) => [label, item])),
    earlierBundles: await loadEarlierBundles(book, words),
  };
}

/** Only a bundle that has been changed costs a query. */
async function loadEarlierBundles(book: Book, words: Word[]): Promise<EarlierBundle[]> {
  const changed = words
    .flatMap(({ claim }) => (claim.reservation_id ? claim.lines : []))
    .flatMap(({ item }) => book.catalogue.get(item ?? '') ?? [])
    .flatMap(({ item, kind, version }) => (kind === 'bundle' && version > 1 ? item : []));
  const earlier = await EARLIER_BUNDLES.find(book.work.manager, book.storeId, 'item', [...new Set(changed)]);
  await book.load(earlier.flatMap(({ components }) => components.map(({ item }) => item)));
  return earlier.sort((a, b) => a.replaced_at.localeCompare(b.replaced_at));
}

async function reportUnmatched(book: Book): Promise<void> {
  if (book.store.stocked_since === null) return;
  const [{ count }] = await book.work.manager.query<[{ count: number }]>(
    'SELECT count(*)::int FROM order_stock WHERE store_id = $1 AND unmatched_at <= $2',
    [book.storeId, book.ledger.now],
  );
  const detail = `Orders with a line that moves no stock until it is mapped: ${count}. "sanad stock unmatched" lists them`;
  book.report({
    kind: 'stock_unmatched',
    subject: `store:${book.storeId}`,
    severity: 'warning',
    detail: count > 0 ? detail : null,
  });
}
