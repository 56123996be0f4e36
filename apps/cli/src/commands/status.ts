import type { SystemStatus } from '@sanad/gateway';
import { ApiClient, type ApiOptions } from '../api-client';
import { printJson, printSection, printTable, type Row } from '../print';

type Service = SystemStatus['services'][number];

export const troubleOf = (service: Service): string | null =>
  'error' in service ? service.error : (service.outbox.stalled ?? service.consumer?.stalled ?? null);

function rowOf(service: Service): Row {
  const trouble = troubleOf(service);
  if ('error' in service) return [service.name, 'down', null, null, null, trouble];
  const { name, ready, outbox, consumer, dead_letters } = service;
  const state = trouble ? 'stalled' : ready ? 'ready' : 'starting';
  const waiting = outbox.pending > 0 ? `${outbox.pending} (${Math.round(outbox.oldest_seconds)} s)` : 0;
  return [name, state, waiting, consumer?.lag ?? null, dead_letters, trouble ?? ''];
}

/** Exits non-zero unless every service is ready and moving. */
export async function showStatus(options: ApiOptions): Promise<void> {
  const api = await ApiClient.find(options);
  const status = await api.call<SystemStatus>('GET', '/v1/status');
  if (options.json) {
    printJson(status);
  } else {
    console.log(`Sanad at ${api.url}\n`);
    printTable(['SERVICE', 'STATE', 'OUTBOX', 'LAG', 'DEAD LETTERS', ''], status.services.map(rowOf));
    const findings = status.services.flatMap((service) => ('findings' in service ? service.findings : []));
    printSection(
      ['STORE', 'FINDING', ''],
      findings.map(({ store_id, kind, detail }) => [store_id, kind, detail]),
    );
  }
  if (status.services.some((service) => !service.ready || troubleOf(service) !== null)) process.exitCode = 1;
}
