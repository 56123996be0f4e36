// `npm run bench:books`. docs/performance.md has the method.
import type { PeriodReview, VatReport } from '@sanad/accounting';
import { databaseUrl } from '@sanad/database';
import { freePort, startLocalPostgres } from '@sanad/local-servers';
import { buildCommit, NodeProcess, RELEASES } from '@sanad/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from 'pg';
import { SANAD } from '../contestants';
import { caughtUp, median, peakMegabytes, timed } from '../measure';
import { HEADERS } from '../stock/rig';
import { SECRET } from '../workload';
import { fillMonth, MONTH, STORE } from './month';

const FORMATS = ['csv', 'xlsx'];
const VAT_REQUESTS = 31;

/** So that an export which held its rows would fail. */
const HEAP_LIMIT = '--max-old-space-size=384';

interface Place {
  folder: string;
  serverUrl: string;
  ingressPort: number;
}

interface Running {
  main: string;
  url: string;
  process: NodeProcess;
}

async function withSanad<T>(main: string, place: Place, use: (sanad: Running) => Promise<T>): Promise<T> {
  const flags = [
    '--data',
    join(place.folder, 'sanad'),
    '--port',
    '0',
    '--ingress-port',
    String(place.ingressPort),
  ];
  const settings = { DATABASE_URL: place.serverUrl, SALLA_WEBHOOK_SECRET: SECRET, SANAD_ADMIN_KEY: SECRET };
  const process = new NodeProcess([HEAP_LIMIT, main, 'up', ...flags], settings);
  try {
    return await use({ main, process, url: await process.ready() });
  } finally {
    await process.stop();
  }
}

async function withDatabase<T>(
  { serverUrl }: Place,
  owner: string,
  use: (client: Client) => Promise<T>,
): Promise<T> {
  const client = new Client(databaseUrl(serverUrl, owner));
  await client.connect();
  return use(client).finally(() => client.end());
}

const tidy = (place: Place, owner: string): Promise<unknown> =>
  withDatabase(place, owner, async (client) => [
    await client.query('VACUUM ANALYZE'),
    await client.query('CHECKPOINT'),
  ]);

async function get<T>({ url }: Running, route: string): Promise<T> {
  const reply = await fetch(`${url}/v1/stores/${STORE}/books/${route}?from=${MONTH.from}&to=${MONTH.to}`, {
    headers: HEADERS,
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json() as Promise<T>;
}

interface Exported {
  seconds: number;
  /** The most that the command and Sanad held together. */
  megabytes: number;
  vat: string | undefined;
}

async function exportMonth(sanad: Running, file: string): Promise<Exported> {
  const args = [sanad.main, 'orders', 'export', file, '--month', MONTH.month, '--url', sanad.url];
  const [startedAt, command] = [performance.now(), new NodeProcess(args, { SANAD_ADMIN_KEY: SECRET })];
  let ofCommand = 0;
  const watch = setInterval(() => (ofCommand = peakMegabytes(command) || ofCommand), 50);
  if ((await command.exited.finally(() => clearInterval(watch))) !== 0)
    throw new Error(command.stdout + command.stderr);
  const seconds = (performance.now() - startedAt) / 1000;
  return {
    seconds,
    megabytes: ofCommand + peakMegabytes(sanad.process),
    vat: /VAT due: SAR ([\d.]+)/.exec(command.stdout)?.[1],
  };
}

/** By format, the run with the median time. Sanad is started afresh, so that its peak memory is the export's. */
function timeExports(main: string, place: Place, rounds: number): Promise<Exported[]> {
  return withSanad(main, place, async (sanad) => {
    const medians: Exported[] = [];
    for (const format of FORMATS) {
      const runs = [];
      while (runs.length < rounds) runs.push(await exportMonth(sanad, join(place.folder, `books.${format}`)));
      medians.push(runs.sort((a, b) => a.seconds - b.seconds)[Math.floor(rounds / 2)] as Exported);
    }
    return medians;
  });
}

/** Milliseconds for the API, and for a plain query over a table of the month's lines, taking turns. */
function timeVat(sanad: Running, place: Place): Promise<[api: number, plain: number]> {
  return withDatabase(place, 'accounting', async (client) => {
    await client.query(`
      CREATE TABLE plain_lines AS
      SELECT body #>> '{net,currency}' AS currency, line ->> 6 AS rate,
        (sign * 100 * (line ->> 8)::numeric)::bigint AS net, (sign * 100 * (line ->> 9)::numeric)::bigint AS vat
      FROM entries, json_array_elements(body -> 'lines') AS line, LATERAL (SELECT CASE type WHEN 'invoice' THEN 1 ELSE -1 END) AS s (sign)`);
    await client.query('VACUUM ANALYZE plain_lines');
    const [api, plain] = [[] as number[], [] as number[]];
    const sum = () =>
      client.query<{ vat: string }>(
        'SELECT currency, rate, sum(net), sum(vat) AS vat FROM plain_lines GROUP BY 1, 2',
      );
    for (let request = 0; request < VAT_REQUESTS; request++) {
      api.push(await timed(() => get(sanad, 'vat')));
      plain.push(await timed(sum));
    }
    const [reported, summed] = [
      (await get<VatReport>(sanad, 'vat')).data[0]?.vat.amount,
      (await sum()).rows[0]?.vat,
    ];
    if (reported?.replace('.', '') !== summed)
      throw new Error(`The API gives VAT of ${reported ?? ''}, and the lines ${summed ?? ''}`);
    return [median(api), median(plain)];
  });
}

async function measure(place: Place, released: string, orders: number, rounds: number): Promise<void> {
  const webhookUrl = `http://127.0.0.1:${place.ingressPort}/webhooks/salla`;
  await withSanad(released, place, ({ url }) => fillMonth(url, webhookUrl, orders));
  await tidy(place, 'orders');
  const before = await timeExports(released, place, rounds);
  await withSanad(SANAD, place, async (sanad) => {
    const loadMs = await timed(async () => {
      while (!(await get<PeriodReview>(sanad, 'review')).is_caught_up);
    });
    await caughtUp(sanad.url);
    for (const owner of ['orders', 'accounting']) await tidy(place, owner);
    const [api, plain] = await timeVat(sanad, place);
    console.log(`${orders} orders: loaded after the upgrade in ${(loadMs / 1000).toFixed(0)} s`);
    console.log(
      `  VAT: ${api.toFixed(1)} ms, against ${plain.toFixed(1)} ms for the plain query (${(api / plain).toFixed(2)}×)`,
    );
  });
  for (const [at, now] of (await timeExports(SANAD, place, rounds)).entries()) {
    const then = before[at] as Exported;
    const shown = ({ seconds, megabytes }: Exported): string =>
      `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB`;
    if (now.vat !== then.vat) throw new Error(`The VAT due was ${then.vat ?? ''}, and is ${now.vat ?? ''}`);
    console.log(
      `  ${FORMATS[at] ?? ''}: ${shown(now)}, against ${shown(then)} (${(then.seconds / now.seconds).toFixed(2)}× as fast)`,
    );
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      orders: { type: 'string', default: '10000,100000' },
      rounds: { type: 'string', default: '3' },
    },
  });
  const released = await buildCommit(RELEASES[1]);
  for (const orders of values.orders.split(',').map(Number)) {
    const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
    const postgres = await startLocalPostgres(folder);
    try {
      await measure(
        { folder, serverUrl: postgres.url, ingressPort: await freePort() },
        released,
        orders,
        Number(values.rounds),
      );
    } finally {
      await postgres.stop();
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

void main();
