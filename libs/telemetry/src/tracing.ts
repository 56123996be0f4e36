import {
  type Attributes,
  defaultTextMapGetter,
  defaultTextMapSetter,
  propagation,
  ROOT_CONTEXT,
  type Span,
  type SpanKind,
  trace,
} from '@opentelemetry/api';

// A batch holds the messages of many traces at once, so context is passed by hand, as `traceparent` text.

export function startSpan(
  name: string,
  kind: SpanKind,
  parent: string | undefined,
  attributes: Attributes,
): Span {
  const context = propagation.extract(ROOT_CONTEXT, { traceparent: parent }, defaultTextMapGetter);
  return trace.getTracer('sanad').startSpan(name, { kind, attributes }, context);
}

/** Undefined when OpenTelemetry is switched off. */
export function traceparentOf(span: Span): string | undefined {
  const carrier: { traceparent?: string } = {};
  propagation.inject(trace.setSpan(ROOT_CONTEXT, span), carrier, defaultTextMapSetter);
  return carrier.traceparent;
}
