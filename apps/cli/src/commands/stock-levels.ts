import type { StockView } from '@sanad/contracts/api';
import { connectToStore } from '../api/connect';
import { orderNumbersIn } from '../api/find-order';
import { printJson, printLines, printTable } from '../print';
import { connectToStock, signed, type StockOptions } from './stock-client';

const MOVEMENTS_SHOWN = 20;

function noteOn({ short, unexplained, blocked, safety_stock, adjustment, salla }: StockView): string {
  const notes = [
    [short, `${short} short`],
    [blocked, `${blocked} blocked`],
    [safety_stock, `${safety_stock} safety stock`],
    [adjustment, `${signed(adjustment)} by policy`],
    [unexplained, `${signed(unexplained)} unexplained`],
    [salla?.difference, `Salla differs by ${signed(salla?.difference ?? 0)}`],
    [typeof salla?.quantity_as_sent === 'string', `Salla gives ${JSON.stringify(salla?.quantity_as_sent)}`],
    [salla?.to_push, `${signed(salla?.to_push ?? 0)} to push`],
  ] as const;
  return notes.flatMap(([units, note]) => (units ? note : [])).join(', ');
}

function printLevels(levels: StockView[]): void {
  if (levels.length === 0) console.log('No stock.');
  else
    printTable(
      ['ITEM', 'SKU', 'LOCATION', 'ON HAND', 'RESERVED', 'AVAILABLE', '', 'PRODUCT'],
      levels.map((level) => {
        const { item, sku, location, on_hand, reserved, available } = level;
        return [item, sku, location, on_hand, reserved, available ?? 'unlimited', noteOn(level), level.name];
      }),
    );
}

export async function listStock(
  options: StockOptions & { sku?: string; differences?: boolean },
): Promise<void> {
  const { api, as_of } = await connectToStock(options);
  const { item, location, sku, differences } = options;
  const levels = await api.all(differences ? 'GET /stock/differences' : 'GET /stock', {
    query: { item, location, sku, as_of },
  });
  if (options.json) printJson(levels);
  else if (differences && levels.length === 0)
    console.log('Nothing is short, and nothing differs from Salla.');
  else printLevels(levels);
}

/** An item's balances, who holds them, and the newest movements of each. */
export async function explainItem(item: string, options: StockOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const levels = await api.all('GET /stock', { query: { item, location: options.location } });
  if (levels.length === 0)
    throw new Error(`Item ${item} has no stock. To find an item by its SKU: sanad stock --sku SKU`);
  const explained = [];
  for (const level of levels) {
    const place = { item, location: level.location };
    const { data: movements } = await api.call('GET /stock/movements', {
      query: { ...place, limit: MOVEMENTS_SHOWN },
    });
    explained.push({ ...level, holds: await api.all('GET /stock/holds', { query: place }), movements });
  }
  if (options.json) {
    printJson(explained);
    return;
  }
  printLevels(levels);
  const numberOf = await orderNumbersIn(
    api,
    explained.flatMap(({ holds }) => holds),
  );
  for (const { location, holds, movements } of explained) {
    const holders = holds.map(
      ({ reference, order_id, quantity, short }) =>
        `${order_id ? `order ${numberOf(order_id)}` : reference} ×${quantity}${short ? ` (${short} short)` : ''}`,
    );
    console.log();
    printLines([`At ${location}${holds.length > 0 ? `, reserved for ${holders.join(', ')}` : ''}`]);
    printTable(
      ['SEQ', 'WHEN', 'REASON', 'DELTA', 'AFTER', 'HELD', 'ACTOR', 'REFERENCE'],
      movements.toReversed().map((movement) => {
        const { seq, occurred_at, reason, delta, quantity_after, held_delta, actor, reference } = movement;
        return [
          seq,
          occurred_at,
          reason,
          signed(delta),
          quantity_after,
          signed(held_delta),
          actor,
          reference,
        ];
      }),
    );
  }
}
