import autocannon from 'autocannon';
import { Agent, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import type { Webhook } from './workload';

export const CONNECTIONS = 64;

/** Sends each webhook once, as fast as the server answers. Returns the time of the last acknowledgement. */
export function flood(url: string, webhooks: Webhook[]): Promise<number> {
  let next = 0;
  let acknowledged = 0;
  let lastAt = 0;
  const setupRequest = (template: autocannon.Request): autocannon.Request => {
    const { body, headers, path = template.path } = webhooks[next++] ?? {};
    return { ...template, path, body, headers: { ...headers } };
  };
  return new Promise((resolve, reject) => {
    const options = { url, connections: CONNECTIONS, amount: webhooks.length, timeout: 60, sampleInt: 50 };
    autocannon({ ...options, requests: [{ method: 'POST', setupRequest }] }, () => {
      if (acknowledged === webhooks.length) resolve(lastAt);
      else reject(new Error(`Only ${acknowledged} of ${webhooks.length} webhooks were acknowledged`));
    }).on('response', (_client, status) => {
      if (status < 300) acknowledged++;
      lastAt = performance.now();
    });
  });
}

/** Sends at a steady rate, whatever the server does. Returns when each was due, so that a stall counts against it. */
export async function pace(
  url: string,
  webhooks: Webhook[],
  perSecond: number,
): Promise<{ dueAt: number; answeredAt: number }[]> {
  const agent = new Agent({ keepAlive: true, maxSockets: 4 * CONNECTIONS });
  const post = ({ body, headers }: Webhook): Promise<number | undefined> =>
    new Promise((resolve) => {
      request(url, { method: 'POST', agent, headers }, (reply) => resolve(reply.resume().statusCode))
        .on('error', () => resolve(undefined))
        .end(body);
    });
  const start = performance.now();
  const replies = [];
  for (const [index, webhook] of webhooks.entries()) {
    const due = start + (index * 1000) / perSecond;
    if (due > performance.now()) await setTimeout(due - performance.now());
    replies.push(post(webhook).then((status = 0) => ({ status, dueAt: due, answeredAt: performance.now() })));
  }
  const answers = await Promise.all(replies);
  const refused = answers.filter(({ status }) => status !== 200 && status !== 201);
  agent.destroy();
  if (refused.length > 0) throw new Error(`${refused.length} paced webhooks were not acknowledged`);
  return answers;
}
