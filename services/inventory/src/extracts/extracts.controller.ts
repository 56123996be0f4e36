import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Reservation } from '@sanad/contracts';
import { type StockExtract, type StockStory, waitFor } from '@sanad/extracts';
import { Needs, OrderIds, OrderPath, Problem, StorePath, Write, type WriteRequest } from '@sanad/http';
import { sumOf } from '@sanad/money';
import { DataSource, type EntityManager } from 'typeorm';
import { keyOf, shortOf } from '../ledger/balance';
import { Desk } from '../ledger/desk';
import { holdsOf } from '../ledger/holds';
import { BALANCES } from '../ledger/ledger.store';
import { ORDER_STOCK, type OrderRecord } from '../orders/order-record';
import { RESERVATIONS } from '../reservations/reservations';
import { republishReservations } from '../restore/current-stock';
import { readStoreCopy } from '../store-copies/store-copy';
import { unbookedIn } from './unbooked';

/** What reconciliation compares, and what the gateway explains. */
@ApiExcludeController()
@Controller('internal/stores/:store')
export class ExtractsController {
  constructor(
    private readonly database: DataSource,
    private readonly desk: Desk,
  ) {}

  @Post('extracts')
  extracts(@Param() { store }: StorePath, @Body() { order_ids }: OrderIds): Promise<StockExtract[]> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const copy = await readStoreCopy(manager, store);
      const [records, reservations] = await heldFor(manager, store, order_ids);
      const extracts = new Map(
        order_ids.map((order_id): [string, StockExtract] => [
          order_id,
          { order_id, claim: null, unbooked: [], reservations: [] },
        ]),
      );
      for (const record of records) {
        const { order_id, claim } = record;
        const lines = claim.lines.map(({ id, wanted, shipped }) => ({ id, wanted, shipped }));
        extracts.set(order_id, {
          order_id,
          claim: { version: claim.version, lines },
          unbooked: unbookedIn(copy, record),
          reservations: [],
        });
      }
      for (const { order_id, id, version, state, lines } of reservations) {
        const held = state === 'held' ? sumOf(lines.map(({ quantity, shipped }) => quantity - shipped)) : 0;
        extracts.get(order_id ?? '')?.reservations.push({ id, version, state, held });
      }
      return [...extracts.values()];
    });
  }

  @Get('orders/:id/story')
  story(@Param() { store, id }: OrderPath): Promise<StockStory> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const [[record], reservations] = await heldFor(manager, store, [id]);
      const lines = reservations.flatMap(({ lines: its, created_at }) =>
        its.map((line) => ({ ...line, at: created_at })),
      );
      const places = [...(record?.totals ?? []), ...(record?.reships ?? []), ...lines];
      const wanted = new Set(places.map(keyOf));
      const balances = await BALANCES.find(
        manager,
        store,
        'item',
        places.map(({ item }) => item),
      );
      const short = balances.filter((balance) => wanted.has(keyOf(balance)) && shortOf(balance) > 0);
      // A store that keeps no stock in Sanad has nothing to match its lines to.
      const isUnmatched =
        record?.unmatched_at && (await readStoreCopy(manager, store)).stocked_since !== null;
      const holds = short.length > 0 ? await holdsOf(manager, store, short) : [];
      return {
        steps: [
          ...(record?.totals ?? []).flatMap(({ item, location, steps }) =>
            steps.map((step) => ({ item, location, ...step })),
          ),
          ...(record?.reships ?? []).flatMap(({ item, location, held, shipped, since, left_at }) => [
            ...(held > 0 ? [{ item, location, at: since, held, units: 0 }] : []),
            ...(shipped > 0 ? [{ item, location, at: left_at, held: 0, units: -shipped }] : []),
          ]),
          ...lines.map(({ item, location, at, quantity }) => ({
            item,
            location,
            at,
            held: quantity,
            units: 0,
          })),
        ],
        waits: [
          ...short.flatMap(({ item, location }, at) =>
            (holds[at] ?? [])
              .filter((hold) => hold.order_id === id && hold.short > 0)
              .map((hold) =>
                waitFor(
                  'restock',
                  hold.since.toISOString(),
                  item,
                  `Item ${item} at ${location} is ${hold.short} short`,
                ),
              ),
          ),
          ...(isUnmatched ? record.matches : []).flatMap(({ line_id, unmatched }) =>
            unmatched && record ? waitFor('mapping', record.claim.placed_at, line_id, unmatched) : [],
          ),
        ],
      };
    });
  }

  /** Publishes a reservation as it stands under a new version, for a consumer that has missed one. */
  @Needs('discrepancies.work')
  @Post('reservations/:id/republish')
  republish(@Param() { store, id }: OrderPath, @Write() request: WriteRequest): Promise<Reservation> {
    return this.desk.write(store, { ...request, actor: undefined }, async (book, by) => {
      const [reservation] = await republishReservations(book, 'AND id = $2', id, by.cause);
      if (!reservation) throw Problem.notFound(`reservation ${id}`);
      return reservation;
    });
  }
}

async function heldFor(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<[OrderRecord[], Reservation[]]> {
  const reservations = await RESERVATIONS.find(manager, storeId, 'order_id', orderIds);
  return [
    await ORDER_STOCK.find(manager, storeId, 'order_id', orderIds),
    reservations.sort((a, b) => (a.id < b.id ? -1 : 1)),
  ];
}
