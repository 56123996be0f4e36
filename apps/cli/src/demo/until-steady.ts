import { setTimeout } from 'node:timers/promises';
import { hasStatus } from '../api/route-client';

/** The services are asked at slightly different moments, so one quiet look can miss a record between two of them. */
export async function untilSteady(look: () => Promise<boolean>): Promise<void> {
  const giveUpAt = Date.now() + 15_000;
  for (let inARow = 0; inARow < 2 && Date.now() < giveUpAt; inARow = (await look()) ? inARow + 1 : 0)
    await setTimeout(100);
}

export function unlessConflict(error: unknown): false {
  if (hasStatus(error, 409)) return false;
  throw error;
}
