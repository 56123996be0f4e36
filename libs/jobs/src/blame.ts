import { isOutage, isStatementTimeout } from '@sanad/database';
import { Problem } from '@sanad/http';
import { SallaFailure } from '@sanad/salla';
import { ServiceFailed } from '@sanad/service-clients';

/** Work that was told to end, or that lost its lease. */
export class Interrupted extends Error {}

/** True when any task would have failed: the database, Salla or another service is unavailable, or the work was ended. */
export function isBlameless(error: unknown): boolean {
  if (error instanceof Interrupted || error instanceof SallaFailure) return true;
  if (error instanceof Problem) return error.status === 503 && !(error instanceof ServiceFailed);
  if ((Object(error) as { name?: unknown }).name === 'AbortError') return true;
  // A server that ends a slow statement is up, and would end that task's statement again.
  return isOutage(error) && !isStatementTimeout(error);
}

/** Splits a failing batch in half repeatedly, until the faulty message is isolated. */
export async function isolateFailures<T>(
  rows: T[],
  handle: (batch: T[]) => Promise<unknown>,
  onFailure: (row: T, error: unknown) => Promise<unknown>,
): Promise<void> {
  const [first] = rows;
  if (first === undefined) return;
  try {
    await handle(rows);
  } catch (error) {
    if (isBlameless(error)) throw error;
    if (rows.length === 1) {
      await onFailure(first, error);
      return;
    }
    const half = Math.ceil(rows.length / 2);
    await isolateFailures(rows.slice(0, half), handle, onFailure);
    await isolateFailures(rows.slice(half), handle, onFailure);
  }
}
