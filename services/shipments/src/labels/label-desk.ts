import type { Lease } from '@sanad/leases';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { SallaFailure, SallaLabel } from '@sanad/salla';
import type { StoreCopy } from '../stores/store-copy';
import type { Look } from './label-rules';

/** In read-back times, three minutes by default: how long Salla and its carrier have to show a write. */
export const PATIENCE = 9;

export const PAUSED = "The store's writes are paused";

/** What a write is for. Its subject is the order. */
export interface About {
  store_id: string;
  subject: string;
  intent: { parcel_id: string };
  because: Cause;
}

/** What the two kinds of write need of the parcels. */
export interface LabelDesk {
  readonly readBackMs: number;
  /** Why no write can go to the store now. It costs no call to Salla. */
  whyNotNow(storeId: string): Promise<string | null>;
  read(about: About, lease: Lease): Promise<SallaLabel[] | SallaFailure>;
  /** Locks the store, takes in what was read, lets `change` decide, and saves all that follows. */
  amend<T>(
    work: UnitOfWork,
    about: About,
    labels: SallaLabel[],
    change: (look: Look, store: StoreCopy) => T | Promise<T>,
  ): Promise<T>;
}

/** The longer it has waited, the less often it costs a read. */
export const restMs = (since: Date, readBackMs: number): number =>
  Math.min(3_600_000, Math.max(readBackMs / 10, (Date.now() - since.getTime()) / 4));

/** A wait that costs no call to Salla can be short. */
export const freeRestMs = (since: Date, readBackMs: number): number =>
  Math.min(readBackMs, restMs(since, readBackMs));
