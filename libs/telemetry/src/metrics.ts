import { type Meter, metrics } from '@opentelemetry/api';

/** Create instruments in constructors: one made before the host starts OpenTelemetry exports nothing. */
export const meter = (): Meter => metrics.getMeter('sanad');

/** Histogram bounds for waits, from a quick commit to a long outage. */
export const SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.005, 0.025, 0.1, 0.25, 1, 5, 30, 300] },
};
