import type { Refreshed } from '@sanad/backfill';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, ApiError, storeClient, type StoreOptions } from '../api-client';
import { printable } from '../print';

const PATIENCE_MS = 10_000;

interface Entry {
  correlation_id: string;
  version: number;
  changes: object;
}

/** The read's own line in the order's audit trail, once the orders service has applied it. */
async function auditOf(api: ApiClient, path: string, correlationId: string): Promise<Entry | undefined> {
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt;) {
    await setTimeout(100);
    try {
      for await (const entry of api.list<Entry>(`${path}/audit`))
        if (entry.correlation_id === correlationId) return entry;
    } catch (error) {
      if (!(error instanceof ApiError && (error.status === 404 || error.status === 503))) throw error;
    }
  }
  return undefined;
}

function describe({ outcome, cause }: Refreshed, entry: Entry | undefined): string {
  if (outcome === 'missing')
    return "is not in Salla, and nothing has been cancelled. Is it the order's id, and not its reference?";
  if (outcome === 'unreadable') return `could not be read, and is parked: ${String(cause)}`;
  if (!entry) return 'was read, and is on its way to the orders service';
  const changed = Object.keys(entry.changes);
  return changed.length > 0
    ? `is now at version ${entry.version}. Changed: ${changed.join(', ')}`
    : `was up to date, at version ${entry.version}`;
}

/** Exits non-zero unless Salla gave the order. */
export async function refreshOrder(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const orderPath = `${path}/orders/${id}`;
  const refreshed = await api.call<Refreshed>('POST', `${orderPath}/refresh`);
  const wasRead = refreshed.outcome === 'read';
  const entry = wasRead ? await auditOf(api, orderPath, refreshed.correlation_id) : undefined;
  console.log(
    options.json
      ? JSON.stringify({ ...refreshed, audit: entry ?? null })
      : printable(`Order ${id} ${describe(refreshed, entry)}`),
  );
  if (!wasRead) process.exitCode = 1;
}
