// `npm run bench:outbox`: the same webhooks through the relay and through Debezium. docs/performance.md has the method.
import { orderEvents } from '@sanad/contracts';
import { freePort } from '@sanad/local-servers';
import { type DeployedServers, eventually, NodeProcess, startDeployedServers } from '@sanad/testing';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from 'pg';
import { type Entry, SANAD } from './contestants';
import { delays, median, quantile, throughput, WARM_UP } from './measure';
import { Observer } from './observer';
import { SECRET, workload } from './workload';

const DRAINS = ['relay', 'debezium'] as const;
type Drain = (typeof DRAINS)[number];

/** Until Debezium has taken over every outbox, so that no connector is still starting while the clock runs. */
async function handedOver({ postgres }: DeployedServers): Promise<void> {
  for (const owner of readdirSync('deploy/debezium/connectors').map((file) => parse(file).name)) {
    const client = new Client(Object.assign(new URL(postgres.url), { pathname: `/sanad_${owner}` }).href);
    await client.connect();
    await eventually(async () => {
      const { rowCount } = await client.query('SELECT FROM pg_publication_tables');
      if (!rowCount) throw new Error(`Debezium does not read the outbox of ${owner}`);
    }, 180_000).finally(() => client.end());
  }
}

/** One Sanad process on new servers with Compose's settings. Connect runs only for Debezium. */
async function withDrain<T>(drain: Drain, measure: (entry: Entry) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
  const servers = await startDeployedServers(folder);
  const arena = { brokers: servers.kafka.brokers, databaseUrl: servers.postgres.url };
  const port = String(await freePort());
  const flags = ['--data', join(folder, 'sanad'), '--bus', 'kafka', '--port', '0', '--ingress-port', port];
  const process = new NodeProcess([SANAD, 'up', ...flags], {
    DATABASE_URL: arena.databaseUrl,
    KAFKA_BROKERS: arena.brokers.join(),
    SALLA_WEBHOOK_SECRET: SECRET,
    SANAD_OUTBOX: drain,
  });
  let observer: Observer | undefined;
  try {
    const api = await process.ready();
    if (drain === 'debezium') {
      await servers.connect.start();
      await handedOver(servers);
    }
    observer = await Observer.of(orderEvents, 'kafka', arena);
    return await measure({ url: `http://127.0.0.1:${port}/webhooks/salla`, api, process, observer });
  } finally {
    await observer?.stop();
    await process.stop();
    await servers.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { webhooks: { type: 'string', default: '10000' }, rounds: { type: 'string', default: '3' } },
  });
  const webhooks = workload(WARM_UP + Number(values.webhooks));
  const rates = { relay: [] as number[], debezium: [] as number[] };
  for (let round = 1; round <= Number(values.rounds); round++) {
    for (const drain of DRAINS) {
      const rate = await withDrain(drain, (entry) => throughput(entry, webhooks));
      rates[drain].push(rate);
      console.error(`round ${round}: ${drain}: ${rate.toFixed(0)}/s`);
    }
  }

  const pace = Math.min(median(rates.relay), median(rates.debezium)) / 2;
  const figuresOf = async (drain: Drain): Promise<number[]> => {
    const sorted = await withDrain(drain, (entry) => delays(entry, webhooks, pace));
    return [median(rates[drain]), quantile(sorted, 0.5), quantile(sorted, 0.99)];
  };
  const figures = { relay: await figuresOf('relay'), debezium: await figuresOf('debezium') };

  console.log(
    `${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}; ${values.webhooks} webhooks, ${values.rounds} rounds; delays at ${pace.toFixed(0)}/s\n`,
  );
  console.log('| | webhooks/s | p50 ms | p99 ms | range of webhooks/s |\n|---|--:|--:|--:|--:|');
  for (const drain of DRAINS) {
    const range = `${Math.min(...rates[drain]).toFixed(0)}–${Math.max(...rates[drain]).toFixed(0)}`;
    console.log(`| ${drain} | ${figures[drain].map((figure) => figure.toFixed(0)).join(' | ')} | ${range} |`);
  }
  const ratios = figures.debezium.map((figure, at) => (figure / (figures.relay[at] ?? NaN)).toFixed(2));
  console.log(`| debezium ÷ relay | ${ratios.join(' | ')} | |`);
}

void main();
