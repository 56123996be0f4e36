import { Refusal } from './client';

/** These routes replace a whole and take no version, so a colleague's newer change is looked for first. */
export async function demandUnchanged(seen: unknown, now: Promise<unknown>): Promise<void> {
  if (JSON.stringify(await now) !== JSON.stringify(seen)) throw new Refusal(409, 'stale_version');
}
