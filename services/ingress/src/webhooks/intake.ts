import { Inject, Injectable } from '@nestjs/common';
import { Outbox } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import { Batcher } from '@sanad/workers';
import { hash } from 'node:crypto';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { insertDeliveries } from './deliveries.store';
import type { Delivery } from './delivery.entity';
import { type Arrival, Translator } from './translator';

export type Receipt = Delivery['outcome'] | 'repeat' | 'too_deep';

/** Small enough that one batch is translated while another commits, instead of all callers moving in lockstep. */
const BATCHING = { items: 32, concurrency: 4, spacingMs: 5 };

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
      sealed_body: this.sealer.compressAndSeal(body, id),
      ...translation.verdict,
    }));
    const outboxRows = translated.flatMap(({ translation }) => translation.rows);
    const stored = await insertDeliveries(this.database.manager, deliveries, outboxRows);
    this.outbox.emit('filled');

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
}
