import type { Store } from '@sanad/contracts';
import { Problem } from './problem';

/** A simulated party reports shipments, payments and orders that never happened. */
export function requireTestStore({ id, test_store }: Store, party: string): void {
  if (!test_store) throw Problem.of('not_a_test_store', { store: id, party });
}
