import type { Run } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import type { GatewayClient } from '../api/connect';
import { hasStatus } from '../api/route-client';
import { printJson } from '../print';
import { progressLine } from '../progress';
import { connectToDiscrepancies, type DiscrepancyOptions, printCauses } from './discrepancies';

async function runFor(
  gateway: GatewayClient,
  store: string,
  scope: Run['scope'],
  isQuiet: boolean,
): Promise<Run> {
  const api = gateway.forStore(store);
  const show = progressLine();
  let run = await api.call('POST /reconciliations', { body: { scope, actor: 'cli' } });
  while (run.finished_at === null) {
    await setTimeout(200);
    run = await api.call('GET /reconciliations/{id}', { id: run.id });
    if (!isQuiet)
      show(`Store ${store}: ${run.state}. Orders compared: ${run.compared}`, run.finished_at !== null);
  }
  return run;
}

/** Exits 1 while a serious discrepancy is open, and else 2 if a source could not be reached. */
export async function reconcile(options: DiscrepancyOptions & { full?: boolean }): Promise<void> {
  const { api, gateway, storeId } = await connectToDiscrepancies(options);
  // A store that does not exist has nothing open, and must not pass for one that is in order.
  const stores = await (
    storeId
      ? gateway
          .forStore(storeId)
          .call('GET /')
          .then((store) => [store])
      : gateway.all('GET /v1/stores')
  ).catch((error: unknown) => {
    if (!(storeId && hasStatus(error, 503))) throw error;
    return [{ id: storeId }];
  });
  const runs = [];
  for (const { id } of stores)
    runs.push(await runFor(gateway, id, options.full ? 'full' : 'changed', options.json ?? false));
  const { data: causes } = await api.call('GET /discrepancies/causes', { query: { lang: options.lang } });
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
