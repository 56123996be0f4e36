import type { Store } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { SallaFailure, Untranslatable } from '@sanad/salla';
import type { ServiceClient } from '@sanad/service-clients';

const REST_MS = { least: 500, most: 60_000 };

/** How long Salla may take to show a write, as a multiple of the provider's time-out. */
export const SETTLES_IN_TIMEOUTS = 4;

type Obstacle = { refused: string } | { waitsFor: string };

/** The longer a write has waited, the less often it is checked. */
export const retryDelayMs = (since: Date): number =>
  Math.min(REST_MS.most, Math.max(REST_MS.least, (Date.now() - since.getTime()) / 5));

/** Why a write to this store must not be prepared now, if there is a reason. */
export function writeObstacleOf({ connection, writes_paused }: Store): Obstacle | null {
  const state = connection?.state ?? 'no_token';
  if (state === 'no_token' || state === 'uninstalled')
    return { refused: `Sanad cannot call this store: it is ${state}` };
  if (writes_paused) return { waitsFor: "The store's writes are paused" };
  if (state === 'connected' || state === 'trial') return null;
  return { waitsFor: connection?.reason ?? "The store's token is being checked" };
}

/** What a write's preflight reads from Salla, or why it cannot. */
export async function readIfWritable<T>(
  services: ServiceClient,
  storeId: string,
  read: () => Promise<T>,
  evenIfPaused = false,
): Promise<T | Obstacle> {
  try {
    const store = await services.store(storeId);
    return writeObstacleOf(evenIfPaused ? { ...store, writes_paused: false } : store) ?? (await read());
  } catch (error) {
    if (error instanceof Untranslatable) return { refused: `The order cannot be read: ${error.message}` };
    if (!(error instanceof SallaFailure || error instanceof Problem)) throw error;
    const isFinal =
      error instanceof Problem ? error.status === 404 : ['refused', 'missing_scope'].includes(error.kind);
    return isFinal ? { refused: error.message } : { waitsFor: error.message };
  }
}
