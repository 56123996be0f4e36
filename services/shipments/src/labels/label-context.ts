import type { Lease } from '@sanad/leases';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import type { SallaFailure, SallaLabel } from '@sanad/salla';
import { restMs } from '../custody/salla/waits';
import type { StoreCopy } from '../stores/store-copy.store';
import type { LabelSnapshot } from './label-rules';

/** How long Salla and its carrier have to show a write, as a multiple of `readBackMs`: three minutes by default. */
export const TIMEOUT_FACTOR = 9;

/** What a write is for. Its subject is the order. */
export interface About {
  store_id: string;
  subject: string;
  intent: { parcel_id: string };
  because: Cause;
}

/** What the two kinds of write need of the parcels. */
export interface LabelContext {
  readonly readBackMs: number;
  /** Why no write can go to the store now. It costs no call to Salla. */
  whyNotNow(storeId: string): Promise<string | null>;
  read(about: About, lease: Lease): Promise<SallaLabel[] | SallaFailure>;
  /** Locks the store, takes in what was read, lets `change` decide, and saves all that follows. */
  amend<T>(
    work: UnitOfWork,
    about: About,
    labels: SallaLabel[],
    change: (snapshot: LabelSnapshot, store: StoreCopy) => T | Promise<T>,
  ): Promise<T>;
}

/** A wait that costs no call to Salla can be short. */
export const freeRestMs = (since: Date, readBackMs: number): number =>
  Math.min(readBackMs, restMs(since, readBackMs));
