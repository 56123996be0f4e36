import type { Instant } from '@sanad/contracts';

// Instants are all in UTC and of one length, so they sort as text.
const inOrder = (instants: (Instant | null | undefined)[]) => instants.filter(Boolean).sort();

/** The first of those that are known, or null if none is. */
export const earliest = (...instants: (Instant | null | undefined)[]): Instant | null =>
  inOrder(instants)[0] ?? null;

/** The last of those that are known, or null if none is. */
export const latest = (...instants: (Instant | null | undefined)[]): Instant | null =>
  inOrder(instants).at(-1) ?? null;
