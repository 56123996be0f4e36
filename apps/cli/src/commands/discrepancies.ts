import type { Caller } from '@sanad/access';
import type { Discrepancy, DiscrepancyWithHistory } from '@sanad/extracts';
import type { Language, Page } from '@sanad/http';
import type { BulkPreview, BulkResult, CauseView } from '@sanad/reconciliation';
import { goesAhead } from '../agrees';
import { ApiClient, type StoreOptions, withQuery } from '../api-client';
import { printJson, printLines, printTable } from '../print';

export interface DiscrepancyOptions extends StoreOptions {
  lang?: Language;
  state?: string;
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

/** The store that was named, or else the key's. The operator sees every store's. */
export async function discrepancyClient(
  options: StoreOptions,
): Promise<{ api: ApiClient; store: string | null; path: string }> {
  const api = await ApiClient.find(options);
  const store = options.store ?? (await api.call<Caller>('GET', '/v1/me')).store;
  return { api, store, path: store === null ? '/v1/discrepancies' : `/v1/stores/${store}/discrepancies` };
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
  const { api, path } = await discrepancyClient(options);
  const { data } = await api.call<Page<CauseView>>(
    'GET',
    withQuery(`${path}/causes`, { lang: options.lang }),
  );
  if (options.json) printJson(data);
  else printCauses(data);
}

function printList(all: Discrepancy[]): void {
  printTable(
    ['ID', 'STATE', 'SEVERITY', 'STORE', 'ORDER', 'ASSIGNEE', 'WHAT'],
    all.map(({ id, state, severity, store_id, order_id, assignee, title }) => [
      id,
      state,
      severity,
      store_id,
      order_id,
      assignee,
      title,
    ]),
  );
}

export async function listDiscrepancies(options: DiscrepancyOptions): Promise<void> {
  const { api, path } = await discrepancyClient(options);
  const { state, cause, order: order_id, assignee, lang } = options;
  const all = await api.all<Discrepancy>(path, { state, cause, order_id, assignee, lang });
  if (options.json) printJson(all);
  else if (all.length === 0) console.log('There are none.');
  else printList(all);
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
  const { api, path } = await discrepancyClient(options);
  const discrepancy = await api.call<DiscrepancyWithHistory>(
    'GET',
    withQuery(`${path}/${id}`, { lang: options.lang }),
  );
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
  const { api, path } = await discrepancyClient(options);
  const body = { actor, reason, text, assignee };
  if (id === undefined)
    return actOnCause(
      api,
      `${path}/causes/${String(cause)}/${action}`,
      action,
      { ...body, per_second: options.rate },
      options,
    );

  let expected_version: number | undefined;
  if (action === 'fix' || action === 'accept') {
    const seen = await api.call<Discrepancy>('GET', withQuery(`${path}/${id}`, { lang: options.lang }));
    if (!options.json) printOne(seen);
    const isPossible = seen.state === 'open' && (action === 'accept' || seen.proposed_fix.mode !== 'by_hand');
    if (isPossible && !(await goesAhead(options))) return;
    expected_version = options.expectedVersion ?? seen.version;
  }
  const after = await api.call<Discrepancy>('POST', `${path}/${id}/${action}`, { ...body, expected_version });
  console.log(
    options.json
      ? JSON.stringify(after)
      : action === 'fix'
        ? 'The fix is applied. It closes once its sides agree.'
        : `${DONE[action]} it.`,
  );
}

/** Exits non-zero if any is refused. */
async function actOnCause(
  api: ApiClient,
  path: string,
  action: Action,
  body: object,
  options: DiscrepancyOptions,
): Promise<void> {
  const preview = await api.call<BulkPreview>(
    'POST',
    withQuery(path, { preview: 'true', lang: options.lang }),
    body,
  );
  const { preview_id, count, examples } = preview;
  if (!options.json) {
    printList(examples);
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
    const { done, refused, remaining } = await api.call<BulkResult>('POST', path, { ...body, preview_id });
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
