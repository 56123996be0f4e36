import type { Logger } from '@sanad/telemetry';
import { statfsSync } from 'node:fs';

const MIB = 2 ** 20;

/** PostgreSQL needs room for a few WAL files even to recover. */
const LEAST_MIB = 64;

export function whyFull(folder: string): string | null {
  const { bavail, bsize } = statfsSync(folder);
  const freeMib = Math.floor((bavail * bsize) / MIB);
  return freeMib < LEAST_MIB
    ? `The disk of ${folder} is full, with ${freeMib} MiB free. Make room, and delete nothing in that folder`
    : null;
}

/** PostgreSQL only shows as being down, so this names the cause, once each time. Gives the way to stop. */
export function watchDisk(folder: string, logger: Logger): () => void {
  let wasFull = false;
  const timer = setInterval(() => {
    const fullness = whyFull(folder);
    if (fullness && !wasFull) logger.error(`${fullness}. Until then, what cannot be stored is refused`);
    wasFull = fullness !== null;
  }, 5_000);
  return () => clearInterval(timer);
}
