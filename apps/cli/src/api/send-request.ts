import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';

const SILENCE_LIMIT_MS = 300_000;

/** Stands in for `fetch`, whose first call compiles an HTTP parser. That would double the time of a short command. */
export async function sendRequest(request: Request): Promise<Response> {
  const { url, method } = request;
  const { request: send } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  const body = request.body ? Buffer.from(await request.arrayBuffer()) : undefined;
  const headers = { ...Object.fromEntries(request.headers), ...(body && { 'content-length': body.length }) };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = send(url, { method, headers, timeout: SILENCE_LIMIT_MS }, resolve);
    outgoing.on('timeout', () => outgoing.destroy(new Error('the server stopped answering')));
    outgoing.on('error', reject).end(body);
  });
  // A `Response` with one of these statuses must have no body.
  const isEmpty = [204, 205, 304].includes(reply.statusCode ?? 0);
  if (isEmpty) reply.resume();
  return new Response(isEmpty ? null : (Readable.toWeb(reply) as ReadableStream), {
    status: reply.statusCode,
    headers: Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]),
  });
}
