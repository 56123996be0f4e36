import type { Store } from '@sanad/contracts';
import { nextTimeOfDay } from '@sanad/time';
import type { Author } from '../ledger/ledger';
import { allBalances } from '../ledger/ledger.store';
import { RECONCILE_AT, stockBranchesOf } from '../store-copy/store-copy';
import { reportDifference } from './findings';
import type { StockBatch } from './stock-batch';
import { startPushing, stopPushing } from './switch-pushing';

/** Keeps the highest version, and has the stock follow what changed. */
export async function copyStore(
  batch: StockBatch,
  newest: Store,
  version: number,
  by: Author,
): Promise<void> {
  const { store, ledger } = batch;
  if (version <= store.version) return;
  const before = { ...store };
  const state = newest.connection?.state;
  store.version = version;
  store.timezone = newest.timezone;
  store.stock_owner = newest.stock_owner;
  store.pushes_since = (newest.stock_owner === 'ledger' && newest.automation_since?.stock) || null;
  store.writes_paused = newest.writes_paused ?? false;
  store.can_call = state === 'connected' || state === 'trial';
  store.locations = newest.locations ?? [];

  if (before.version === 0 || store.timezone !== before.timezone)
    store.reconcile_at = nextTimeOfDay(ledger.now, store.timezone, RECONCILE_AT);
  if (JSON.stringify(store.locations) !== JSON.stringify(before.locations)) store.rematch_after = '';
  const branches = stockBranchesOf(store);
  if (!store.can_call || branches.length === 0) store.sweep_due_at = null;
  else if (store.sweep_due_at === null || branches.length > stockBranchesOf(before).length)
    store.sweep_due_at = ledger.now;

  if (store.pushes_since !== before.pushes_since) {
    if (before.pushes_since !== null) await stopPushing(batch, by);
    if (store.pushes_since !== null) await startPushing(batch, store.pushes_since, by);
  }
  if (store.stock_owner !== before.stock_owner) {
    for (const balance of await batch.balances(allBalances)) {
      ledger.touch(balance, by);
      // Only the ledger's pushes act on the others.
      balance.allowances = balance.allowances.filter(
        ({ cause }) => cause === 'relocation' || cause === 'oversell',
      );
      ledger.conform(balance, by);
      reportDifference(batch, balance);
    }
  }
}
