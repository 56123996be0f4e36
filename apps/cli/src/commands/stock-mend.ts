import type { Break, OrderStockView, Reconciliation, Settled } from '@sanad/inventory';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { printable, printJson, printTable } from '../print';
import { signed, stockClient, type StockOptions } from './stock-client';

const WHY = {
  item_unknown: 'no item matches',
  sku_ambiguous: 'its SKU matches several items',
  components_unknown: "its bundle's components are not known",
  location_unknown: 'its branch is not known',
};

const REMEDIES = {
  anchor: { route: 'anchor', column: 'ON HAND', none: 'Nothing to anchor.', done: 'Anchored.' },
  push: {
    route: 'pushes',
    column: 'IN SALLA',
    none: 'No difference to push.',
    done: 'These will be pushed.',
  },
};

/** Settles differences for Salla's figure, or for the ledger's. */
export async function settleDifferences(remedy: keyof typeof REMEDIES, options: StockOptions): Promise<void> {
  const { route, column, none, done } = REMEDIES[remedy];
  const { api, path } = await stockClient(options);
  const send = (query: string, expected_changes?: Settled['changes']): Promise<Settled> =>
    api.call('POST', `${path}/${route}${query}`, {
      item: options.item,
      location: options.location,
      expected_changes,
    });
  let { changes } = await send('?preview=true');
  if (!options.json && changes.length === 0) console.log(none);
  else if (!options.json)
    printTable(
      ['ITEM', 'LOCATION', column],
      changes.map(({ item, location, delta }) => [item, location, signed(delta)]),
    );
  const applied = changes.length > 0 && (await goesAhead(options));
  if (applied) ({ changes } = await send('', options.yes ? undefined : changes));
  if (options.json) printJson({ applied, changes });
  else if (applied) console.log(done);
}

export async function sweepStock(options: StockOptions): Promise<void> {
  const { api, path } = await stockClient(options);
  const reply = await api.call<object>('POST', `${path}/sweep`);
  console.log(
    options.json ? JSON.stringify(reply) : "Salla's quantities are being read, at a page a second.",
  );
}

function printOrderLines(orders: OrderStockView[]): void {
  printTable(
    ['ORDER', 'LINE', 'SKU', 'ITEM', 'LOCATION', '', 'NAME'],
    orders.flatMap(({ order_id, lines }) =>
      lines.map(({ id, sku, item = null, location = null, unmatched, name }) => [
        order_id,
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
  const { api, path } = await stockClient(options);
  const orders = await api.all<OrderStockView>(`${path}/unmatched`);
  if (options.json) printJson(orders);
  else if (orders.length === 0) console.log('Every line is matched.');
  else
    printOrderLines(
      orders.map((order) => ({ ...order, lines: order.lines.filter(({ unmatched }) => unmatched) })),
    );
}

export async function mapLine(order: string, line: string, options: StockOptions): Promise<void> {
  const { api, path } = await stockClient(options);
  const { item, location } = options;
  const mapped = await api.call<OrderStockView>('PUT', `${path}/orders/${order}/lines/${line}`, {
    item,
    location,
  });
  if (options.json) printJson(mapped);
  else printOrderLines([mapped]);
}

/** Exits non-zero if there is a break. */
export async function reconcileStock(options: StockOptions): Promise<void> {
  const { api, path } = await stockClient(options);
  let run = await api.call<Reconciliation>('POST', `${path}/reconciliations`);
  const itsPath = `${path}/reconciliations/${run.id}`;
  for (let waitMs = 10; run.breaks === null; waitMs = Math.min(1_000, waitMs * 1.2)) {
    await setTimeout(waitMs);
    run = await api.call('GET', itsPath);
  }
  if (run.breaks > 0) process.exitCode = 1;
  if (options.json) {
    const breaks = await api.all<Break>(`${itsPath}/breaks`);
    printJson(Object.assign(run, { breaks }));
    return;
  }
  for await (const { item, location, seq, detail } of api.list<Break>(`${itsPath}/breaks`))
    console.log(
      printable(`Item ${item} at ${location}${seq === null ? '' : `, movement ${seq}`}: ${detail}`),
    );
  console.log(
    `Balances: ${String(run.balances)}. Movements: ${String(run.movements)}. Breaks: ${run.breaks}.`,
  );
}
