import type { JobStatus, SystemStatus } from '@sanad/contracts/api';
import { type ApiOptions, connect } from '../api/connect';
import { printJson, printSection, printTable, type Row } from '../print';

type Service = SystemStatus['services'][number];

/** The library's own would make this command load Nest and TypeORM. */
const isStalled = ({ state }: JobStatus): boolean => state === 'failing' || state === 'stuck';

export function problemOf(service: Service): string | null {
  if ('error' in service) return service.error;
  const job = service.jobs.find(isStalled);
  return (
    service.outbox.stalled ??
    service.consumer?.stalled ??
    (job ? `The job "${job.name}" is ${job.state}` : null)
  );
}

const jobRowsOf = (service: string, jobs: JobStatus[]): Row[] =>
  jobs
    .filter(({ state, set_aside }) => state !== 'running' || set_aside > 0)
    .map(({ name, state, set_aside, cause }) => [service, name, state, set_aside, cause ?? '']);

function rowOf(service: Service): Row {
  const problem = problemOf(service);
  if ('error' in service) return [service.name, 'down', null, null, null, problem];
  const { name, ready, unready, outbox, consumer, dead_letters } = service;
  const state = problem ? 'stalled' : ready ? 'ready' : 'not ready';
  const waiting = outbox.pending > 0 ? `${outbox.pending} (${Math.round(outbox.oldest_seconds)} s)` : 0;
  return [name, state, waiting, consumer?.lag ?? null, dead_letters, problem ?? unready ?? ''];
}

/** Exits non-zero unless every service is ready and moving. */
export async function showStatus(options: ApiOptions): Promise<void> {
  const api = await connect(options);
  const status = await api.call('GET /v1/status');
  if (options.json) {
    printJson(status);
  } else {
    console.log(`Sanad at ${api.connection.url}\n`);
    printTable(['SERVICE', 'STATE', 'OUTBOX', 'LAG', 'DEAD LETTERS', ''], status.services.map(rowOf));
    printSection(
      ['SERVICE', 'JOB', 'STATE', 'SET ASIDE', ''],
      [
        ...status.services.flatMap((service) =>
          'jobs' in service ? jobRowsOf(service.name, service.jobs) : [],
        ),
        ...jobRowsOf('gateway', status.jobs),
      ],
    );
    const findings = status.services.flatMap((service) => ('findings' in service ? service.findings : []));
    printSection(
      ['STORE', 'FINDING', ''],
      findings.map(({ store_id, kind, detail }) => [store_id, kind, detail]),
    );
  }
  const isDown = status.services.some((service) => !service.ready || problemOf(service) !== null);
  if (isDown || status.jobs.some(isStalled)) process.exitCode = 1;
}
