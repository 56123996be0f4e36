import { findings, type Topic } from '@sanad/contracts';
import { isOutage, rowSet } from '@sanad/database';
import { messageOf } from '@sanad/telemetry';
import { type DataSource, MoreThan } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { type BusRecord, isFromSanad } from '../bus/bus';
import { firstCause } from '../publishing/outbox-row';
import type { UnitOfWork } from '../publishing/unit-of-work';
import { type SchemaCatalog, UnknownSchema } from '../schema-catalog';
import {
  type DeadLetter,
  deadLetterFinding,
  DeadLetters,
  type Discard,
  type InspectedDeadLetter,
  type Replay,
  type Untouched,
} from './dead-letters';
import { type Arrival, type Handler, messagesOf, receive, storable } from './message';
import { ParkedMessage } from './parked-message.entity';

export const causeOf = (error: unknown): string => storable(messageOf(error), 1_000);

const COLUMNS = {
  id: 'uuid',
  topic: 'text',
  store_id: 'text',
  key: 'text',
  order_id: 'text',
  value: 'bytea',
  headers: 'json',
  cause: 'text',
  attempts: 'int',
} as const;

/** Sanad's records and partners' wait apart, so that a partner's dead letter cannot hold back an order's stock. */
const queueOf = (storeId: string, key: string, record: Pick<BusRecord, 'headers'>): string =>
  `${storeId}\0${key}\0${String(isFromSanad(record))}`;

/** The dead letters of a service's consumers, and the messages that wait behind them. */
export class ParkedMessages extends DeadLetters {
  private readonly handlers = new Map<string, Handler>();

  constructor(
    private readonly service: string,
    private readonly database: DataSource,
    private readonly schemas: SchemaCatalog,
  ) {
    super();
  }

  replayThrough(handler: Handler): void {
    this.handlers.set(handler.topic.name, handler);
  }

  /** Stores the arrivals that have a fault or must wait, and returns the rest. */
  async setAside(arrivals: Arrival[], handler: Handler, work: UnitOfWork): Promise<Arrival[]> {
    const blocked = handler.ordered ? await this.blockedQueues(arrivals, handler, work) : undefined;
    const clear: Arrival[] = [];
    const rows = [];
    for (const arrival of arrivals) {
      const { storeId, key, content, record } = arrival;
      // Records with no key have no order to keep, and one bad record would hold back all of them.
      const waits = key !== '' && blocked?.has(queueOf(storeId, key, record));
      const fault = !waits && 'fault' in content ? content : undefined;
      if (!waits && !fault) {
        clear.push(arrival);
        continue;
      }
      const id = uuidv7();
      const order_id = orderIn(arrival, handler);
      rows.push({
        id,
        topic: record.topic,
        store_id: storeId,
        key,
        order_id,
        value: record.value,
        headers: JSON.stringify(record.headers),
        cause: fault?.fault,
        attempts: fault?.attempts ?? 0,
      });
      blocked?.add(queueOf(storeId, key, record));
      // A finding about a finding would come back here, perhaps for ever.
      if (fault && handler.topic !== findings)
        work.report('raised', storeId, deadLetterFinding(id, fault.fault, order_id), arrival.cause);
    }
    if (rows.length > 0) {
      const set = rowSet(COLUMNS, rows);
      await work.manager.query(`INSERT INTO dead_letters (${set.names}) ${set.select}`, set.parameters);
    }
    return clear;
  }

  count(): Promise<number> {
    return this.database.manager.count(ParkedMessage);
  }

  async list(afterId: string | null, limit: number): Promise<DeadLetter[]> {
    const rows = await this.database.manager.find(ParkedMessage, {
      select: {
        id: true,
        topic: true,
        store_id: true,
        key: true,
        order_id: true,
        headers: true,
        cause: true,
        attempts: true,
        parked_at: true,
      },
      where: afterId ? { id: MoreThan(afterId) } : {},
      order: { id: 'ASC' },
      take: limit,
    });
    return rows.map(letterOf);
  }

  async inspect(id: string): Promise<InspectedDeadLetter | null> {
    const deadLetter = await this.database.manager.findOneBy(ParkedMessage, { id });
    const handler = deadLetter && this.handlers.get(deadLetter.topic);
    if (!handler) return null;
    const record = await this.schemas.decode(handler.topic, deadLetter.value).catch(() => null);
    const text = record ? null : deadLetter.value.toString();
    return { ...letterOf(deadLetter), headers: deadLetter.headers, record, text };
  }

  /** The ids of the letters that were parked for an unknown schema which can be read now, oldest first. */
  async withSchemaNowKnown(topic: Topic): Promise<string[]> {
    const schemas = await this.database.query<{ frame: Buffer; ids: string[] }[]>(
      `SELECT substr(value, 1, 5) AS frame, array_agg(id::text ORDER BY seq) AS ids FROM dead_letters
       WHERE topic = $1 AND cause LIKE 'Schema id %' GROUP BY 1 ORDER BY min(seq)`,
      [topic.name],
    );
    const known = [];
    for (const { frame, ids } of schemas) {
      const error = await this.schemas.decode(topic, frame).catch((thrown: unknown) => thrown);
      if (!(error instanceof UnknownSchema)) known.push(ids);
    }
    return known.flat();
  }

  replay(id: string, work: UnitOfWork): Promise<Replay> {
    return this.withParked<Replay>(id, work, async (deadLetter, handler) => {
      const cause = await this.retry(deadLetter, handler, work);
      if (cause !== null) return { outcome: 'parked', cause };
      return { outcome: 'replayed', followed_by: await this.handleWaiting(deadLetter, handler, work) };
    });
  }

  discard(id: string, why: string, work: UnitOfWork): Promise<Discard> {
    return this.withParked<Discard>(id, work, async (deadLetter, handler) => {
      await work.manager.delete(ParkedMessage, id);
      const finding = deadLetterFinding(id, deadLetter.cause ?? '', deadLetter.order_id);
      work.report('cleared', deadLetter.store_id, { ...finding, outcome: why }, firstCause());
      return { outcome: 'discarded', followed_by: await this.handleWaiting(deadLetter, handler, work) };
    });
  }

  /** Locks a parked message for `act`. A message that is only waiting cannot be handled out of order. */
  private async withParked<T>(
    id: string,
    work: UnitOfWork,
    act: (deadLetter: ParkedMessage, handler: Handler) => Promise<T>,
  ): Promise<T | Untouched> {
    const letter = await work.manager.findOne(ParkedMessage, {
      where: { id },
      lock: { mode: 'pessimistic_write' },
    });
    const handler = letter && this.handlers.get(letter.topic);
    if (!handler) return { outcome: 'not_found' };
    if (letter.cause === null) return { outcome: 'waiting', behind: (await headOf(letter, work))?.id ?? id };
    return act(letter, handler);
  }

  /** Handles the messages that waited behind a removed dead letter, in order, until one fails. Returns how many succeeded. */
  private async handleWaiting(gone: ParkedMessage, handler: Handler, work: UnitOfWork): Promise<number> {
    if (!handler.ordered) return 0;
    let followers = 0;
    for (let next = await headOf(gone, work); next; next = await headOf(gone, work)) {
      if ((await this.retry(next, handler, work)) !== null) break;
      followers++;
    }
    return followers;
  }

  /** The shared lock makes a replay finish first, so that nothing is left waiting behind a letter that has gone. */
  private async blockedQueues(arrivals: Arrival[], handler: Handler, work: UnitOfWork): Promise<Set<string>> {
    const rows = await work.manager.query<Pick<ParkedMessage, 'store_id' | 'key' | 'headers'>[]>(
      'SELECT store_id, key, headers FROM dead_letters WHERE topic = $1 AND key = ANY ($2) ORDER BY seq FOR SHARE',
      [handler.topic.name, arrivals.map((arrival) => arrival.key)],
    );
    return new Set(rows.map((row) => queueOf(row.store_id, row.key, row)));
  }

  /** The cause if it fails again, else null. */
  private async retry(deadLetter: ParkedMessage, handler: Handler, work: UnitOfWork): Promise<string | null> {
    // Without the handler's options, so that the record is neither ignored nor left unchecked.
    const { topic, ordered } = handler;
    const arrival = (await receive(deadLetter, { topic, ordered }, this.schemas, this.service)) as Arrival;
    const report = (change: 'raised' | 'cleared', cause: string): void =>
      work.report(
        change,
        deadLetter.store_id,
        deadLetterFinding(deadLetter.id, cause, deadLetter.order_id),
        arrival.cause,
      );
    try {
      if ('fault' in arrival.content) throw new Error(arrival.content.fault);
      await work.attempt((inner) => handler.handle(messagesOf([arrival]), inner));
    } catch (error) {
      if (isOutage(error)) throw error;
      const cause = causeOf(error);
      await work.manager.update(ParkedMessage, deadLetter.id, { cause, attempts: deadLetter.attempts + 1 });
      if (handler.topic !== findings) report('raised', cause);
      return cause;
    } finally {
      arrival.span.end();
    }
    await work.manager.delete(ParkedMessage, deadLetter.id);
    if (deadLetter.cause !== null) report('cleared', deadLetter.cause);
    return null;
  }
}

async function headOf(deadLetter: ParkedMessage, { manager }: UnitOfWork): Promise<ParkedMessage | null> {
  const { topic, store_id, key } = deadLetter;
  for (let seq = '0'; ;) {
    const where = { topic, store_id, key, seq: MoreThan(seq) };
    const next = await manager.findOne(ParkedMessage, { where, order: { seq: 'ASC' } });
    if (!next || isFromSanad(next) === isFromSanad(deadLetter)) return next;
    seq = next.seq;
  }
}

/** Anyone with access to the bus can write a key, and an order's id goes into paths. */
function orderIn({ key, orderId }: Arrival, { topic }: Handler): string | null {
  const id = orderId ?? (topic.keyedByOrder ? key : '');
  return /^\w[\w-]{0,63}$/.test(id) ? id : null;
}

const letterOf = (row: ParkedMessage): DeadLetter => ({
  id: row.id,
  source: row.topic,
  type: storable(row.headers.ce_type) || null,
  store_id: row.store_id || null,
  key: row.key || null,
  order_id: row.order_id,
  state: row.cause === null ? 'waiting' : 'parked',
  cause: row.cause,
  attempts: row.attempts,
  parked_at: row.parked_at.toISOString(),
});
