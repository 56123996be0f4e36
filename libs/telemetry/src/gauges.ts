import type { Attributes, BatchObservableCallback, ObservableGauge } from '@opentelemetry/api';
import { meter } from './metrics';

/** A reading that takes longer is reused, so that gauges leave a busy database to its work. */
const SLOW_MS = 2_000;
const REUSED_FOR_TIMES = 20;
const LONGEST_REUSE_MS = 300_000;

/** A column that is named for a gauge is its value, or null for none. Every other column is a label. */
export type GaugeRow = Record<string, string | number | null>;

/** Gauges that are read together at each scrape. Every instance of a service reads the same, so take their `max`. */
export class Gauges {
  private readonly gauges = new Map<string, ObservableGauge>();
  private last?: { rows: Promise<GaugeRow[]>; reusedUntil: number };

  private readonly observe: BatchObservableCallback = async (result) => {
    for (const row of await this.reading()) {
      const labels: Attributes = {};
      for (const [column, cell] of Object.entries(row))
        if (!this.gauges.has(column) && cell !== null) labels[column] = cell;
      for (const [column, cell] of Object.entries(row)) {
        const gauge = this.gauges.get(column);
        // PostgreSQL's counts and intervals come as text.
        if (gauge && cell !== null) result.observe(gauge, Number(cell), labels);
      }
    }
  };

  constructor(
    descriptions: Record<`sanad_${string}`, string>,
    private readonly read: () => Promise<GaugeRow[]>,
  ) {
    for (const [name, description] of Object.entries(descriptions))
      this.gauges.set(name, meter().createObservableGauge(name, { description }));
    meter().addBatchObservableCallback(this.observe, [...this.gauges.values()]);
  }

  stop(): void {
    meter().removeBatchObservableCallback(this.observe, [...this.gauges.values()]);
  }

  /** One that is under way is shared, or scrapes would pile queries on a database that is already slow. */
  private reading(): Promise<GaugeRow[]> {
    const startedAt = performance.now();
    if (this.last && startedAt < this.last.reusedUntil) return this.last.rows;
    const reading = { rows: this.read(), reusedUntil: startedAt + LONGEST_REUSE_MS };
    this.last = reading;
    reading.rows.then(
      () => {
        const tookMs = performance.now() - startedAt;
        reading.reusedUntil =
          tookMs < SLOW_MS ? 0 : Math.min(reading.reusedUntil, startedAt + tookMs * REUSED_FOR_TIMES);
      },
      () => (reading.reusedUntil = 0),
    );
    return reading.rows;
  }
}
