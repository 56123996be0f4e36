import { authenticate, type Identify, problemDetailsOf } from '@sanad/http';
import { noAnswerFrom, SERVICE_TIMEOUT_MS } from '@sanad/service-clients';
import type { FastifyInstance } from 'fastify';
import type { ServerResponse } from 'node:http';
import { mayBindKey } from '../access/upgraded-keys';
import {
  destinationOf,
  FILE_ROUTES,
  FILE_TIMEOUT_MS,
  forwardedHeaders,
  HEADERS_FOR_BROWSERS,
} from './forwarding';

const TIMEOUTS = new Map<string | undefined, number>([
  ['/v1/*', SERVICE_TIMEOUT_MS],
  ...FILE_ROUTES.map((route) => [`/v1/${route}`, FILE_TIMEOUT_MS] as const),
]);

const BODY_HEADERS = ['content-type', 'content-length', 'transfer-encoding'];

/** The owner's own reply is dropped when it comes, since Fastify writes nothing to a response that has ended. */
function answerTimedOut(response: ServerResponse, owner: string): void {
  if (response.headersSent) return;
  const problem = noAnswerFrom(owner);
  response
    .writeHead(problem.status, {
      'content-type': 'application/problem+json; charset=utf-8',
      'retry-after': String(problem.extras.retryAfterSeconds),
    })
    .end(JSON.stringify(problemDetailsOf(problem)));
}

/**
 * For an owner in this process, does what `ProxyController` does without a second HTTP request. After the key is
 * checked, the owner's router reads the body from the caller's connection, under its own limits, and replies on it.
 */
export function forwardInProcess(
  gateway: FastifyInstance,
  owners: Map<string, FastifyInstance>,
  identify: Identify,
  internalKey: string,
): void {
  gateway.addHook('onRequest', async (request, reply) => {
    const timeoutMs = TIMEOUTS.get(request.routeOptions.url);
    if (timeoutMs === undefined) return;
    const { owner = '', path, search } = destinationOf(request);
    const server = owners.get(owner);
    // Binding a key needs the parsed body, which only the controller has.
    if (!server || mayBindKey(path)) return;

    const headers = forwardedHeaders(request, await authenticate(identify, request, reply));
    headers.authorization = `Bearer ${internalKey}`;
    for (const name of BODY_HEADERS) {
      const value = request.headers[name];
      if (value !== undefined) headers[name] = value.toString();
    }
    const response = reply.hijack().raw;
    for (const [name, value] of Object.entries(HEADERS_FOR_BROWSERS)) response.setHeader(name, value);
    const timer = setTimeout(answerTimedOut, timeoutMs, response, owner);
    response.once('close', () => clearTimeout(timer));
    request.raw.url = path + search;
    request.raw.headers = headers;
    server.routing(request.raw, response);
  });
}
