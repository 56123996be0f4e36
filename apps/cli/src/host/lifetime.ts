import { type Logger, messageOf } from '@sanad/telemetry';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { stopSignal } from './stop-signal';

/** Whatever has not stopped by then is waiting for a server that is down. All that it acknowledged is committed. */
const STOP_STEP_MS = 15_000;

/** Registers how to stop something. Things stop in the reverse order. */
export type OnStop = (stop: () => unknown) => void;

/** Starts up, runs until SIGINT or SIGTERM, stops all that was started, and exits. A failed start stops it too. */
export async function runUntilStopped(
  logger: Logger,
  start: (onStop: OnStop) => Promise<void>,
): Promise<never> {
  const stops: (() => unknown)[] = [];
  const signalled = once(stopSignal(), 'abort');
  let exitCode = 0;
  try {
    await Promise.race([start((stop) => stops.push(stop)), signalled]);
    await signalled;
  } catch (error) {
    console.error(`sanad: ${messageOf(error)}`);
    exitCode = 1;
  }
  for (let stop = stops.pop(); stop; stop = stops.pop()) {
    try {
      await Promise.race([stop(), setTimeout(STOP_STEP_MS)]);
    } catch (error) {
      logger.warn({ err: error }, 'something did not stop cleanly');
    }
  }
  logger.flush();
  process.exit(exitCode);
}
