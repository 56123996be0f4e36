import type { Store } from '@sanad/contracts';

/** Why a write to this store must not be prepared now, if there is a reason. */
export function obstacleAt({
  connection,
  writes_paused,
}: Store): { refused: string } | { waitsFor: string } | null {
  const state = connection?.state ?? 'no_token';
  if (state === 'no_token' || state === 'uninstalled')
    return { refused: `Sanad cannot call this store: it is ${state}` };
  if (writes_paused) return { waitsFor: "The store's writes are paused" };
  if (state === 'connected' || state === 'trial') return null;
  return { waitsFor: connection?.reason ?? "The store's token is being checked" };
}
