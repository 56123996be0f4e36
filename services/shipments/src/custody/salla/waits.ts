import { SallaFailure } from '@sanad/salla';

// What the writes of times and of labels share while they cannot go to Salla.

export const PAUSED = "The store's writes are paused";
export const NO_TOKEN = 'Sanad has no working token for the store';

/** How long a write rests before its next read: the longer it has waited, the less often it costs one. */
export const restMs = (since: Date, readBackMs: number): number =>
  Math.min(3_600_000, Math.max(readBackMs / 10, (Date.now() - since.getTime()) / 4));

/** Gives Salla's failure as a value, since to a write it is a reason to wait or to end, and no fault. */
export const orFailure = <T>(read: Promise<T>): Promise<T | SallaFailure> =>
  read.catch((error: unknown) => {
    if (error instanceof SallaFailure) return error;
    throw error;
  });
