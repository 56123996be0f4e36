import { pause } from '@sanad/workers';
import { BATCH_RECORDS } from '../bus/bus';

/** Above 100 records a second, each pause gathers a larger batch than the one before. Below that, each is shorter. */
const PAUSE_MS_PER_RECORD = 10;
const LOAD_CHECK_MS = 25;
/** The share of the time that the event loop must spend on other work for the process to count as busy. */
const BUSY_UTILIZATION = 0.75;

/**
 * The pause that a background consumer makes after a batch. It lets the next batch fill, and lasts for as long as other
 * work keeps the process busy, but never longer than `maxMs`.
 */
export async function pauseUnderLoad(records: number, maxMs: number, signal: AbortSignal): Promise<void> {
  const start = performance.now();
  const fillMs = records < BATCH_RECORDS ? records * PAUSE_MS_PER_RECORD : LOAD_CHECK_MS;
  for (let stepMs = fillMs; !signal.aborted && performance.now() - start < maxMs; stepMs = LOAD_CHECK_MS) {
    const before = performance.eventLoopUtilization();
    await pause(Math.min(stepMs, maxMs), signal);
    if (performance.eventLoopUtilization(before).utilization < BUSY_UTILIZATION) return;
  }
}
