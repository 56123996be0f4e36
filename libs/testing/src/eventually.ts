import { setTimeout } from 'node:timers/promises';

/** A deployment is a dozen processes, and its outboxes take seconds to empty. */
const LIMIT_MS = process.env.SANAD_TEST_DEPLOYED ? 180_000 : 60_000;

/** Repeats `check` until it stops throwing. The limit only ends a failing test; it is not what is being tested. */
export async function eventually<T>(check: () => T | Promise<T>, limitMs = LIMIT_MS): Promise<T> {
  const start = Date.now();
  for (;;) {
    try {
      return await check();
    } catch (error) {
      const waitedMs = Date.now() - start;
      if (waitedMs > limitMs) throw error;
      // A check can cost as much as the work that it waits for.
      await setTimeout(Math.min(400, 50 + waitedMs / 8));
    }
  }
}
