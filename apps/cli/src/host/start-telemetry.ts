import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { core, NodeSDK, resources, tracing } from '@opentelemetry/sdk-node';
import type { ServeMetrics } from '@sanad/service';

export interface Telemetry {
  serveMetrics: ServeMetrics;
  stop(): Promise<void>;
}

/** Left to itself the SDK posts to localhost:4318. Here nothing leaves unless an exporter is configured. */
export function startTelemetry(serviceName: string, exportsTraces: boolean): Telemetry {
  const prometheus = new PrometheusExporter({ preventServerStart: true, withoutScopeInfo: true });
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
    metricReaders: [prometheus],
    logRecordProcessors: [],
    ...(exportsTraces ? {} : unrecorded),
  });
  sdk.start();
  return {
    serveMetrics: (request, response) => prometheus.getMetricsRequestHandler(request, response),
    stop: () => sdk.shutdown(),
  };
}
