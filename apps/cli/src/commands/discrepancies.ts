import type { BulkPreview, BulkResult, CauseView, Discrepancy, Explanation } from '@sanad/contracts/api';
import { goesAhead } from '../agrees';
import { connect, type GatewayClient, selectedStoreId, type StoreOptions } from '../api/connect';
import { findOrderIdInStore, type OrderNumbers, orderNumbersIn } from '../api/find-order';
import { RouteClient, type RoutesBelow } from '../api/route-client';
import { printJson, printLines, printTable } from '../print';

export interface DiscrepancyOptions extends StoreOptions {
  lang?: Explanation['language'];
  state?: Discrepancy['state'] | 'any';
  cause?: string;
  order?: string;
  assignee?: string;
  actor?: string;
  reason?: string;
  text?: string;
  to?: string;
  rate?: number;
  expectedVersion?: number;
  yes?: boolean;
}

export type Action = 'fix' | 'accept' | 'assign' | 'comment';

type DiscrepancyClient = RouteClient<RoutesBelow<'/v1'>>;

/** Covers the store that was named, or else the key's. The admin key covers every store. */
export async function connectToDiscrepancies(
  options: StoreOptions,
): Promise<{ api: DiscrepancyClient; gateway: GatewayClient; storeId: string | null }> {
  const gateway = await connect(options);
  const storeId = await selectedStoreId(gateway, options.store);
  const api: DiscrepancyClient = new RouteClient(
    gateway.connection,
    storeId === null ? '/v1' : `/v1/stores/${storeId}`,
  );
  return { api, gateway, storeId };
}

export function printCauses(causes: CauseView[]): void {
  if (causes.length === 0) return console.log('No discrepancy is open.');
  printTable(
    ['SEVERITY', 'OPEN', 'CAUSE', 'SINCE', 'THE OLDEST'],
    causes.map(({ severity, count, cause, oldest }) => [
      severity,
      count,
      cause,
      oldest.opened_at,
      oldest.title,
    ]),
  );
  console.log('\n"sanad discrepancies list --cause CAUSE" lists those of one.');
}

export async function showCauses(options: DiscrepancyOptions): Promise<void> {
  const { api } = await connectToDiscrepancies(options);
  const { data } = await api.call('GET /discrepancies/causes', { query: { lang: options.lang } });
  if (options.json) printJson(data);
  else printCauses(data);
}

async function printList(gateway: GatewayClient, all: Discrepancy[]): Promise<void> {
  const numbersByStore = new Map<string | null, OrderNumbers>();
  for (const storeId of new Set(all.flatMap(({ store_id }) => store_id ?? []))) {
    const ofStore = all.filter(({ store_id }) => store_id === storeId);
    numbersByStore.set(storeId, await orderNumbersIn(gateway.forStore(storeId), ofStore));
  }
  printTable(
    ['ID', 'STATE', 'SEVERITY', 'STORE', 'ORDER', 'ASSIGNEE', 'WHAT'],
    all.map(({ id, state, severity, store_id, order_id, assignee, title }) => [
      id,
      state,
      severity,
      store_id,
      numbersByStore.get(store_id)?.(order_id) ?? order_id,
      assignee,
      title,
    ]),
  );
}

export async function listDiscrepancies(options: DiscrepancyOptions): Promise<void> {
  const { api, gateway, storeId } = await connectToDiscrepancies(options);
  const { state, cause, assignee, lang } = options;
  const order_id = await findOrderIdInStore(gateway, storeId, options.order);
  const all = await api.all('GET /discrepancies', { query: { state, cause, order_id, assignee, lang } });
  if (options.json) printJson(all);
  else if (all.length === 0) console.log('No discrepancies.');
  else await printList(gateway, all);
}

const MODES = {
  automatic: 'Sanad applies this by itself',
  on_request: 'Proposed fix',
  by_hand: 'To do by hand',
};

function printOne(discrepancy: Discrepancy): void {
  const {
    title,
    state,
    severity,
    version,
    owner,
    subject,
    cause,
    assignee,
    detail,
    sides,
    proposed_fix: fix,
  } = discrepancy;
  printLines([
    title,
    `${state}, ${severity}, version ${version}${assignee ? `, assigned to ${assignee}` : ''}. Found by ${owner} in ${subject}. Cause: ${cause}`,
    detail,
    ...sides.map(({ source, value, at }) => `  ${source}: ${value} (${at})`),
    state === 'open' && `${MODES[fix.mode]}: ${fix.description}`,
    state === 'open' && fix.command && `  ${fix.command}`,
  ]);
}

export async function showDiscrepancy(id: string, options: DiscrepancyOptions): Promise<void> {
  const { api } = await connectToDiscrepancies(options);
  const discrepancy = await api.call('GET /discrepancies/{id}', { id, query: { lang: options.lang } });
  if (options.json) {
    printJson(discrepancy);
    return;
  }
  printOne(discrepancy);
  console.log();
  printTable(
    ['WHEN', 'WHAT', 'WHO', ''],
    discrepancy.history.map(({ at, event, actor, text }) => [at, event, actor, text ?? '']),
  );
}

const DONE = { fix: 'Fixed', accept: 'Accepted', assign: 'Assigned', comment: 'Commented on' };

export async function actOnDiscrepancies(
  action: Action,
  id: string | undefined,
  options: DiscrepancyOptions,
): Promise<void> {
  const { cause, actor, reason, text, to: assignee } = options;
  if ((id === undefined) === (cause === undefined)) throw new Error('Name one discrepancy, or pass --cause');
  if (id === undefined) return actOnCause(action, String(cause), options);
  const { api } = await connectToDiscrepancies(options);

  let expected_version: number | undefined;
  if (action === 'fix' || action === 'accept') {
    const seen = await api.call('GET /discrepancies/{id}', { id, query: { lang: options.lang } });
    if (!options.json) printOne(seen);
    const isPossible = seen.state === 'open' && (action === 'accept' || seen.proposed_fix.mode !== 'by_hand');
    if (isPossible && !(await goesAhead(options))) return;
    expected_version = options.expectedVersion ?? seen.version;
  }
  const after = await api.call(`POST /discrepancies/{id}/${action}`, {
    id,
    body: { actor, reason, text, assignee, expected_version },
  });
  console.log(
    options.json
      ? JSON.stringify(after)
      : action === 'fix'
        ? 'The fix is applied. It closes once its sides agree.'
        : `${DONE[action]} it.`,
  );
}

/** Exits non-zero if any is refused. */
async function actOnCause(action: Action, cause: string, options: DiscrepancyOptions): Promise<void> {
  const { api, gateway } = await connectToDiscrepancies(options);
  const { actor, reason, text, to: assignee, rate: per_second, lang } = options;
  const route = `POST /discrepancies/causes/{cause}/${action}` as const;
  const body = { actor, reason, text, assignee, per_second };
  const preview = (await api.call(route, { cause, query: { preview: true, lang }, body })) as BulkPreview;
  const { preview_id, count, examples } = preview;
  if (!options.json) {
    await printList(gateway, examples);
    printLines([
      `${count} are open in all.`,
      action === 'fix' && `Proposed fix: ${examples[0]?.proposed_fix.description ?? ''}`,
    ]);
  }
  if (!(await goesAhead(options))) {
    if (options.json) printJson(preview);
    return;
  }

  const total: BulkResult = { done: 0, refused: [], remaining: count };
  while (total.remaining > 0) {
    const { done, refused, remaining } = (await api.call(route, {
      cause,
      body: { ...body, preview_id },
    })) as BulkResult;
    Object.assign(total, { done: total.done + done, refused: [...total.refused, ...refused], remaining });
  }
  if (total.refused.length > 0) process.exitCode = 1;
  if (options.json) {
    printJson(total);
    return;
  }
  printLines([
    ...total.refused.map(({ current, detail }) => `${current.id}  refused: ${detail}`),
    `${DONE[action]} ${total.done} of ${count}.`,
  ]);
}
