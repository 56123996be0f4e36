import type { Refreshed } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import type { StoreClient, StoreOptions } from '../api/connect';
import { connectToOrder } from '../api/find-order';
import { hasStatus } from '../api/route-client';
import { printResult } from '../print';

const TIMEOUT_MS = 10_000;

interface Entry {
  correlation_id: string;
  version: number;
  changes: object;
}

/** The read's own line in the order's audit trail, once the orders service has applied it. */
async function auditOf(api: StoreClient, id: string, correlationId: string): Promise<Entry | undefined> {
  for (const giveUpAt = Date.now() + TIMEOUT_MS; Date.now() < giveUpAt;) {
    await setTimeout(100);
    try {
      for await (const entry of api.list('GET /orders/{id}/audit', { id }) as AsyncGenerator<Entry>)
        if (entry.correlation_id === correlationId) return entry;
    } catch (error) {
      if (!hasStatus(error, 404, 503)) throw error;
    }
  }
  return undefined;
}

function describe({ outcome, cause }: Refreshed, entry: Entry | undefined): string {
  if (outcome === 'missing')
    return "is not in Salla, and nothing has been cancelled. For an order that Sanad does not have yet, give Salla's id and not the order number";
  if (outcome === 'unreadable') return `could not be read, and is parked: ${String(cause)}`;
  if (!entry) return 'was read, and is on its way to the orders service';
  const changed = Object.keys(entry.changes);
  return changed.length > 0
    ? `is now at version ${entry.version}. Changed: ${changed.join(', ')}`
    : `was up to date, at version ${entry.version}`;
}

/** Exits non-zero unless Salla gave the order. */
export async function refreshOrder(name: string, options: StoreOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const refreshed = await api.call('POST /orders/{id}/refresh', { id: order.id });
  const wasRead = refreshed.outcome === 'read';
  const entry = wasRead ? await auditOf(api, order.id, refreshed.correlation_id) : undefined;
  printResult(
    { ...refreshed, audit: entry ?? null },
    options,
    `Order ${order.number} ${describe(refreshed, entry)}`,
  );
  if (!wasRead) process.exitCode = 1;
}
