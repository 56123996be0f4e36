import type { ServerResponse } from 'node:http';
import { toJson } from './payloads';
import { failure, type Reply } from './replies';

/** The first four leave the store as it was. The others strike after the call has had its effect. */
export type Fault = 'rate_limited' | 'server_error' | 'html_page' | 'hang' | 'cut_off' | 'reply_lost';

const JSON_TYPE = { 'content-type': 'application/json' };

export const TOO_MANY = failure(429, 'Too Many Attempts.');

/** Answers a call, or fails to. Gives the status that was sent, if any. */
export function respond(
  response: ServerResponse,
  fault: Fault | undefined,
  apply: () => Reply,
): number | null {
  const send = ({ status, body }: Reply, share = 1): number => {
    const json = toJson(body);
    response.writeHead(status, JSON_TYPE).end(json.slice(0, json.length * share));
    return status;
  };
  switch (fault) {
    case undefined:
      return send(apply());
    case 'rate_limited':
      response.setHeader('retry-after', 1);
      return send(TOO_MANY);
    case 'server_error':
      return send(failure(500, 'Server Error'));
    case 'html_page':
      response.writeHead(200, { 'content-type': 'text/html' }).end('<html><h1>Just a moment…</h1></html>');
      return 200;
    case 'hang':
      return null;
    case 'cut_off':
      return send(apply(), 0.5);
    case 'reply_lost':
      apply();
      response.destroy();
      return null;
  }
}
