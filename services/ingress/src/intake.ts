import { Inject, Injectable } from '@nestjs/common';
import { type Columns, rowSet } from '@sanad/database';
import { Outbox, type OutboxRow, outboxRowSet } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { Batcher } from '@sanad/workers';
import { hash } from 'node:crypto';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { Delivery } from './delivery.entity';
import { type Arrival, Translator } from './translator';

type DeliveryRow = Omit<Delivery, 'attempts' | 'received_at'> & { digest: string; received_at: string };

export type Receipt = Delivery['outcome'] | 'repeat' | 'too_deep';

const COLUMNS: Columns<DeliveryRow> = {
  id: 'uuid',
  digest: 'text',
  received_at: 'timestamptz',
  store_id: 'text',
  event: 'text',
  outcome: 'text',
  cause: 'text',
  sealed_body: 'bytea',
};

/** Small enough that one batch is translated while another commits, instead of all callers moving in lockstep. */
const BATCHING = { items: 32, concurrency: 4, spacingMs: 10 };

/** Makes a verified webhook durable. Deliveries that arrive together share one commit. */
@Injectable()
export class Intake {
  private readonly commits = new Batcher((batch: Arrival[]) => this.take(batch), BATCHING);

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly sealer: Sealer,
    private readonly translator: Translator,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Resolves only after the commit. Nothing is stored for `repeat` and `too_deep`. */
  async accept(call: Omit<Arrival, 'id' | 'receivedAt'>): Promise<Receipt> {
    const id = uuidv7();
    const receipts = await this.commits.add({ ...call, id, receivedAt: new Date() });
    return receipts.get(id) ?? 'repeat';
  }

  private async take(batch: Arrival[]): Promise<Map<string, Receipt>> {
    const receipts = new Map<string, Receipt>();
    const translated = batch.flatMap((arrival) => {
      const translation = this.translator.translate(arrival);
      if (!translation) receipts.set(arrival.id, 'too_deep');
      return translation ? { arrival, translation } : [];
    });
    const deliveries = translated.map(({ arrival: { id, body, receivedAt, carrier }, translation }) => ({
      id,
      // Salla sends no event id. A repeat with other bytes gets through, and changes nothing in the order.
      digest: (carrier?.hook ?? '') + hash('sha256', body, 'base64'),
      received_at: receivedAt.toISOString(),
      sealed_body: this.sealer.seal(body, id),
      ...translation.verdict,
    }));
    const stored = await this.store(
      deliveries,
      translated.flatMap(({ translation }) => translation.rows),
    );

    for (const {
      arrival: { id, traceparent },
      translation: { verdict },
    } of translated) {
      if (!stored.has(id)) continue;
      receipts.set(id, verdict.outcome);
      if (verdict.outcome === 'parked')
        this.logger.warn({ delivery: id, traceparent, ...verdict }, 'webhook parked');
    }
    return receipts;
  }

  /** One statement, so one round trip and one flush. Returns the ids that were not repeats, nor an erased store's. */
  private async store(deliveryRows: DeliveryRow[], outboxRows: OutboxRow[]): Promise<Set<string>> {
    // Two batches that hold the same repeats must meet them in the same order, or they deadlock.
    const deliveries = rowSet(
      COLUMNS,
      deliveryRows.toSorted((a, b) => (a.digest < b.digest ? -1 : a.digest > b.digest ? 1 : 0)),
    );
    const records = outboxRowSet(outboxRows, deliveries.parameters.length + 1);
    const stored = await this.database.query<{ id: string }[]>(
      `WITH stored AS (
         INSERT INTO deliveries (${deliveries.names}) ${deliveries.select}
         WHERE coalesce(store_id, '') NOT IN (SELECT id FROM erased_stores) ON CONFLICT (digest) DO NOTHING RETURNING id
       ), queued AS (
         INSERT INTO outbox (${records.names}) ${records.select} WHERE causationid = ANY (ARRAY(SELECT id::text FROM stored))
       )
       SELECT id FROM stored`,
      [...deliveries.parameters, ...records.parameters],
    );
    this.outbox.emit('filled');
    return new Set(stored.map(({ id }) => id));
  }
}
