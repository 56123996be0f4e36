import type { Store } from '@sanad/contracts';
import type { Page } from '@sanad/http';
import type { CauseView, Run } from '@sanad/reconciliation';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, ApiError, withQuery } from '../api-client';
import { printJson } from '../print';
import { progressLine } from '../progress';
import { discrepancyClient, type DiscrepancyOptions, printCauses } from './discrepancies';

async function runFor(api: ApiClient, store: string, scope: Run['scope'], isQuiet: boolean): Promise<Run> {
  const path = `/v1/stores/${store}/reconciliations`;
  const show = progressLine();
  let run = await api.call<Run>('POST', path, { scope, actor: 'cli' });
  while (run.finished_at === null) {
    await setTimeout(200);
    run = await api.call<Run>('GET', `${path}/${run.id}`);
    if (!isQuiet)
      show(`Store ${store}: ${run.state}. Orders compared: ${run.compared}`, run.finished_at !== null);
  }
  return run;
}

/** Exits 1 while a serious discrepancy is open, and else 2 if a source could not be reached. */
export async function reconcile(options: DiscrepancyOptions & { full?: boolean }): Promise<void> {
  const { api, store, path } = await discrepancyClient(options);
  // A store that does not exist has nothing open, and must not pass for one that is in order.
  const stores = await (
    store ? api.store(store).then((store) => [store]) : api.all<Store>('/v1/stores')
  ).catch((error: unknown) => {
    if (!(store && error instanceof ApiError && error.status === 503)) throw error;
    return [{ id: store }];
  });
  const runs = [];
  for (const { id } of stores)
    runs.push(await runFor(api, id, options.full ? 'full' : 'changed', options.json ?? false));
  const { data: causes } = await api.call<Page<CauseView>>(
    'GET',
    withQuery(`${path}/causes`, { lang: options.lang }),
  );
  const unreachable = [...new Set(runs.flatMap((run) => run.unreachable))];

  if (options.json) printJson({ runs, causes });
  else printCauses(causes);
  if (unreachable.length > 0)
    console.error(
      `sanad: It could not reach ${unreachable.join(', ')}, and has closed nothing that depends on that`,
    );
  process.exitCode = causes.some(({ severity }) => severity === 'serious')
    ? 1
    : unreachable.length > 0
      ? 2
      : 0;
}
