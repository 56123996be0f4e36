import { signatureHeaders } from '@sanad/secrets';
import type { LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { request as overHttp } from 'node:http';
import { request as overHttps } from 'node:https';
import type { LookupFunction } from 'node:net';
import { RefusedTarget } from './targets';
import type { Attempt } from './webhooks.store';

export interface Endpoint {
  url: URL;
  /** Rejects if the name does not resolve, or is refused. */
  addresses: Promise<LookupAddress[]>;
  secrets: Buffer[];
}

export interface Answer extends Attempt {
  retryAfterMs: number;
}

function retryAfterMsOf(header = ''): number {
  return (/^\d+$/.test(header) ? Number(header) * 1_000 : Date.parse(header) - Date.now()) || 0;
}

async function rejectOnAbort(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
}

/** Never throws, and follows no redirect. */
export async function post(
  { url, addresses, secrets }: Endpoint,
  id: string,
  body: string,
  signal: AbortSignal,
): Promise<Answer> {
  const start = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Sanad',
    ...signatureHeaders(id, body, secrets, start),
  };
  let outcome: Pick<Answer, 'status' | 'error' | 'retryAfterMs'>;
  try {
    // The system's lookup cannot be cancelled, so it is left to end by itself.
    const checked = await Promise.race([addresses, rejectOnAbort(signal)]);
    const lookup: LookupFunction = (_name, _options, found) => found(null, checked);
    outcome = await new Promise((resolve, reject) => {
      const send = url.protocol === 'https:' ? overHttps : overHttp;
      // The connection may be kept for the next post, and is then to an address that was checked.
      send(url, { method: 'POST', headers, lookup, signal }, (reply) => {
        reply.on('error', () => undefined).resume();
        resolve({
          status: reply.statusCode ?? 0,
          error: null,
          retryAfterMs: retryAfterMsOf(reply.headers['retry-after']),
        });
      })
        .on('error', reject)
        .end(body);
    });
  } catch (error) {
    // A code alone: a message may quote the URL, which may hold a token.
    const code = signal.aborted ? 'timeout' : ((error as NodeJS.ErrnoException).code ?? 'failed');
    outcome = {
      status: null,
      error: error instanceof RefusedTarget ? `The target ${error.message}` : code,
      retryAfterMs: 0,
    };
  }
  return { at: start.toISOString(), took_ms: Date.now() - start.getTime(), ...outcome };
}
