import { PrometheusSerializer } from '@opentelemetry/exporter-prometheus';
import { metrics } from '@opentelemetry/sdk-node';

/** Under Prometheus's 10 s, so that a gauge whose database hangs does not take the other metrics with it. */
const GAUGE_TIMEOUT_MS = 8_000;

/** Past the SDK's 2,000, which a hundred stores reach, it would merge series into one that names no store. */
const SERIES_EACH = 200_000;

/**
 * Gives the metrics as Prometheus reads them. The SDK's own exporter repeats a gauge's last value for ever, so a service
 * that has lost its database would go on looking well. Here a gauge that was not read is left out.
 */
export class MetricsReader extends metrics.MetricReader {
  private readonly serializer = new PrometheusSerializer(undefined, false, undefined, false, true);
  private last: Promise<unknown> = Promise.resolve();
  private next?: Promise<string>;

  constructor() {
    super({
      aggregationTemporalitySelector: (type) =>
        type === metrics.InstrumentType.OBSERVABLE_GAUGE
          ? metrics.AggregationTemporality.DELTA
          : metrics.AggregationTemporality.CUMULATIVE,
      cardinalitySelector: () => SERIES_EACH,
    });
  }

  /** Scrapes take turns, since each takes away the gauges that have been read. Those that wait share the next. */
  scrape(): Promise<string> {
    this.last = this.next ??= this.last
      .then(() => {
        this.next = undefined;
        return this.collect({ timeoutMillis: GAUGE_TIMEOUT_MS });
      })
      .then(
        ({ resourceMetrics }) => this.serializer.serialize(resourceMetrics),
        () => '# OpenTelemetry is switched off\n',
      );
    return this.next;
  }

  protected onForceFlush(): Promise<void> {
    return Promise.resolve();
  }

  protected onShutdown(): Promise<void> {
    return Promise.resolve();
  }
}
