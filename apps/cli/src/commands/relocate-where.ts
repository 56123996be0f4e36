import type { DrainView } from '@sanad/contracts/api';
import { goesAhead } from '../agrees';
import { connectToStore, type StoreClient } from '../api/connect';
import { connectToOrder, orderNumbersIn } from '../api/find-order';
import { printJson, printProducts, printTable } from '../print';
import { unitsCell } from './handling';
import type { RelocateOptions } from './relocate';

export async function rankDestinations(orderName: string, options: RelocateOptions): Promise<void> {
  const { api, order } = await connectToOrder(orderName, options);
  const ranked = await api.call('GET /orders/{id}/destinations', {
    id: order.id,
    query: { source: options.from },
  });
  if (options.json) {
    printJson(ranked);
    return;
  }
  printTable(
    ['RANK', 'BRANCH', 'CAN FILL', 'WHY', 'NAME'],
    ranked.destinations.map(({ branch, name, eligible, items, reasons }, at) => [
      eligible ? at + 1 : null,
      branch,
      unitsCell(items),
      reasons.join('. '),
      name,
    ]),
  );
  printProducts(order.lines);
}

async function printPlan(api: StoreClient, { moves, left, unlocated, more }: DrainView): Promise<void> {
  const numberOf = await orderNumbersIn(api, [...moves, ...left]);
  const rows = [
    ...moves.map(({ order_id, destination, items, reasons }) => [
      numberOf(order_id),
      destination,
      items ? (unitsCell(items) ?? '') : 'all',
      reasons.join('. '),
    ]),
    ...left.map(({ order_id, why }) => [numberOf(order_id), 'stays', null, why]),
  ];
  if (rows.length > 0) printTable(['ORDER', 'TO', 'UNITS', 'WHY'], rows);
  console.log(`Moves: ${moves.length}. Orders that stay: ${left.length}.`);
  if (unlocated > 0)
    console.log(`Open orders whose branch is not known yet, and which are left out: ${unlocated}.`);
  if (more) console.log('The branch has more orders than one drain takes. Run it again for the next.');
}

/** Shows the plan first. Exits non-zero if an order stays. */
export async function drainBranch(
  branch: string,
  options: RelocateOptions & { split?: boolean; yes?: boolean },
): Promise<void> {
  const { api } = await connectToStore(options);
  const { reason, actor, split } = options;
  const send = (preview?: true): Promise<DrainView> =>
    api.call('POST /drains', { query: { preview }, body: { branch, reason, actor, split } });
  let drain = await send(true);
  if (!options.json) await printPlan(api, drain);
  if (drain.moves.length > 0 && (await goesAhead(options))) drain = await send();
  if (options.json) printJson(drain);
  else if (drain.id)
    console.log(
      `Moves under way: ${drain.moves.length}. To follow them: sanad relocate list --drain ${drain.id}`,
    );
  if (drain.left.length > 0) process.exitCode = 1;
}
