import type { Destination, DrainView } from '@sanad/orders';
import { goesAhead } from '../agrees';
import { storeClient, withQuery } from '../api-client';
import { printJson, printTable } from '../print';
import { unitsCell } from './handling';
import type { RelocateOptions } from './relocate';

export async function rankDestinations(orderId: string, options: RelocateOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const route = withQuery(`${path}/orders/${orderId}/destinations`, { source: options.from });
  const ranked = await api.call<{ source: string; destinations: Destination[] }>('GET', route);
  if (options.json) printJson(ranked);
  else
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
}

function printPlan({ moves, left, unlocated, more }: DrainView): void {
  const rows = [
    ...moves.map(({ order_id, destination, items, reasons }) => [
      order_id,
      destination,
      items ? (unitsCell(items) ?? '') : 'all',
      reasons.join('. '),
    ]),
    ...left.map(({ order_id, why }) => [order_id, 'stays', null, why]),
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
  const { api, path } = await storeClient(options);
  const { reason, actor, split } = options;
  const send = (query: string): Promise<DrainView> =>
    api.call('POST', `${path}/drains${query}`, { branch, reason, actor, split });
  let drain = await send('?preview=true');
  if (!options.json) printPlan(drain);
  if (drain.moves.length > 0 && (await goesAhead(options))) drain = await send('');
  if (options.json) printJson(drain);
  else if (drain.id)
    console.log(
      `Moves under way: ${drain.moves.length}. To follow them: sanad relocate list --drain ${drain.id}`,
    );
  if (drain.left.length > 0) process.exitCode = 1;
}
