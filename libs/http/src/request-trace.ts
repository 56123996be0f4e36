import { type Span, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { meter, SECONDS, startSpan, traceparentOf } from '@sanad/telemetry';
import type { FastifyInstance, FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    span: Span | null;
  }
}

export const traceparentFor = (request: FastifyRequest): string | undefined =>
  request.span ? traceparentOf(request.span) : undefined;

/** Gives each request a span and a timing, named by its route: a URL may hold ids and cursors. */
export function traceRequests(
  server: FastifyInstance,
  service: string,
  { trustCaller }: { trustCaller: boolean },
): void {
  const duration = meter().createHistogram('sanad_http_request_seconds', {
    description: 'Time to answer a request',
    ...SECONDS,
  });
  server.decorateRequest('span', null);
  server.addHook('onRequest', (request, _reply, done) => {
    const route = request.routeOptions.url;
    if (route !== undefined && !route.startsWith('/health') && route !== '/metrics') {
      const parent = trustCaller ? request.headers.traceparent?.toString() : undefined;
      request.span = startSpan(`${request.method} ${route}`, SpanKind.SERVER, parent, {
        'sanad.service': service,
      });
    }
    done();
  });
  server.addHook('onResponse', ({ span, routeOptions }, { statusCode, elapsedTime }, done) => {
    if (span) {
      if (statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttribute('http.response.status_code', statusCode).end();
      duration.record(elapsedTime / 1000, { service, route: routeOptions.url, status: statusCode });
    }
    done();
  });
}
