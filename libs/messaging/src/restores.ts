import { type Instant, type LostTime, observations, parcelSignals, storeSignals } from '@sanad/contracts';
import { type BusRecord, isFromSanad } from './bus/bus';

const FIRST_SECOND = Date.UTC(2025, 0) / 1000;
const SOURCE_PREFIX = '/sanad/';

/** These topics only carry what Salla or a carrier has reported, which a restore does not invalidate. */
const OUTSIDE_REPORT_TOPICS = [observations, parcelSignals, storeSignals].map(({ name }) => name);

export interface Restore extends LostTime {
  /**
   * - `declared`: the operator gave the lost time, which is the same for every service.
   * - `suspected`: the service found another server or timeline, which a harmless failover also leaves.
   * - `proven`: it was suspected, and the bus holds a record that the databases have forgotten.
   * - `dismissed`: it was suspected, and the operator has said that nothing was lost.
   */
  state: 'declared' | 'suspected' | 'proven' | 'dismissed';
}

export interface RestoreSources {
  /** This service's, as stored now. */
  own(): Promise<Restore[]>;
  /** Null for a service that this one cannot ask. */
  ofService(name: string): Promise<Restore[] | null>;
  markProven(): Promise<void>;
}

/** It comes from the clock, since a backup does not know the epochs that came after it. */
export const epochAfter = (restore: LostTime | undefined): number =>
  restore ? Math.floor(Date.parse(restore.until) / 1000) - FIRST_SECOND : 1;

/** The times that a service's database has been restored, or may have been, oldest first. */
export class Restores {
  /** Rises with each restore, also with one that is dismissed, since its events are out by then. */
  readonly epoch: number;
  private readonly bySource = new Map<string, Restore[]>();

  constructor(
    private restores: Restore[] = [],
    private readonly sources?: RestoreSources,
  ) {
    this.epoch = epochAfter(restores.at(-1));
  }

  get all(): readonly Restore[] {
    return this.restores;
  }

  get losses(): Restore[] {
    return this.restores.filter(({ state }) => state !== 'dismissed');
  }

  /** When the last restore that may have lost something took place. */
  get restoredAt(): Instant | null {
    return this.losses.at(-1)?.until ?? null;
  }

  /** The operator may yet say that the last one lost nothing. */
  get isSuspected(): boolean {
    return this.losses.at(-1)?.state === 'suspected';
  }

  /** Another instance may have recorded the operator's decision. */
  async reload(): Promise<void> {
    if (this.sources) this.restores = await this.sources.own();
  }

  /** Whether it is from before the last restore, so that Sanad may have acted on it and forgotten. */
  precedes(time: Date): boolean {
    const { restoredAt } = this;
    return restoredAt !== null && time < new Date(restoredAt);
  }

  /** Whether a message's publisher has been restored since, and so has published newer state. */
  isSuperseded({ ce_source = '', ce_time = '' }: BusRecord['headers']): boolean {
    const last = (this.bySource.get(ce_source) ?? this.restores).at(-1);
    return last !== undefined && ce_time < last.until;
  }

  /** Drops the records that Sanad published in a lost time: Kafka still has them, and the databases do not. */
  async withoutForgotten(records: BusRecord[]): Promise<BusRecord[]> {
    const last = this.restores.at(-1);
    if (!last) return records;
    const kept = [];
    for (const record of records) {
      const { ce_source = '', ce_time = '' } = record.headers;
      const mayBeForgotten =
        ce_time < last.until && isFromSanad(record) && !OUTSIDE_REPORT_TOPICS.includes(record.topic);
      const losses = mayBeForgotten ? await this.ofSource(ce_source) : [];
      const loss = losses.find(({ from, until }) => from < ce_time && ce_time < until);
      if (!loss) kept.push(record);
      else if (this.isSuspected && loss === losses.at(-1) && loss.state !== 'declared') await this.prove();
    }
    return kept;
  }

  private async prove(): Promise<void> {
    await this.sources?.markProven();
    await this.reload();
  }

  /** With no declared time, only a publisher knows its last record before the cut. A guess could drop good records. */
  private async ofSource(source: string): Promise<Restore[]> {
    const declared = this.restores.filter(({ state }) => state === 'declared');
    if (declared.length === this.restores.length) return declared;
    const known =
      this.bySource.get(source) ?? (await this.sources?.ofService(source.slice(SOURCE_PREFIX.length)));
    if (known) this.bySource.set(source, known);
    return known ?? declared;
  }
}
