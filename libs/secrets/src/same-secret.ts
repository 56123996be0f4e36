import { hash, timingSafeEqual } from 'node:crypto';

/** Compares in constant time. Hashing first hides the expected secret's length too. */
export function sameSecret(offered: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', offered, 'buffer'), hash('sha256', expected, 'buffer'));
}
