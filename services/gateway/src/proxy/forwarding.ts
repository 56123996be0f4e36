import type { Caller } from '@sanad/access';
import { CHECK_REPEAT_HEADER, traceparentFor } from '@sanad/http';
import { onBehalfOf } from '@sanad/service-clients';
import type { FastifyRequest } from 'fastify';
import { ownerOf } from './route-owners';

const PASSED_ON = ['idempotency-key', CHECK_REPEAT_HEADER, 'accept-language'];

/** These take a count's or a statement's rows. */
export const FILE_ROUTES = ['stores/:store/stock/counts', 'stores/:store/cod/statements'];

/** For a count or a statement. Its service goes on to apply it, so a caller who was told otherwise would be misled. */
export const FILE_TIMEOUT_MS = 180_000;

/** A browser may be the caller: it is to keep no customer's details, and to run nothing in a shipment's document. */
export const HEADERS_FOR_BROWSERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'",
};

/** The owner is chosen from the path as it will be sent, with any ".." already resolved. */
export function destinationOf({ method, url }: FastifyRequest): {
  owner?: string;
  path: string;
  search: string;
} {
  const { pathname, search } = new URL(url, 'http://gateway');
  const path = pathname.replace(/\/$/, '');
  return { owner: ownerOf(method, path), path, search };
}

/** The only headers of a request that its owner sees, apart from those that describe the body. */
export function forwardedHeaders(request: FastifyRequest, caller: Caller): Record<string, string> {
  const headers = onBehalfOf(caller);
  for (const name of PASSED_ON) {
    const value = request.headers[name];
    if (value !== undefined) headers[name] = value.toString();
  }
  const traceparent = traceparentFor(request);
  if (traceparent !== undefined) headers.traceparent = traceparent;
  return headers;
}
