import { Inject, Injectable } from '@nestjs/common';
import { backfillCommands, type OrderStock } from '@sanad/contracts';
import { BATCH_RECORDS, type Cause, firstCause } from '@sanad/messaging';
import { productOf } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import type { EarlierBundle } from '../catalog/catalog';
import { EARLIER_BUNDLES } from '../catalog/catalog.store';
import { INVENTORY_SETTINGS, type InventorySettings } from '../inventory-settings';
import type { StockBatch } from '../stock/stock-batch';
import { Accounts } from './accounts';
import { bookOrder } from './book-order';
import { labelOf, type MatchContext, matchedItemsOf, matchLine, matchReservedLine } from './match-line';
import { isHolding, type Match, type OrderRecord } from './order-record';
import { countUnmatched, MAPPINGS, ORDER_STOCK, unmatchedOrders } from './order-stock.store';
import { endOfSecond } from './post-order';
import { followOrder } from './relocation-hold';

/** All that an order asks of stock, as of one version. */
interface OrderStockMessage {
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

  async applyOrderStock(batch: StockBatch, messages: OrderStockMessage[]): Promise<void> {
    if (messages.length === 0) return;
    const ids = messages.map(({ order_id }) => order_id);
    await this.apply(batch, await ORDER_STOCK.find(batch, 'order_id', ids), messages);
  }

  /** Tries the next unmatched orders against the newest items, locations and mappings. True if more are left. */
  async rematch(batch: StockBatch, skipped: (orderId: string) => boolean): Promise<boolean> {
    const { store } = batch;
    if (store.rematch_after === null) return false;
    const waiting = await unmatchedOrders(batch, store.rematch_after, BATCH_RECORDS);
    const untried = waiting.filter(({ order_id }) => !skipped(order_id));
    await this.matchAgain(batch, untried);
    store.rematch_after = waiting[BATCH_RECORDS - 1]?.order_id ?? null;
    if (store.rematch_after === null) await reportUnmatched(batch);
    return store.rematch_after !== null;
  }

  async rematchOrders(batch: StockBatch, orderIds: string[]): Promise<void> {
    const stored = await ORDER_STOCK.find(batch, 'order_id', orderIds);
    const unmatched = stored.filter(({ unmatched_at }) => unmatched_at !== null);
    await this.matchAgain(batch, unmatched);
  }

  private matchAgain(batch: StockBatch, stored: OrderRecord[]): Promise<void> {
    const cause = firstCause();
    const messages = stored.map(({ order_id, claim }) => ({ order_id, claim, cause }));
    return this.apply(batch, stored, messages);
  }

  private async apply(
    batch: StockBatch,
    stored: OrderRecord[],
    messages: OrderStockMessage[],
  ): Promise<void> {
    const context = await loadMatchContext(batch, stored, messages);
    const accounts = await Accounts.open(batch, [
      ...stored.flatMap(({ reservation_ids }) => reservation_ids),
      ...messages.flatMap(({ claim }) => claim.reservation_id ?? []),
    ]);
    const records = new Map(stored.map((record) => [record.order_id, record]));
    const changed = new Map<string, OrderRecord>();
    let findingMayChange = false;
    for (const word of messages) {
      const before = records.get(word.order_id);
      if (before && word.claim.version < before.claim.version) continue;
      const record = this.settle(batch, before, word, context, accounts);
      if (isDeepStrictEqual(record, before)) continue;
      findingMayChange ||= [before, record].some(
        (orderRecord) => orderRecord?.unmatched_at && orderRecord.unmatched_at <= batch.ledger.now,
      );
      const matches = matchedItemsOf(record);
      if (!isDeepStrictEqual(matches, before ? matchedItemsOf(before) : []))
        batch.publish('order.matched', { order_id: word.order_id, matches }, word.cause);
      records.set(word.order_id, record);
      changed.set(word.order_id, record);
    }
    await ORDER_STOCK.upsert(batch, [...changed.values()]);
    await accounts.save();
    if (findingMayChange) await reportUnmatched(batch);
  }

  private settle(
    batch: StockBatch,
    before: OrderRecord | undefined,
    word: OrderStockMessage,
    context: MatchContext,
    accounts: Accounts,
  ): OrderRecord {
    const { order_id, claim, cause, choice } = word;
    const { store, ledger } = batch;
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
        ? matchReservedLine(line, known.get(line.id), context, heldAt, reservedAt)
        : matchLine(line, known.get(line.id), context),
    );
    const account = bookOrder(batch, order_id, was, { last: before, now: { claim, matches } }, cause);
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
      const about = { store_id: batch.storeId, order_id, placed_at: claim.placed_at };
      batch.work.publish(backfillCommands, { type: 'order.locate', ...about, reason: 'needed' }, cause);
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

async function loadMatchContext(
  batch: StockBatch,
  stored: OrderRecord[],
  messages: OrderStockMessage[],
): Promise<MatchContext> {
  const { store, catalog } = batch;
  if (store.stocked_since === null && !messages.some(({ claim }) => claim.reservation_id))
    return { store, catalog, mappings: new Map() };
  const lines = messages.flatMap(({ claim }) => claim.lines);
  const mappings = await MAPPINGS.find(batch, 'label', lines.map(labelOf));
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
  await batch.load(items, [...new Set(lines.flatMap(({ sku }) => sku ?? []))]);
  return {
    store,
    catalog,
    mappings: new Map(mappings.map(({ label, item }) => [label, item])),
    earlierBundles: await loadEarlierBundles(batch, messages),
  };
}

/** Only a bundle that has been changed costs a query. */
async function loadEarlierBundles(
  batch: StockBatch,
  messages: OrderStockMessage[],
): Promise<EarlierBundle[]> {
  const changed = messages
    .flatMap(({ claim }) => (claim.reservation_id ? claim.lines : []))
    .flatMap(({ item }) => batch.catalog.get(item ?? '') ?? [])
    .flatMap(({ item, kind, version }) => (kind === 'bundle' && version > 1 ? item : []));
  const earlier = await EARLIER_BUNDLES.find(batch, 'item', [...new Set(changed)]);
  await batch.load(earlier.flatMap(({ components }) => components.map(({ item }) => item)));
  return earlier.sort((a, b) => a.replaced_at.localeCompare(b.replaced_at));
}

async function reportUnmatched(batch: StockBatch): Promise<void> {
  if (batch.store.stocked_since === null) return;
  const count = await countUnmatched(batch, batch.ledger.now);
  const detail = `Orders with a line that moves no stock until it is mapped: ${count}. "sanad stock unmatched" lists them`;
  batch.report({
    kind: 'stock_unmatched',
    subject: `store:${batch.storeId}`,
    severity: 'warning',
    detail: count > 0 ? detail : null,
  });
}
