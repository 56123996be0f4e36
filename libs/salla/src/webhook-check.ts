import { sameSecret } from '@sanad/secrets';
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export interface WebhookSecurity {
  /** Fixed here. If the request's own header chose, a forger would pick the weaker check. */
  strategy: 'signature' | 'token';
  /** Two during a rotation. With none, nothing is accepted. */
  secrets: string[];
}

const signatureOf = (body: Buffer, secret: string): string =>
  createHmac('sha256', secret).update(body).digest('hex');

const sameSignature = (offered: string, expected: string): boolean =>
  /^[\da-f]{64}$/.test(offered) && timingSafeEqual(Buffer.from(offered), Buffer.from(expected));

export function isFromSalla(body: Buffer, headers: IncomingHttpHeaders, security: WebhookSecurity): boolean {
  const signed = security.strategy === 'signature';
  const offered = signed ? headers['x-salla-signature'] : headers.authorization;
  if (typeof offered !== 'string' || offered === '') return false;
  return security.secrets.some((secret) =>
    signed ? sameSignature(offered.toLowerCase(), signatureOf(body, secret)) : sameSecret(offered, secret),
  );
}

/** The headers that Salla would send with this body. */
export function sallaHeaders(
  body: Buffer,
  strategy: WebhookSecurity['strategy'],
  secret: string,
): Record<string, string> {
  const proof: Record<string, string> =
    strategy === 'signature'
      ? { 'x-salla-security-strategy': 'Signature', 'x-salla-signature': signatureOf(body, secret) }
      : { 'x-salla-security-strategy': 'Token', authorization: secret };
  return { 'content-type': 'application/json', ...proof };
}

/** Marks a webhook that one of Sanad's own commands has sent in Salla's place. */
export const SIMULATED_HEADER = 'x-sanad-simulated';
