import { SpanStatusCode } from '@opentelemetry/api';
import { isOutage } from '@sanad/database';
import { type Logger, meter, SECONDS } from '@sanad/telemetry';
import type { BusRecord } from '../bus/bus';
import type { Outbox } from '../publishing/outbox';
import type { UnitOfWork } from '../publishing/unit-of-work';
import type { SchemaCatalog } from '../schema-catalog';
import { type Arrival, type Handler, messagesOf, receive } from './message';
import { causeOf, type ParkedMessages } from './parked-messages';

const ATTEMPTS = 3;

/** This many failures with no success between them look like our fault, not the messages'. */
const BURST = 10;

const PAUSED = 'Paused after';

/** Whether a consumer is paused only because of a burst of failures, which its dead letters already report. */
export const isBurstPause = (stalled: string): boolean => stalled.startsWith(PAUSED);

export interface ConsumerParts {
  outbox: Outbox;
  schemas: SchemaCatalog;
  parked: ParkedMessages;
  logger: Logger;
  /** How long a burst of failures pauses a topic. */
  burstPauseMs: number;
}

/** Gives each message of a topic its effect once, or parks it. Throws only what is worth trying again. */
export class Consumer {
  private readonly consumed = meter().createCounter('sanad_messages_consumed', {
    description:
      'Messages taken from the bus, by outcome: handled, ignored, repeat, set_aside, or failed and tried again',
  });
  private readonly delay = meter().createHistogram('sanad_message_delay_seconds', {
    description: 'From publishing to handling, for the first message of each batch',
    ...SECONDS,
  });
  private burst = { failures: 0, limit: BURST, pausedUntil: 0, cause: '' };

  constructor(
    private readonly handler: Handler,
    private readonly parts: ConsumerParts,
  ) {}

  async consume(records: BusRecord[]): Promise<void> {
    if (performance.now() < this.burst.pausedUntil) throw this.paused();
    const { schemas, outbox } = this.parts;
    const arrivals: Arrival[] = [];
    try {
      const current = await outbox.restores.withoutForgotten(records);
      for (const record of current) {
        const arrival = await receive(record, this.handler, schemas, outbox.service);
        if (arrival) arrivals.push(arrival);
      }
      this.consumed.add(current.length - arrivals.length, { ...this.labels, outcome: 'ignored' });
      if (arrivals.length > 0) await this.settle(arrivals, 1);
    } finally {
      for (const { span, content } of arrivals) {
        if ('fault' in content) span.setStatus({ code: SpanStatusCode.ERROR });
        span.end();
      }
    }
  }

  /** Splits a failing batch in half repeatedly, until the faulty message is isolated. */
  private async settle(batch: Arrival[], attempt: number): Promise<void> {
    try {
      await this.commit(batch);
    } catch (error) {
      this.consumed.add(batch.length, { ...this.labels, outcome: 'failed' });
      if (isOutage(error)) throw error;
      if (batch.length > 1) {
        const half = Math.ceil(batch.length / 2);
        await this.settle(batch.slice(0, half), 1);
        await this.settle(batch.slice(half), 1);
      } else if (attempt < ATTEMPTS) {
        await this.settle(batch, attempt + 1);
      } else {
        await this.park(batch, error);
      }
    }
  }

  private async park(alone: Arrival[], error: unknown): Promise<void> {
    const cause = causeOf(error);
    const { failures, limit } = this.burst;
    // A partner's bad records say nothing about Sanad, and a pause would hold up every other record of the service.
    if (failures >= limit && !this.handler.topic.openToPartners) {
      // The limit doubles, so that a long run of truly bad messages is slowed and still gets through.
      this.burst = {
        failures,
        limit: limit * 2,
        pausedUntil: performance.now() + this.parts.burstPauseMs,
        cause,
      };
      throw this.paused();
    }
    for (const arrival of alone) {
      arrival.content = { fault: cause, attempts: ATTEMPTS };
      await this.commit([arrival]);
      this.parts.logger.error(
        { err: error, topic: this.handler.topic.name, ...arrival.cause },
        'message parked',
      );
    }
    this.burst.failures++;
  }

  private get labels(): Record<string, string> {
    return { service: this.parts.outbox.service, topic: this.handler.topic.name };
  }

  private paused(): Error {
    return new Error(`${PAUSED} ${this.burst.failures} failures in a row: ${this.burst.cause}`);
  }

  private async commit(batch: Arrival[]): Promise<void> {
    const counts = await this.parts.outbox.transaction(async (work) => {
      const fresh = await (this.handler.idempotent ? dropErased : dropRepeats)(batch, work);
      const clear = await this.parts.parked.setAside(fresh, this.handler, work);
      if (clear.length > 0) await this.handler.handle(messagesOf(clear), work);
      return {
        handled: clear.length,
        set_aside: fresh.length - clear.length,
        repeat: batch.length - fresh.length,
        failed: 0,
      };
    });
    if (counts.handled > 0) this.burst = { failures: 0, limit: BURST, pausedUntil: 0, cause: '' };

    const { labels } = this;
    for (const [outcome, count] of Object.entries(counts)) this.consumed.add(count, { ...labels, outcome });
    const publishedAt = Date.parse(batch[0]?.record.headers.ce_time ?? '');
    if (publishedAt) this.delay.record(Math.max(0, Date.now() - publishedAt) / 1000, labels);
  }
}

/**
 * The inbox row commits with the message's effect, so a repeat finds the row exactly when the effect is stored. Messages
 * for an erased store are dropped.
 */
async function dropRepeats(batch: Arrival[], work: UnitOfWork): Promise<Arrival[]> {
  const rows = await work.manager.query<{ message_id: string }[]>(
    `INSERT INTO inbox (message_id) SELECT id FROM unnest($1::uuid[], $2::text[]) AS given (id, store_id)
     WHERE store_id NOT IN (SELECT id FROM erased_stores) ON CONFLICT DO NOTHING RETURNING message_id`,
    [`{${batch.map((arrival) => arrival.id).join()}}`, batch.map((arrival) => arrival.storeId)],
  );
  const fresh = new Set(rows.map((row) => row.message_id));
  return batch.filter((arrival) => fresh.delete(arrival.id));
}

/** For an idempotent handler. A record with a fault still gets an inbox row, so that its repeat is not parked again. */
async function dropErased(batch: Arrival[], work: UnitOfWork): Promise<Arrival[]> {
  if (batch.some(({ content }) => 'fault' in content)) return dropRepeats(batch, work);
  const rows = await work.manager.query<{ id: string }[]>(
    'SELECT id FROM erased_stores WHERE id = ANY ($1)',
    [[...new Set(batch.map((arrival) => arrival.storeId))]],
  );
  return batch.filter(({ storeId }) => !rows.some(({ id }) => id === storeId));
}
