import type { Logger } from '@sanad/telemetry';
import { Backoff } from '@sanad/workers';
import { type OnStop, Stops } from './lifetime';

/** Each of its own steps has a limit too, so this only has to be longer than their sum. */
const STOP_TIMEOUT_MS = 600_000;

export interface Run {
  onStop: OnStop;
  /** Stops all that this run has started, and starts another. */
  restart: () => void;
  /** Aborts once this run is to end. */
  ended: AbortSignal;
}

/**
 * Starts something that can ask to be started afresh. It does not exit for that, since `sanad up` may have nothing
 * to start it again, and Salla drops the webhooks that find nobody. Only a failure of the first start is thrown.
 */
export async function startRestartable<T>(
  start: (run: Run) => Promise<T>,
  logger: Logger,
  onStop: OnStop,
): Promise<T> {
  const [exiting, stops, backoff] = [
    new AbortController(),
    new Stops(logger),
    new Backoff('restart', logger),
  ];
  let ending = new AbortController();
  const startRun = (): Promise<T> => {
    const own = (ending = new AbortController());
    return start({
      onStop: stops.add,
      restart: () => own.abort(),
      ended: AbortSignal.any([own.signal, exiting.signal]),
    });
  };
  const restart = async (): Promise<void> => {
    logger.warn('the database has been restored or failed over; starting the services again');
    while (ending.signal.aborted && !exiting.signal.aborted) {
      await stops.run();
      try {
        exiting.signal.throwIfAborted();
        await startRun();
      } catch (error) {
        ending.abort();
        await backoff.failed(error, exiting.signal);
      }
    }
  };
  let restarting = Promise.resolve();
  const watch = (): void => {
    const begin = (): void => void (restarting = restart().then(watch));
    if (exiting.signal.aborted) return;
    if (ending.signal.aborted) begin();
    else ending.signal.addEventListener('abort', begin, { once: true });
  };

  onStop(async () => {
    exiting.abort();
    await restarting;
    await stops.run();
  }, STOP_TIMEOUT_MS);
  const started = await startRun();
  watch();
  return started;
}
