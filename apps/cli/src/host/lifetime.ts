import { type Logger, messageOf } from '@sanad/telemetry';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { stopSignal } from './stop-signal';

/** Whatever has not stopped by then is waiting for a server that is down. All that it acknowledged is committed. */
const STOP_STEP_MS = 15_000;

const TIMED_OUT = Symbol('timed out');

/** Registers how to stop something. Things stop in the reverse order. */
export type OnStop = (stop: () => unknown, timeoutMs?: number) => void;

/** What has been started, and how to stop it. */
export class Stops {
  private readonly steps: (() => Promise<unknown>)[] = [];

  constructor(private readonly logger: Logger) {}

  readonly add: OnStop = (stop, timeoutMs = STOP_STEP_MS) =>
    this.steps.push(async () => {
      if ((await Promise.race([stop(), setTimeout(timeoutMs, TIMED_OUT)])) === TIMED_OUT)
        this.logger.warn('something did not stop in time');
    });

  async run(): Promise<void> {
    for (let stop = this.steps.pop(); stop; stop = this.steps.pop()) {
      try {
        await stop();
      } catch (error) {
        this.logger.warn({ err: error }, 'something did not stop cleanly');
      }
    }
  }
}

/** Starts up, runs until SIGINT or SIGTERM, stops all that was started, and exits. A failed start stops it too. */
export async function runUntilStopped(
  logger: Logger,
  start: (onStop: OnStop) => Promise<void>,
): Promise<never> {
  const stops = new Stops(logger);
  const signalled = once(stopSignal(), 'abort');
  let exitCode = 0;
  try {
    await Promise.race([start(stops.add), signalled]);
    await signalled;
  } catch (error) {
    console.error(`sanad: ${messageOf(error)}`);
    exitCode = 1;
  }
  await stops.run();
  logger.flush();
  process.exit(exitCode);
}
