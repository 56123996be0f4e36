import { core, NodeSDK, resources, tracing } from '@opentelemetry/sdk-node';
import type { ServeMetrics } from '@sanad/service';
import { MetricsReader } from './metrics-reader';

const CONTENT_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

export interface Telemetry {
  serveMetrics: ServeMetrics;
  stop(): Promise<void>;
}

/** Left to itself the SDK posts to localhost:4318. Here nothing leaves unless an exporter is configured. */
export function startTelemetry(serviceName: string, exportsTraces: boolean): Telemetry {
  const reader = new MetricsReader();
  // Unrecorded spans still have ids, so records and logs carry a `traceparent` either way.
  const unrecorded = {
    sampler: new tracing.AlwaysOffSampler(),
    spanProcessors: [new tracing.NoopSpanProcessor()],
  };
  const sdk = new NodeSDK({
    resource: resources
      .defaultResource()
      .merge(resources.resourceFromAttributes({ 'service.name': serviceName })),
    resourceDetectors: [resources.envDetector],
    textMapPropagator: new core.W3CTraceContextPropagator(),
    metricReaders: [reader],
    logRecordProcessors: [],
    ...(exportsTraces ? {} : unrecorded),
  });
  sdk.start();
  return {
    serveMetrics: (_request, response) =>
      void reader
        .scrape()
        .then((text) => response.writeHead(200, { 'content-type': CONTENT_TYPE }).end(text)),
    stop: () => sdk.shutdown(),
  };
}
