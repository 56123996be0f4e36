import { type LostTime, observations, parcelSignals, storeSignals } from '@sanad/contracts';
import type { BusRecord } from './bus/bus';

const FIRST_SECOND = Date.UTC(2025, 0) / 1000;

/** These only pass on what Salla or a carrier has said, which is as true after a restore as before. */
const HEARSAY = [observations, parcelSignals, storeSignals].map(({ name }) => name);

/** The times that restores have taken from a service, oldest first. */
export class Restores {
  readonly last: LostTime | undefined;
  /** From the clock, since a backup does not know the epochs that came after it. */
  readonly epoch: number;

  constructor(readonly losses: LostTime[] = []) {
    this.last = losses.at(-1);
    this.epoch = this.last ? Math.floor(Date.parse(this.last.until) / 1000) - FIRST_SECOND : 1;
  }

  /** Whether it is from before the last restore, so that Sanad may have acted on it and forgotten. */
  precedes(time: Date): boolean {
    return this.last !== undefined && time < new Date(this.last.until);
  }

  /** Kafka outlives a restore, and still has what Sanad decided in a time that its databases never saw. */
  disowns({ topic, headers: { ce_source, ce_time = '' } }: BusRecord): boolean {
    return (
      this.losses.some(({ from, until }) => from < ce_time && ce_time < until) &&
      ce_source?.startsWith('/sanad/') === true &&
      !HEARSAY.includes(topic)
    );
  }
}
