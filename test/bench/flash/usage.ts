// What Linux has counted of a process.
import { readdirSync, readFileSync } from 'node:fs';

const TICK_MS = 10;

/** The fields of `stat` from the state on, since the name before it may hold spaces. */
function statOf(pid: number | string): number[] {
  try {
    return (readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1) ?? '').split(' ').map(Number);
  } catch {
    return []; // It has ended, and its parent has been given its time.
  }
}

/** Processor milliseconds of a process, and of all that it has started: for `sanad up`, PostgreSQL and Kafka. */
export function processorMs(pid: number | undefined): { node: number; servers: number } {
  const stats = new Map(readdirSync('/proc').map((name) => [Number(name), statOf(name)]));
  const ticks = (of: number, from: number, to: number): number =>
    (stats.get(of) ?? []).slice(from, to).reduce((sum, count) => sum + count, 0);
  const below = (parent: number): number =>
    [...stats].reduce(
      (sum, [child, stat]) => (stat[1] === parent ? sum + ticks(child, 11, 13) + below(child) : sum),
      ticks(parent, 13, 15),
    );
  return { node: TICK_MS * ticks(pid ?? 0, 11, 13), servers: TICK_MS * below(pid ?? 0) };
}

export const residentMegabytes = (pid: number | undefined): number =>
  (Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid ?? 0}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
