import type { RelocatedUnits } from '@sanad/contracts';
import type { RelocationView } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import { connectToStore, type StoreClient, type StoreQuery } from '../api/connect';
import { connectToOrder, findOrderById, findOrderId, orderNumbersIn } from '../api/find-order';
import { printable, printJson, printTable } from '../print';
import type { ReasonOptions } from './order-terms';
import { printEvidence, printOutcome } from './relocation-report';

const UNDER_WAY = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

export interface RelocateOptions extends ReasonOptions {
  from?: string;
  to?: string;
  item?: RelocatedUnits[];
  key?: string;
  expectedVersion?: number;
  follow?: boolean;
  moved?: boolean;
  unmoved?: boolean;
}

/** Exits non-zero if it ends without having moved. Ctrl-C leaves it running. */
async function follow(api: StoreClient, started: RelocationView, options: RelocateOptions): Promise<void> {
  let relocation = started;
  let lastShown = '';
  const since = Date.now();
  while (options.follow && UNDER_WAY.includes(relocation.state)) {
    const { state, detail, waits_for } = relocation;
    const line = `${state}${waits_for ? `: it waits for relocation ${waits_for}` : detail ? `: ${detail}` : ''}`;
    if (line !== lastShown && !options.json) console.error(printable(line));
    lastShown = line;
    await setTimeout(Math.min(2_000, 100 + (Date.now() - since) / 10));
    relocation = await api.call('GET /relocations/{id}', { id: relocation.id });
  }
  if (options.json) printJson(relocation);
  else printOutcome(relocation, await findOrderById(api, relocation.order_id));
  if (options.follow && !relocation.moved) process.exitCode = 1;
}

/** The relocation that this command may have made before: the one with its key, or else the order's last. */
async function earlierRun(
  api: StoreClient,
  order_id: string,
  { key: operation_key, to, reason }: RelocateOptions,
): Promise<RelocationView | undefined> {
  const query = operation_key ? { operation_key } : { order_id };
  const [last] = await api.all('GET /relocations', { query });
  if (operation_key) return last;
  return last && last.destination === to && last.reason === reason && last.moved !== false ? last : undefined;
}

export async function relocateOrder(name: string, options: RelocateOptions & { to: string }): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const { reason, actor, to: destination, item: items, key: operation_key, expectedVersion } = options;
  // A repeat must name the first one's source, and not the branch that the order has reached since.
  const earlier = await earlierRun(api, order.id, options);
  const source =
    options.from ?? earlier?.source ?? (await api.call('GET /orders/{id}', { id: order.id })).branch_id;
  if (source === null) throw new Error("The order's branch is not known yet. Give it with --from");
  const body = {
    source,
    destination,
    items,
    reason,
    actor,
    operation_key,
    expected_version: expectedVersion,
  };
  await follow(api, await api.call('POST /orders/{id}/relocations', { id: order.id, body }), options);
}

export async function applyFix(
  fixCommand: RelocationView['next_actions'][number],
  id: string,
  options: RelocateOptions,
): Promise<void> {
  const { reason, actor } = options;
  const moved = options.unmoved ? false : options.moved;
  if (fixCommand === 'review' && moved === undefined) throw new Error('Say --moved or --unmoved');
  const { api } = await connectToStore(options);
  await follow(
    api,
    await api.call(`POST /relocations/{id}/${fixCommand}`, { id, body: { reason, actor, moved } }),
    options,
  );
}

export async function listRelocations(
  options: RelocateOptions & {
    order?: string;
    state?: StoreQuery<'GET /relocations'>['state'];
    drain?: string;
    missing?: string;
  },
): Promise<void> {
  const { api } = await connectToStore(options);
  const { state, drain: drain_id, missing } = options;
  const order_id = await findOrderId(api, options.order);
  const all = await api.all('GET /relocations', { query: { order_id, state, drain_id, missing } });
  if (options.json) {
    printJson(all);
    return;
  }
  if (all.length === 0) {
    console.log('No relocations.');
    return;
  }
  const numberOf = await orderNumbersIn(api, all);
  printTable(
    ['ID', 'ORDER', 'FROM', 'TO', 'STATE', 'MISSING'],
    all.map((relocation) => [
      relocation.id,
      numberOf(relocation.order_id),
      relocation.source,
      relocation.destination,
      relocation.state,
      relocation.missing.join() || null,
    ]),
  );
}

export async function showRelocation(id: string, options: RelocateOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const relocation = await api.call('GET /relocations/{id}', { id });
  const ledger = await api.all('GET /relocations/{id}/ledger', { id });
  if (options.json) printJson({ ...relocation, ledger });
  else printEvidence(relocation, ledger, await findOrderById(api, relocation.order_id));
}
