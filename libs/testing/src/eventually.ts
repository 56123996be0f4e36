import { setTimeout } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. The limit only ends a failing test; it is not what is being tested. */
export async function eventually<T>(check: () => T | Promise<T>, limitMs = 60_000): Promise<T> {
  const giveUpAt = Date.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
      await setTimeout(50);
    }
  }
}
