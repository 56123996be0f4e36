import type { Store } from '@sanad/contracts';
import { Problem } from './problem';

/** A simulated party reports shipments, payments and orders that never happened. */
export function requireTestStore({ id, test_store }: Store, party: string): void {
  if (!test_store)
    throw new Problem(
      403,
      'not_a_test_store',
      `Store ${id} is not a test store, so a simulated ${party} may not act on it. If it holds no real orders, run "sanad stores set ${id} --test-store"`,
    );
}
