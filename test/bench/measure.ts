import { freePort } from '@sanad/local-servers';
import { eventually, NodeProcess } from '@sanad/testing';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Entry, SANAD } from './contestants';
import { flood, pace } from './load';
import { SECRET, type Webhook } from './workload';

export const WARM_UP = 4_000;

export const quantile = (sorted: number[], share: number): number =>
  sorted[Math.ceil(sorted.length * share) - 1] ?? NaN;

export function percentiles(delays: number[]): [p50: number, p99: number] {
  const sorted = delays.toSorted((a, b) => a - b);
  return [quantile(sorted, 0.5), quantile(sorted, 0.99)];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (values: number[]): number =>
  quantile(
    values.toSorted((a, b) => a - b),
    0.5,
  );

/** Webhooks a second: until the last order event is on the bus, or else until the last acknowledgement. */
export async function throughput({ url, observer }: Entry, webhooks: Webhook[]): Promise<number> {
  await flood(url, webhooks.slice(0, WARM_UP));
  await observer?.reached(WARM_UP);
  const start = performance.now();
  const acknowledgedAt = await flood(url, webhooks.slice(WARM_UP));
  const end = (await observer?.reached(webhooks.length)) ?? acknowledgedAt;
  return (webhooks.length - WARM_UP) / ((end - start) / 1000);
}

/** Milliseconds from when each webhook was due to be sent to when its event was seen, sorted. */
export async function delays(
  { url, observer }: Entry,
  webhooks: Webhook[],
  perSecond: number,
): Promise<number[]> {
  if (!observer) throw new Error('Delays need order events');
  await flood(url, webhooks.slice(0, WARM_UP));
  await observer.reached(WARM_UP);
  await setTimeout(2_000); // The feed is still working off the warm-up's flood.
  observer.seenAt.clear();
  const timed = webhooks.slice(WARM_UP);
  const paced = await pace(url, timed, perSecond);
  await observer.reached(webhooks.length);
  return timed
    .map(
      ({ orderId }, index) =>
        (observer.seenAt.get(orderId)?.shift() ?? Infinity) - (paced[index]?.dueAt ?? 0),
    )
    .sort((a, b) => a - b);
}

/** So that one measurement does not pay for the last one's feed. */
export function caughtUp(apiUrl: string): Promise<void> {
  return eventually(async () => {
    const reply = await fetch(`${apiUrl}/v1/status`, { headers: { authorization: `Bearer ${SECRET}` } });
    if (!/"(lag|pending)":[1-9]/.test(await reply.text())) return;
    // Counting the backlog is work for Sanad too, so it is not asked often.
    await setTimeout(300);
    throw new Error('Sanad is behind');
  }, 300_000);
}

export const HEAP_PROBE = ['--expose-gc', '--require', join(__dirname, 'heap-probe.js')];

/** Each reading that the heap probe has printed. */
export const retainedMegabytes = (printed: string): number[] =>
  (printed.match(/(?<=^retained )\d+/gm) ?? []).map((bytes) => Number(bytes) / 1e6);

/** The most memory that the process has held, as Linux counts it. */
export function peakMegabytes({ pid }: NodeProcess): number {
  if (process.platform !== 'linux') return NaN;
  const status = `/proc/${pid ?? 0}/status`;
  const kilobytes = existsSync(status) ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1] : NaN;
  return (Number(kilobytes) * 1024) / 1e6;
}

/** Seconds to `ready` for the one-machine mode with its own PostgreSQL, after each way of stopping it under load. */
export async function restarts(folder: string, webhooks: Webhook[]): Promise<Record<string, number>> {
  const port = String(await freePort());
  const start = async (): Promise<NodeProcess> => {
    const flags = ['--data', join(folder, 'restarts'), '--port', '0', '--ingress-port', port];
    const sanad = new NodeProcess([SANAD, 'up', ...flags], { SALLA_WEBHOOK_SECRET: SECRET });
    await sanad.ready();
    return sanad;
  };
  const seconds: Record<string, number> = {};
  let sanad = await start();
  for (const [half, signal] of (['SIGTERM', 'SIGKILL'] as const).entries()) {
    const size = webhooks.length / 2;
    await flood(`http://127.0.0.1:${port}/webhooks/salla`, webhooks.slice(half * size, (half + 1) * size));
    const signalledAt = performance.now();
    await sanad.stop(signal);
    sanad = await start();
    seconds[signal] = (performance.now() - signalledAt) / 1000;
  }
  await sanad.stop();
  return seconds;
}
