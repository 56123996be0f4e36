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
import { translate } from './translate';

type DeliveryRow = Omit<Delivery, 'attempts' | 'received_at'> & { digest: Buffer; received_at: string };

interface Pending {
  delivery: DeliveryRow;
  row: OutboxRow | null;
}

export type Receipt = Delivery['outcome'] | 'repeat';

const COLUMNS: Columns<DeliveryRow> = {
  id: 'uuid',
  digest: 'bytea',
  received_at: 'timestamptz',
  store_id: 'text',
  event: 'text',
  outcome: 'text',
  cause: 'text',
  sealed_body: 'bytea',
};

/** Makes a verified webhook durable. Deliveries that arrive together share one commit. */
@Injectable()
export class Intake {
  private readonly commits = new Batcher((batch: Pending[]) => this.store(batch), {
    items: 200,
    concurrency: 2,
  });

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly sealer: Sealer,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  /** Resolves only after the commit. Throws `TooDeeplyNested` before storing anything. */
  async accept(body: Buffer, traceparent: string | undefined): Promise<Receipt> {
    const id = uuidv7();
    const receivedAt = new Date();
    const { verdict, row } = translate(body, id, receivedAt, traceparent, this.outbox);
    const delivery: DeliveryRow = {
      id,
      // Salla sends no event id. A repeat with other bytes gets through, and changes nothing in the order.
      digest: hash('sha256', body, 'buffer'),
      received_at: receivedAt.toISOString(),
      sealed_body: this.sealer.seal(body, id),
      ...verdict,
    };
    const stored = await this.commits.add({ delivery, row });
    if (!stored.has(id)) return 'repeat';
    if (verdict.outcome === 'parked')
      this.logger.warn({ delivery: id, traceparent, ...verdict }, 'webhook parked');
    return verdict.outcome;
  }

  /** One statement, so one round trip and one flush. Returns the ids that were not repeats. */
  private async store(batch: Pending[]): Promise<Set<string>> {
    // Two batches that hold the same repeats must meet them in the same order, or they deadlock.
    const sorted = batch.map(({ delivery }) => delivery).sort((a, b) => a.digest.compare(b.digest));
    const deliveries = rowSet(COLUMNS, sorted);
    const records = outboxRowSet(
      batch.flatMap(({ row }) => row ?? []),
      deliveries.parameters.length + 1,
    );
    const stored = await this.database.query<{ id: string }[]>(
      `WITH stored AS (
         INSERT INTO deliveries (${deliveries.names}) ${deliveries.select} ON CONFLICT (digest) DO NOTHING RETURNING id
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
