import { sameSecret } from '@sanad/secrets';
import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export const CHECKS = ['signature', 'token', 'url'] as const;

/** Sealed and in base64, a body of this size still fits a record. */
export const MAX_CALL_BYTES = 512 * 1024;

/** A registered carrier, as its webhooks' address shows it. */
export interface CallingCarrier {
  hook: string;
  store_id: string;
  carrier: string;
  check: (typeof CHECKS)[number];
}

/** What ingress needs to tell a carrier's call from an outsider's. */
export interface Hook extends CallingCarrier {
  header: string;
  secret: string;
}

/** What a call offers as proof. */
export interface Credentials {
  body: Buffer;
  headers: IncomingHttpHeaders;
  /** The query parameter `secret`. */
  urlSecret: unknown;
}

export const pathWithSecret = (path: string, secret: string): string =>
  `${path}?secret=${encodeURIComponent(secret)}`;

/** The carrier, with the check that its call passed. One whose check is `url` may sign instead. */
export function verifyCall(hook: Hook, { body, headers, urlSecret }: Credentials): CallingCarrier | null {
  const { secret, check } = hook;
  // A secret has no spaces, so one here is a plus sign that was not escaped.
  if (check === 'url' && typeof urlSecret === 'string' && sameSecret(urlSecret.replaceAll(' ', '+'), secret))
    return hook;
  return passesCheck(hook, body, headers) ? { ...hook, check: check === 'url' ? 'signature' : check } : null;
}

/** A signature is the HMAC-SHA256 of the body, in hex or base64. A token is the secret itself. */
function passesCheck({ check, header, secret }: Hook, body: Buffer, headers: IncomingHttpHeaders): boolean {
  const offered = headers[header];
  if (typeof offered !== 'string') return false;
  if (check === 'token') return [secret, `Bearer ${secret}`].some((token) => sameSecret(offered, token));
  const signature = offered.replace(/^sha256=/i, '');
  const expected = createHmac('sha256', secret).update(body).digest();
  return signature.length === 2 * expected.length
    ? sameSecret(signature.toLowerCase(), expected.toString('hex'))
    : sameSecret(signature, expected.toString('base64'));
}
