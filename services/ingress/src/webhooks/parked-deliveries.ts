import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import {
  type DeadLetter,
  deadLetterFinding,
  DeadLetters,
  type Discard,
  firstCause,
  type InspectedDeadLetter,
  type Replay,
  type UnitOfWork,
} from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { startSpan, traceparentOf } from '@sanad/telemetry';
import { DataSource, MoreThan } from 'typeorm';
import { Delivery } from './delivery.entity';
import { Translator } from './translator';

/** By its text, since a parked body may not be JSON. An installation's webhook holds the store's tokens. */
const SECRET = /("\w{0,40}(?:token|secret|password)"\s{0,40}:\s{0,40})"[^"]*"?/gi;

const letterOf = ({ id, event, store_id, cause, attempts, received_at }: Delivery): DeadLetter => ({
  id,
  source: 'salla',
  type: event,
  store_id,
  key: null,
  order_id: null,
  state: 'parked',
  cause,
  attempts,
  parked_at: received_at.toISOString(),
});

const lockParked = (id: string, { manager }: UnitOfWork): Promise<Delivery | null> =>
  manager.findOne(Delivery, { where: { id, outcome: 'parked' }, lock: { mode: 'pessimistic_write' } });

/** The dead letters of ingress: signed webhooks that could not be translated. */
@Injectable()
export class ParkedDeliveries extends DeadLetters {
  constructor(
    private readonly database: DataSource,
    private readonly translator: Translator,
    private readonly sealer: Sealer,
  ) {
    super();
  }

  count(): Promise<number> {
    return this.database.manager.countBy(Delivery, { outcome: 'parked' });
  }

  async list(afterId: string | null, limit: number): Promise<DeadLetter[]> {
    const deliveries = await this.database.manager.find(Delivery, {
      select: { id: true, event: true, store_id: true, cause: true, attempts: true, received_at: true },
      where: { outcome: 'parked', ...(afterId ? { id: MoreThan(afterId) } : {}) },
      order: { id: 'ASC' },
      take: limit,
    });
    return deliveries.map(letterOf);
  }

  async inspect(id: string): Promise<InspectedDeadLetter | null> {
    const delivery = await this.database.manager.findOneBy(Delivery, { id, outcome: 'parked' });
    if (!delivery) return null;
    const text = this.sealer.open(delivery.sealed_body, id).toString().replace(SECRET, '$1"…"');
    return { ...letterOf(delivery), headers: {}, record: null, text };
  }

  /** Its body is kept as long as any other webhook's. */
  async discard(id: string, why: string, work: UnitOfWork): Promise<Discard> {
    const delivery = await lockParked(id, work);
    if (!delivery) return { outcome: 'not_found' };
    await work.manager.update(Delivery, id, { outcome: 'ignored', cause: null });
    const finding = { ...deadLetterFinding(id, delivery.cause ?? '', null), outcome: why };
    work.report('cleared', delivery.store_id ?? '', finding, firstCause(id));
    return { outcome: 'discarded', followed_by: 0 };
  }

  async replay(id: string, work: UnitOfWork): Promise<Replay> {
    const delivery = await lockParked(id, work);
    if (!delivery) return { outcome: 'not_found' };

    const body = this.sealer.open(delivery.sealed_body, id);
    const span = startSpan('replay webhook', SpanKind.INTERNAL, undefined, { 'sanad.service': 'ingress' });
    const traceparent = traceparentOf(span);
    const translation = this.translator.translate({
      id,
      body,
      receivedAt: delivery.received_at,
      traceparent,
      carrier: null,
    });
    span.end();
    if (!translation) return { outcome: 'parked', cause: 'The body nests too deeply' };
    const { verdict, rows } = translation;
    await work.manager.update(Delivery, id, { ...verdict, attempts: delivery.attempts + 1 });
    for (const row of rows) work.enqueue(row);
    if (verdict.cause !== null) return { outcome: 'parked', cause: verdict.cause };

    const cause = firstCause(id, traceparent);
    work.report('cleared', delivery.store_id ?? '', deadLetterFinding(id, delivery.cause ?? '', null), cause);
    return { outcome: 'replayed', followed_by: 0 };
  }
}
