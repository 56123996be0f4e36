import type { Instant, Location, StockOwner } from '@sanad/contracts';
import { type Refusal, refuse } from '@sanad/refusals';
import { isSallaItem } from '@sanad/salla';
import { RIYADH } from '@sanad/time';

/** A read of a store's quantities that is under way. */
export interface Sweep {
  started_at: Instant;
  /** Every order that changed up to this time had been read when it started. */
  orders_through: Instant | null;
  /** Those left to read, the current one first. */
  branches: string[];
  page: number;
  /** Of this page, in a row. */
  failures: number;
  /** When the first page of the current branch was read. */
  first_page_at?: Instant;
  /** The branches that were left unfinished, or whose pages drifted. A row that they lack may still exist. */
  unreadable: string[];
  /** The current branch's rows that gave no whole quantity: how many, and the first few in words. */
  odd_rows?: { count: number; first: string[] };
}

/** What inventory needs of a store, which the stores service owns, and where its own work on the store stands. */
export interface StoreCopy {
  /** Zero until the store's record has arrived. */
  version: number;
  timezone: string;
  stock_owner: StockOwner;
  /** Null unless the ledger owns the stock and the switch is on. */
  pushes_since: Instant | null;
  writes_paused: boolean;
  can_call: boolean;
  locations: Location[];

  policy_version: number;
  /** When its first item became known. Until then no order can be matched. */
  stocked_since: Instant | null;
  /** The last unmatched order that has been tried against the newest items. Empty to start over, and null once all have. */
  rematch_after: string | null;
  sweep: Sweep | null;
  sweep_due_at: Instant | null;
  /** The start of the last sweep that went through. */
  swept_at: Instant | null;
  /** Every order that changed up to this time has been booked. It moves only while something waits for it. */
  orders_through: Instant | null;
  catalogued_at: Instant | null;
  reconcile_at: Instant | null;
}

export const unknownStore = (): StoreCopy => ({
  version: 0,
  timezone: RIYADH,
  stock_owner: 'salla',
  pushes_since: null,
  writes_paused: false,
  can_call: false,
  locations: [],
  policy_version: 0,
  stocked_since: null,
  rematch_after: null,
  sweep: null,
  sweep_due_at: null,
  swept_at: null,
  orders_through: null,
  catalogued_at: null,
  reconcile_at: null,
});

/** Salla decides this item's stock, and Sanad only follows and explains it. */
export const mirrors = ({ stock_owner }: StoreCopy, item: string): boolean =>
  stock_owner !== 'ledger' && isSallaItem(item);

export const stockBranchesOf = ({ locations }: StoreCopy): Location[] =>
  locations.filter(
    ({ active, outside_salla, holds_stock }) => active && !outside_salla && holds_stock !== false,
  );

/** Where an item that Salla does not count by branch is kept. */
export function mainBranchOf(store: StoreCopy): string | undefined {
  const branches = stockBranchesOf(store);
  return (branches.find(({ is_default }) => is_default) ?? branches[0])?.id;
}

export const hasLocation = ({ locations }: StoreCopy, location: string): boolean =>
  locations.some(({ id }) => id === location);

export const unknownLocation = (field: string, location: string): Refusal =>
  refuse('location_unknown', { field, location });

export const locationName = ({ locations }: StoreCopy, location: string): string =>
  locations.find(({ id }) => id === location)?.name ?? location;

/** Each night, by the store's clock. */
export const RECONCILE_AT = { hour: 2, minute: 30 };
