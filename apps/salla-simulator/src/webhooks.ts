import { createHmac } from 'node:crypto';
import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Random } from './random';

const TRIES = 4;

export interface Receiver {
  url: string;
  secret: string;
  /** `signature` unless it says otherwise. */
  strategy?: 'signature' | 'token' | 'none';
}

function securityHeaders({ secret, strategy = 'signature' }: Receiver, body: string): Record<string, string> {
  if (strategy === 'none') return {};
  if (strategy === 'token') return { 'x-salla-security-strategy': 'Token', authorization: secret };
  return {
    'x-salla-security-strategy': 'Signature',
    'x-salla-signature': createHmac('sha256', secret).update(body).digest('hex'),
  };
}

/** The share of store events that meet each fate. */
export interface Mishaps {
  dropped: number;
  repeated: number;
  delayed: number;
}

/** Signs and posts webhooks, and gives up on one after three more tries. One is `announced` even if it is then dropped. */
export class Webhooks extends EventEmitter<Record<'announced' | 'acknowledged', [body: string]>> {
  readonly mishaps: Mishaps = { dropped: 0, repeated: 0, delayed: 0 };
  private readonly underWay = new Set<Promise<void>>();
  private readonly closing = new AbortController();

  constructor(
    private readonly random: Random,
    private readonly retryMs: number,
  ) {
    super();
    setMaxListeners(0, this.closing.signal);
  }

  send(receiver: Receiver, body: string): void {
    const { dropped, repeated, delayed } = this.mishaps;
    this.emit('announced', body);
    if (this.random.chance(dropped)) return;
    for (let copies = this.random.chance(repeated) ? 2 : 1; copies > 0; copies--) {
      const delayMs = this.random.chance(delayed) ? this.random.below(this.retryMs) : 0;
      const delivery = this.deliver(receiver, body, delayMs).finally(() => this.underWay.delete(delivery));
      this.underWay.add(delivery);
    }
  }

  async deliver(receiver: Receiver, body: string, delayMs = 0): Promise<void> {
    const headers = { 'content-type': 'application/json', ...securityHeaders(receiver, body) };
    const { signal } = this.closing;
    for (let tries = 0; tries < TRIES && !signal.aborted; tries++) {
      try {
        await setTimeout(tries === 0 ? delayMs : this.retryMs, undefined, { signal });
        const reply = await fetch(receiver.url, {
          method: 'POST',
          headers,
          body,
          signal: AbortSignal.timeout(30_000),
        });
        await reply.arrayBuffer();
        if (reply.status !== 200 && reply.status !== 201) continue;
        this.emit('acknowledged', body);
        return;
      } catch {
        // Salla tells nobody of a failed delivery.
      }
    }
  }

  /** Resolves once every webhook so far has been delivered or given up on. */
  async settled(): Promise<void> {
    await Promise.all(this.underWay);
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.settled();
  }
}
