import type { Movement } from '@sanad/contracts';
import type { Page } from '@sanad/http';
import type { Hold, StockView } from '@sanad/inventory';
import { withQuery } from '../api-client';
import { printJson, printTable } from '../print';
import { signed, stockClient, type StockOptions } from './stock-client';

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
      ['ITEM', 'SKU', 'LOCATION', 'ON HAND', 'RESERVED', 'AVAILABLE', ''],
      levels.map((level) => {
        const { item, sku, location, on_hand, reserved, available } = level;
        return [item, sku, location, on_hand, reserved, available ?? 'unlimited', noteOn(level)];
      }),
    );
}

export async function listStock(
  options: StockOptions & { sku?: string; differences?: boolean },
): Promise<void> {
  const { api, path, as_of } = await stockClient(options);
  const { item, location, sku, differences } = options;
  const levels = await api.all<StockView>(path + (differences ? '/differences' : ''), {
    item,
    location,
    sku,
    as_of,
  });
  if (options.json) printJson(levels);
  else if (differences && levels.length === 0)
    console.log('Nothing is short, and nothing differs from Salla.');
  else printLevels(levels);
}

/** An item's balances, who holds them, and the newest movements of each. */
export async function explainItem(item: string, options: StockOptions): Promise<void> {
  const { api, path } = await stockClient(options);
  const levels = await api.all<StockView>(path, { item, location: options.location });
  if (levels.length === 0)
    throw new Error(`Item ${item} has no stock. To find an item by its SKU: sanad stock --sku SKU`);
  const explained = [];
  for (const level of levels) {
    const place = { item, location: level.location };
    const newest = withQuery(`${path}/movements`, { ...place, limit: String(MOVEMENTS_SHOWN) });
    const { data: movements } = await api.call<Page<Movement>>('GET', newest);
    explained.push({ ...level, holds: await api.all<Hold>(`${path}/holds`, place), movements });
  }
  if (options.json) {
    printJson(explained);
    return;
  }
  printLevels(levels);
  for (const { location, holds, movements } of explained) {
    const holders = holds.map(
      ({ reference, quantity, short }) => `${reference} ×${quantity}${short ? ` (${short} short)` : ''}`,
    );
    console.log(`\nAt ${location}${holds.length > 0 ? `, held by ${holders.join(', ')}` : ''}`);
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
