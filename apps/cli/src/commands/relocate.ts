import type { Order, RelocatedUnits } from '@sanad/contracts';
import type { LedgerEntry, RelocationView } from '@sanad/orders';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, storeClient, type StoreOptions } from '../api-client';
import { printable, printJson, printTable } from '../print';
import { printEvidence, printOutcome } from './relocation-report';

const UNDER_WAY = ['prepared', 'sending', 'accepted', 'unknown', 'reconciling'];

export interface RelocateOptions extends StoreOptions {
  reason?: string;
  actor?: string;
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
async function follow(
  api: ApiClient,
  path: string,
  started: RelocationView,
  options: RelocateOptions,
): Promise<void> {
  let relocation = started;
  let lastShown = '';
  const since = Date.now();
  while (options.follow && UNDER_WAY.includes(relocation.state)) {
    const { state, detail, waits_for } = relocation;
    const line = `${state}${waits_for ? `: it waits for relocation ${waits_for}` : detail ? `: ${detail}` : ''}`;
    if (line !== lastShown && !options.json) console.error(printable(line));
    lastShown = line;
    await setTimeout(Math.min(2_000, 100 + (Date.now() - since) / 10));
    relocation = await api.call('GET', `${path}/relocations/${relocation.id}`);
  }
  if (options.json) printJson(relocation);
  else printOutcome(relocation);
  if (options.follow && !relocation.moved) process.exitCode = 1;
}

/** The relocation that this command may have made before: the one with its key, or else the order's last. */
async function earlierRun(
  api: ApiClient,
  path: string,
  order_id: string,
  { key: operation_key, to, reason }: RelocateOptions,
): Promise<RelocationView | undefined> {
  const query = operation_key ? { operation_key } : { order_id };
  const [last] = await api.all<RelocationView>(`${path}/relocations`, query);
  if (operation_key) return last;
  return last?.destination === to && last?.reason === reason && last?.moved !== false ? last : undefined;
}

export async function relocateOrder(orderId: string, options: RelocateOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor, to: destination, item: items, key: operation_key, expectedVersion } = options;
  // A repeat must name the first one's source, and not the branch that the order has reached since.
  const earlier = await earlierRun(api, path, orderId, options);
  const source =
    options.from ?? earlier?.source ?? (await api.call<Order>('GET', `${path}/orders/${orderId}`)).branch_id;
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
  await follow(api, path, await api.call('POST', `${path}/orders/${orderId}/relocations`, body), options);
}

export async function applyRemedy(
  remedy: RelocationView['next_actions'][number],
  id: string,
  options: RelocateOptions,
): Promise<void> {
  const { reason, actor } = options;
  const moved = options.unmoved ? false : options.moved;
  if (remedy === 'review' && moved === undefined) throw new Error('Say --moved or --unmoved');
  const { api, path } = await storeClient(options);
  await follow(
    api,
    path,
    await api.call('POST', `${path}/relocations/${id}/${remedy}`, { reason, actor, moved }),
    options,
  );
}

export async function listRelocations(
  options: RelocateOptions & Partial<Record<'order' | 'state' | 'drain' | 'missing', string>>,
): Promise<void> {
  const { api, path } = await storeClient(options);
  const { order: order_id, state, drain: drain_id, missing } = options;
  const all = await api.all<RelocationView>(`${path}/relocations`, { order_id, state, drain_id, missing });
  if (options.json) printJson(all);
  else if (all.length === 0) console.log('No relocation.');
  else
    printTable(
      ['ID', 'ORDER', 'FROM', 'TO', 'STATE', 'MISSING'],
      all.map((relocation) => [
        relocation.id,
        relocation.order_id,
        relocation.source,
        relocation.destination,
        relocation.state,
        relocation.missing.join() || null,
      ]),
    );
}

export async function showRelocation(id: string, options: RelocateOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const relocation = await api.call<RelocationView>('GET', `${path}/relocations/${id}`);
  const ledger = await api.all<LedgerEntry>(`${path}/relocations/${id}/ledger`);
  if (options.json) printJson({ ...relocation, ledger });
  else printEvidence(relocation, ledger);
}
