import { type LostTime, observations, parcelSignals, storeSignals } from '@sanad/contracts';
import { type BusRecord, isFromSanad } from './bus/bus';

const FIRST_SECOND = Date.UTC(2025, 0) / 1000;

/** These only pass on what Salla or a carrier has said, which is as true after a restore as before. */
const OUTSIDE_NEWS = [observations, parcelSignals, storeSignals].map(({ name }) => name);

/** The periods that a service lost by being restored from a backup, oldest first. */
export class Restores {
  readonly last: LostTime | undefined;
  /** Rises with each restore. It comes from the clock, since a backup does not know the epochs that came after it. */
  readonly epoch: number;

  constructor(readonly losses: LostTime[] = []) {
    this.last = losses.at(-1);
    this.epoch = this.last ? Math.floor(Date.parse(this.last.until) / 1000) - FIRST_SECOND : 1;
  }

  /** Whether it is from before the last restore, so that Sanad may have acted on it and forgotten. */
  precedes(time: Date): boolean {
    return this.last !== undefined && time < new Date(this.last.until);
  }

  /** Whether to drop a record that Sanad published in a lost period: Kafka still has it, and the databases do not. */
  disowns(record: BusRecord): boolean {
    const { ce_time = '' } = record.headers;
    return (
      this.losses.some(({ from, until }) => from < ce_time && ce_time < until) &&
      isFromSanad(record) &&
      !OUTSIDE_NEWS.includes(record.topic)
    );
  }
}
