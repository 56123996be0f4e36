import { Injectable } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, type UnitOfWork } from '@sanad/messaging';
import type { CurrentState, PagePublished } from '@sanad/service';
import { intangibleItemsAfter } from '../catalog/catalog.store';
import type { Author } from '../ledger/ledger';
import { republishReservations } from '../reservations/reservation-batch';
import { reservationsAfter } from '../reservations/reservations.store';
import type { StockBatch } from '../stock/stock-batch';
import { StockBatches } from '../stock/stock-batches';
import { balancesAfter } from './maintenance.store';

/** Where republishing goes on from: every balance first, then every reservation, and then the intangible items. */
type Cursor =
  [part: 'balances', item: string, location: string] | [part: 'reservations' | 'items', id: string];

const FIRST: Cursor = ['balances', '', ''];

async function publishBalances(batch: StockBatch, after: string[], by: Author): Promise<[number, Cursor]> {
  const page = await batch.balances(balancesAfter, after);
  for (const balance of page) {
    batch.ledger.touch(balance, by);
    const stock = batch.ledger.level(balance);
    const change = { aggregate_version: ++balance.version, stock, movements: [], republished: true };
    batch.publish('stock.changed', change, by.cause);
  }
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['balances', last.item, last.location] : ['reservations', '']];
}

async function publishReservations(batch: StockBatch, after: string, by: Author): Promise<[number, Cursor]> {
  const page = await republishReservations(batch, await reservationsAfter(batch, after), by.cause);
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['reservations', last.id] : ['items', '']];
}

async function publishItems(batch: StockBatch, after: string, by: Author): Promise<[number, Cursor | null]> {
  const page = await intangibleItemsAfter(batch, after);
  for (const item of page) batch.publish('item.changed', { item, republished: true }, by.cause);
  const last = page[BATCH_RECORDS - 1];
  return [page.length, last ? ['items', last.item] : null];
}

@Injectable()
export class CurrentStock implements CurrentState {
  constructor(private readonly batches: StockBatches) {}

  publishPage(work: UnitOfWork, storeId: string, place: string, cause: Cause): Promise<PagePublished> {
    const [part, ...after] = place === '' ? FIRST : (JSON.parse(place) as Cursor);
    const by = { actor: 'inventory', cause };
    return this.batches.open(work, storeId, async (batch) => {
      const [published, next] =
        part === 'balances'
          ? await publishBalances(batch, after, by)
          : await (part === 'items' ? publishItems : publishReservations)(batch, after[0], by);
      return { published, next: next && JSON.stringify(next) };
    });
  }
}
