import { Problem } from '@sanad/http';
import { parse, serialize } from 'cookie';
import type { FastifyRequest } from 'fastify';

const NAME = 'sanad_session';

/**
 * SameSite keeps the cookie from other sites, but not from a sibling host or another port. Those cannot send a header of
 * their own without a preflight, which the gateway never grants.
 */
export function requireOwnPage({ method, headers }: FastifyRequest): void {
  const isForeign = !['same-origin', 'none', undefined].includes(headers['sec-fetch-site']?.toString());
  if (isForeign || (method !== 'GET' && headers['x-requested-with'] !== 'sanad'))
    throw new Problem(
      403,
      'cross_site',
      'A session is for the gateway\'s own pages, and a write must have "X-Requested-With: sanad"',
    );
}

export function sessionIn(request: FastifyRequest): string | undefined {
  const secret = parse(request.headers.cookie ?? '')[NAME];
  if (secret !== undefined) requireOwnPage(request);
  return secret;
}

/** TLS ends at a proxy, so only the browser can say whether the page came over it. */
export const sessionCookie = ({ headers }: FastifyRequest, secret: string, maxAge: number): string =>
  serialize(NAME, secret, {
    maxAge,
    path: '/v1',
    httpOnly: true,
    sameSite: 'strict',
    secure: headers.origin?.startsWith('https:'),
  });
