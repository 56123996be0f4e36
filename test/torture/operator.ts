import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { SECRET } from './rig';

const TIMEOUT_MS = 150_000;

/** Calls one store's API as the docs say to: a request is repeated under its key until it is answered. */
export class Operator {
  constructor(
    private readonly url: string,
    /** Hears of each answer that no request should ever get. */
    private readonly complain: (text: string) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Null if it is refused. */
  async asks<Reply = { id: string }>(method: string, path: string, body?: object): Promise<Reply | null> {
    const { status, reply } = await this.answerTo(method, path, body);
    if (status === 422) this.complain(`${method} ${path} gave 422: ${JSON.stringify(reply)}`);
    return status < 300 ? (reply as Reply) : null;
  }

  /** At the order's newest version, which may move on by itself meanwhile. */
  async commands(orderId: string, command: string, body: object): Promise<{ id: string } | null> {
    for (;;) {
      const order = await this.asks<{ version: number }>('GET', `/orders/${orderId}`);
      const asked = { ...body, expected_version: order?.version };
      const { status, reply } = await this.answerTo('POST', `/orders/${orderId}/${command}`, asked);
      if (reply.code !== 'stale_version') return status < 300 ? (reply as { id: string }) : null;
    }
  }

  /** False if it is not so within `forMs`. */
  async sees(path: string, isSo: (reply: never) => boolean, forMs = 20_000): Promise<boolean> {
    for (const giveUpAt = Date.now() + forMs; Date.now() < giveUpAt;) {
      const reply = await this.asks('GET', path);
      if (reply && isSo(reply as never)) return true;
      await setTimeout(500);
    }
    return false;
  }

  private async answerTo(method: string, path: string, body: object | undefined) {
    const headers = {
      authorization: `Bearer ${SECRET}`,
      ...(body && { 'content-type': 'application/json', 'idempotency-key': randomUUID() }),
    };
    for (const giveUpAt = Date.now() + TIMEOUT_MS; Date.now() < giveUpAt;) {
      const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(20_000) };
      const answer = await fetch(this.url + path, request)
        .then(async (got) => ({ status: got.status, reply: (await got.json()) as { code?: string } }))
        .catch(() => null);
      if (answer?.status === 500) this.complain(`${method} ${path} gave 500`);
      if (answer && answer.status < 500 && answer.reply.code !== 'request_in_progress') return answer;
      await setTimeout(700, undefined, { signal: this.signal });
    }
    throw new Error(`${method} ${path} was never answered`);
  }
}
