import type { OrderStockView, Settled } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { connectToStore } from '../api/connect';
import { connectToOrder, type OrderNumbers, orderNumbersIn } from '../api/find-order';
import { printable, printJson, printResult, printTable } from '../print';
import { signed, type StockOptions } from './stock-client';

const WHY = {
  item_unknown: 'no item matches',
  sku_ambiguous: 'its SKU matches several items',
  components_unknown: "its bundle's components are not known",
  location_unknown: 'its branch is not known',
};

const FIXES = {
  anchor: { route: 'anchor', column: 'ON HAND', none: 'Nothing to anchor.', done: 'Anchored.' },
  push: {
    route: 'pushes',
    column: 'IN SALLA',
    none: 'No difference to push.',
    done: 'These will be pushed.',
  },
} as const;

/** Settles differences for Salla's figure, or for the ledger's. */
export async function settleDifferences(
  fixCommand: keyof typeof FIXES,
  options: StockOptions,
): Promise<void> {
  const { route, column, none, done } = FIXES[fixCommand];
  const { api } = await connectToStore(options);
  const send = (preview?: true, expected_changes?: Settled['changes']): Promise<Settled> =>
    api.call(`POST /stock/${route}`, {
      query: { preview },
      body: {
        item: options.item,
        location: options.location,
        expected_changes,
      },
    });
  let { changes } = await send(true);
  if (!options.json && changes.length === 0) console.log(none);
  else if (!options.json)
    printTable(
      ['ITEM', 'LOCATION', column],
      changes.map(({ item, location, delta }) => [item, location, signed(delta)]),
    );
  const applied = changes.length > 0 && (await goesAhead(options));
  if (applied) ({ changes } = await send(undefined, options.yes ? undefined : changes));
  if (options.json) printJson({ applied, changes });
  else if (applied) console.log(done);
}

export async function sweepStock(options: StockOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const reply = await api.call('POST /stock/sweep');
  printResult(reply, options, "Salla's quantities are being read, at a page a second.");
}

function printOrderLines(orders: OrderStockView[], numberOf: OrderNumbers): void {
  printTable(
    ['ORDER', 'LINE', 'SKU', 'ITEM', 'LOCATION', '', 'NAME'],
    orders.flatMap(({ order_id, lines }) =>
      lines.map(({ id, sku, item = null, location = null, unmatched, name }) => [
        numberOf(order_id),
        id,
        sku,
        item,
        location,
        unmatched ? WHY[unmatched] : 'matched',
        name,
      ]),
    ),
  );
}

export async function listUnmatched(options: StockOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const orders = await api.all('GET /stock/unmatched');
  if (options.json) printJson(orders);
  else if (orders.length === 0) console.log('Every line is matched.');
  else
    printOrderLines(
      orders.map((order) => ({ ...order, lines: order.lines.filter(({ unmatched }) => unmatched) })),
      await orderNumbersIn(api, orders),
    );
}

export async function mapLine(name: string, line: string, options: StockOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const { item, location } = options;
  const mapped = await api.call('PUT /stock/orders/{id}/lines/{line}', {
    id: order.id,
    line,
    body: {
      item,
      location,
    },
  });
  if (options.json) printJson(mapped);
  else printOrderLines([mapped], () => order.number);
}

/** Exits non-zero if there is a break. */
export async function reconcileStock(options: StockOptions): Promise<void> {
  const { api } = await connectToStore(options);
  let run = await api.call('POST /stock/reconciliations');
  const { id } = run;
  for (let waitMs = 10; run.breaks === null; waitMs = Math.min(1_000, waitMs * 1.2)) {
    await setTimeout(waitMs);
    run = await api.call('GET /stock/reconciliations/{id}', { id });
  }
  if (run.breaks > 0) process.exitCode = 1;
  if (options.json) {
    const breaks = await api.all('GET /stock/reconciliations/{id}/breaks', { id });
    printJson(Object.assign(run, { breaks }));
    return;
  }
  for await (const { item, location, seq, detail } of api.list('GET /stock/reconciliations/{id}/breaks', {
    id,
  }))
    console.log(
      printable(`Item ${item} at ${location}${seq === null ? '' : `, movement ${seq}`}: ${detail}`),
    );
  console.log(
    `Balances: ${String(run.balances)}. Movements: ${String(run.movements)}. Breaks: ${run.breaks}.`,
  );
}
