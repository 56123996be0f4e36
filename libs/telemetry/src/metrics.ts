import { type Meter, metrics } from '@opentelemetry/api';

/** Create instruments in constructors: one made before the host starts OpenTelemetry exports nothing. */
export const meter = (): Meter => metrics.getMeter('sanad');

/** Histogram bounds for waits, from a quick commit to a long outage. */
export const SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.005, 0.025, 0.1, 0.25, 1, 5, 30, 300] },
};

/** The same for waits on a partner or a person. */
export const LONG_SECONDS = {
  unit: 's',
  advice: { explicitBucketBoundaries: [0.1, 0.5, 2, 10, 60, 300, 900, 3_600] },
};

/** For code that has no constructor to create its instruments in. */
export function atFirstUse<T>(create: (meter: Meter) => T): () => T {
  let instruments: T | undefined;
  return () => (instruments ??= create(meter()));
}
