import { setTimeout } from 'node:timers/promises';
import { type Payload, readJson, Untranslatable } from './payload';
import { writeJson } from './write-json';

const TRIES = 5;
const FIRST_BACKOFF_MS = 250;

/** The lanes of a store's budget, most urgent first. */
export const LANES = ['live', 'reconciliation', 'historical'] as const;
export type Lane = (typeof LANES)[number];

export interface SallaCall {
  lane: Lane;
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Under `/admin/v2`. */
  path: string;
  query: Record<string, string>;
  /** JSON. It travels as text, since an id can have more digits than a float. */
  body?: string;
}

/** A write on the most urgent lane. It rests on a read made just before, which would go stale while it waited. */
export const liveWrite = (method: SallaCall['method'], path: string, body?: object): SallaCall => ({
  lane: 'live',
  method,
  path,
  query: {},
  ...(body && { body: writeJson(body) }),
});

/** The outcome of one call, as the stores service reports it. Only that service calls Salla. */
export type CallOutcome =
  | {
      outcome: 'answered';
      status: number;
      body: string;
      /** Calls a minute for the lower lanes. */
      allowance: number;
    }
  /** It had no effect. Ask again after this long. */
  | { outcome: 'wait'; ms: number }
  | { outcome: 'no_answer' | 'missing_scope' | 'store_unavailable'; cause: string };

export type SendCall = (call: SallaCall) => Promise<CallOutcome>;

/** `refused` is a 4xx that a retry will not fix. The message never quotes a reply. */
export class SallaFailure extends Error {
  constructor(
    readonly kind: 'outage' | 'refused' | 'missing_scope' | 'store_unavailable' | 'out_of_time',
    message: string,
  ) {
    super(message);
  }
}

/** Null if Salla will not give this to the app, however often it is asked. */
export function unlessRefused<T>(read: Promise<T>): Promise<T | null> {
  return read.catch((error: unknown) => {
    if (error instanceof SallaFailure && (error.kind === 'missing_scope' || error.kind === 'refused'))
      return null;
    throw error;
  });
}

/** Distinguishes a fault of one page or order, which must not be retried for ever, from an outage, which must. */
export async function isAnswered(probe: Promise<unknown>): Promise<boolean> {
  try {
    await probe;
    return true;
  } catch (error) {
    if (error instanceof SallaFailure) return false;
    throw error;
  }
}

export interface RetryLimit {
  signal?: AbortSignal;
  /** No call starts after this time. */
  until?: number;
}

/** One store's calls on one lane. It waits for the budget, and tries a failed read again. */
export class SallaCalls {
  /** As of the last reply. */
  allowance = 0;

  constructor(
    private readonly send: SendCall,
    private readonly lane: Lane,
    private readonly retryLimit: RetryLimit,
  ) {}

  /** Null for Salla's own 404. An error is never an empty result: what `read` finds unreadable is asked for again. */
  async get<T>(
    path: string,
    query: Record<string, string>,
    read: (reply: Payload, sentAt: Date) => T,
  ): Promise<T | null> {
    for (let tries = 1; ; tries++) {
      try {
        const { reply, sentAt } = await this.once({ lane: this.lane, method: 'GET', path, query });
        return reply && read(reply, sentAt);
      } catch (error) {
        const failure =
          error instanceof Untranslatable
            ? new SallaFailure('outage', `Salla's reply to GET ${path} is unreadable: ${error.message}`)
            : error;
        if (tries === TRIES || !(failure instanceof SallaFailure && failure.kind === 'outage')) throw failure;
        await this.wait(FIRST_BACKOFF_MS * 2 ** (tries - 1) * (0.5 + Math.random() / 2), failure.message);
      }
    }
  }

  /** Sent once. After an `outage` nobody knows whether it was applied, and the caller must read to find out. */
  async write(method: 'POST' | 'PUT', path: string, body: object): Promise<Payload> {
    const { reply } = await this.once({
      lane: this.lane,
      method,
      path,
      query: {},
      body: JSON.stringify(body),
    });
    if (!reply) throw new SallaFailure('refused', `Salla answered 404 to ${method} ${path}`);
    return reply;
  }

  private async once(call: SallaCall): Promise<{ reply: Payload | null; sentAt: Date }> {
    await this.wait(0, 'The time for this is up');
    let sentAt = new Date();
    let result = await this.send(call);
    while (result.outcome === 'wait') {
      await this.wait(result.ms, `The store has no calls to spare for ${Math.ceil(result.ms / 1000)} s`);
      sentAt = new Date();
      result = await this.send(call);
    }
    if (result.outcome !== 'answered')
      throw new SallaFailure(result.outcome === 'no_answer' ? 'outage' : result.outcome, result.cause);

    const { status, body, allowance } = result;
    this.allowance = allowance;
    const reply = readJson(body);
    const answered = `Salla answered ${status} to ${call.method} ${call.path}`;
    // A 404 page from a proxy on the way says nothing about an order.
    if (status === 404 && reply?.isObject) return { reply: null, sentAt };
    // 403 is also how Salla blocks a store for a while.
    if (status >= 400 && status < 500 && status !== 403 && status !== 408)
      throw new SallaFailure('refused', answered);
    if (status >= 300) throw new SallaFailure('outage', answered);
    if (!reply?.isObject) throw new SallaFailure('outage', `${answered}, and not in JSON`);
    if (reply.at('success').flag() === false) throw new SallaFailure('outage', `${answered}, with an error`);
    return { reply, sentAt };
  }

  private async wait(ms: number, why: string): Promise<void> {
    const { signal, until = Infinity } = this.retryLimit;
    signal?.throwIfAborted();
    if (Date.now() + ms > until) throw new SallaFailure('out_of_time', why);
    if (ms > 0) await setTimeout(ms, undefined, { signal });
  }
}
