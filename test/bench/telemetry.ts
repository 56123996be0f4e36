// `npm run bench:telemetry`. docs/performance.md has the method.
import { orderEvents } from '@sanad/contracts';
import { freePort } from '@sanad/local-servers';
import { NodeProcess } from '@sanad/testing';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type Arena, clearArena, SANAD, withArena } from './contestants';
import { median, throughput, WARM_UP } from './measure';
import { Observer } from './observer';
import { SECRET, type Webhook, workload } from './workload';

/** Six times as often as deploy/prometheus has it, so that a short run has its share of scrapes. */
const SCRAPE_MS = 5_000;

interface Mode {
  name: string;
  settings: Record<string, string>;
  isScraped: boolean;
  /** Webhooks a second, in each round. */
  rates: number[];
}

/** Takes spans, and only counts their bytes. */
class Collector {
  bytes = 0;
  private readonly server = createServer((request, response) => {
    request.on('data', (chunk: Buffer) => (this.bytes += chunk.length)).on('end', () => response.end());
  });

  async listen(): Promise<string> {
    const port = await freePort();
    await once(this.server.listen(port, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${port}`;
  }
}

async function hasMetrics(api: string): Promise<boolean> {
  const reply = await fetch(`${api}/metrics`, { headers: { authorization: `Bearer ${SECRET}` } });
  return (await reply.text()).includes('sanad_webhooks_total');
}

async function scrapeUntil(signal: AbortSignal, api: string): Promise<void> {
  while (await setTimeout(SCRAPE_MS, true, { signal }).catch(() => false)) await hasMetrics(api);
}

async function rateOf(mode: Mode, bus: string, arena: Arena, webhooks: Webhook[]): Promise<number> {
  const port = String(await freePort());
  const flags = ['--data', join(arena.folder, 'sanad'), '--bus', bus, '--port', '0', '--ingress-port', port];
  const process = new NodeProcess([SANAD, 'up', ...flags], {
    DATABASE_URL: arena.databaseUrl,
    KAFKA_BROKERS: bus === 'kafka' ? arena.brokers.join() : '',
    SALLA_WEBHOOK_SECRET: SECRET,
    SANAD_ADMIN_KEY: SECRET,
    ...mode.settings,
  });
  const done = new AbortController();
  let observer: Observer | undefined;
  try {
    const api = await process.ready();
    observer = await Observer.of(orderEvents, bus, arena);
    const url = `http://127.0.0.1:${port}/webhooks/salla`;
    const [rate] = await Promise.all([
      throughput({ url, api, process, observer }, webhooks).finally(() => done.abort()),
      mode.isScraped && scrapeUntil(done.signal, api),
    ]);
    if ((await hasMetrics(api)) !== mode.isScraped) throw new Error(`Telemetry was not ${mode.name}`);
    return rate;
  } finally {
    await observer?.stop();
    await process.stop();
    await clearArena(arena, bus === 'kafka');
  }
}

async function report(arena: Arena, bus: string, count: number, rounds: number): Promise<void> {
  const collector = new Collector();
  const exporting = { OTEL_EXPORTER_OTLP_ENDPOINT: await collector.listen() };
  const off: Mode = { name: 'off', settings: { OTEL_SDK_DISABLED: 'true' }, isScraped: false, rates: [] };
  const modes: Mode[] = [
    off,
    { name: 'default, and scraped', settings: {}, isScraped: true, rates: [] },
    { name: 'with traces exported too', settings: exporting, isScraped: true, rates: [] },
  ];
  const webhooks = workload(WARM_UP + count);
  for (let round = 0; round < rounds; round++) {
    // Each goes first in turn, since a machine's speed drifts.
    const first = round % modes.length;
    for (const mode of [...modes.slice(first), ...modes.slice(0, first)]) {
      const rate = await rateOf(mode, bus, arena, webhooks);
      mode.rates.push(rate);
      console.error(`round ${round + 1}: ${mode.name}: ${rate.toFixed(0)}/s`);
    }
  }
  if (collector.bytes === 0) throw new Error('No trace was exported');

  const machine = `${cpus().length} × ${cpus()[0]?.model ?? ''}, Node ${process.version}`;
  console.log(`${machine}; ${bus} bus, ${count} webhooks, ${rounds} rounds\n`);
  console.log('| Telemetry | webhooks/s | of off, in the same round | range |\n|---|--:|--:|--:|');
  for (const { name, rates } of modes) {
    const shares = rates.map((rate, round) => (100 * rate) / (off.rates[round] ?? NaN));
    const range = `${Math.min(...shares).toFixed(1)}–${Math.max(...shares).toFixed(1)}%`;
    console.log(`| ${name} | ${median(rates).toFixed(0)} | ${median(shares).toFixed(1)}% | ${range} |`);
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      webhooks: { type: 'string', default: '20000' },
      rounds: { type: 'string', default: '3' },
      bus: { type: 'string', default: 'embedded' },
    },
  });
  await withArena((arena) => report(arena, values.bus, Number(values.webhooks), Number(values.rounds)));
}

void main();
