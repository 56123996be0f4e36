// As the Standard Webhooks specification has them.
import { createHmac, randomBytes } from 'node:crypto';

const PREFIX = 'whsec_';

export const newSecret = (): Buffer => randomBytes(32);

export const showSecret = (secret: Buffer): string => PREFIX + secret.toString('base64');

/** The reverse of `showSecret`. Null for other text, or for under the specification's 24 bytes. */
export const readSecret = (text: string): Buffer | null =>
  /^whsec_[A-Za-z\d+/]{32,}={0,2}$/.test(text) ? Buffer.from(text.slice(PREFIX.length), 'base64') : null;

export function signatureHeaders(
  id: string,
  body: string,
  secrets: Buffer[],
  at: Date,
): Record<string, string> {
  const timestamp = String(Math.floor(at.getTime() / 1_000));
  const sign = (secret: Buffer): string =>
    `v1,${createHmac('sha256', secret).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': secrets.map(sign).join(' '),
  };
}
