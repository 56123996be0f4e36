import { isOutage, rowSet } from '@sanad/database';
import { messageOf } from '@sanad/telemetry';
import { type DataSource, MoreThan } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { OwnFinding } from '../publishing/outbox';
import type { UnitOfWork } from '../publishing/unit-of-work';
import type { SchemaCatalog } from '../schema-catalog';
import { type DeadLetter, deadLetterFinding, DeadLetters, type Replay } from './dead-letters';
import { type Arrival, type Handler, messagesOf, receive, storable } from './message';
import { ParkedMessage } from './parked-message.entity';

export const causeOf = (error: unknown): string => storable(messageOf(error), 1_000);

const queueOf = (storeId: string, key: string): string => `${storeId}\0${key}`;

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
      const waits = blocked?.has(queueOf(storeId, key));
      const fault = !waits && 'fault' in content ? content : undefined;
      if (!waits && !fault) {
        clear.push(arrival);
        continue;
      }
      const id = uuidv7();
      const stored = { id, topic: record.topic, store_id: storeId, key, value: record.value };
      rows.push({
        ...stored,
        headers: JSON.stringify(record.headers),
        cause: fault?.fault,
        attempts: fault?.attempts ?? 0,
      });
      blocked?.add(queueOf(storeId, key));
      if (fault) work.report('raised', storeId, findingFor(stored, fault.fault, handler), arrival.cause);
    }
    if (rows.length > 0) {
      const set = rowSet(
        {
          id: 'uuid',
          topic: 'text',
          store_id: 'text',
          key: 'text',
          value: 'bytea',
          headers: 'json',
          cause: 'text',
          attempts: 'int',
        },
        rows,
      );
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
        headers: true,
        cause: true,
        attempts: true,
        parked_at: true,
      },
      where: afterId ? { id: MoreThan(afterId) } : {},
      order: { id: 'ASC' },
      take: limit,
    });
    return rows.map((row) => ({
      id: row.id,
      source: row.topic,
      type: storable(row.headers.ce_type) || null,
      store_id: row.store_id || null,
      key: row.key || null,
      state: row.cause === null ? 'waiting' : 'parked',
      cause: row.cause,
      attempts: row.attempts,
      parked_at: row.parked_at.toISOString(),
    }));
  }

  /** Replays a dead letter and then, in order, what waits behind it, up to the first that fails. */
  async replay(id: string, work: UnitOfWork): Promise<Replay> {
    const letter = await work.manager.findOne(ParkedMessage, {
      where: { id },
      lock: { mode: 'pessimistic_write' },
    });
    const handler = letter && this.handlers.get(letter.topic);
    if (!handler) return { outcome: 'not_found' };

    const { topic, store_id, key } = letter;
    const head = (): Promise<ParkedMessage | null> =>
      work.manager.findOne(ParkedMessage, { where: { topic, store_id, key }, order: { seq: 'ASC' } });
    if (letter.cause === null) return { outcome: 'waiting', behind: (await head())?.id ?? id };

    const cause = await this.retry(letter, handler, work);
    if (cause !== null) return { outcome: 'parked', cause };
    let followers = 0;
    for (let next = handler.ordered ? await head() : null; next; next = await head()) {
      if ((await this.retry(next, handler, work)) !== null) break;
      followers++;
    }
    return { outcome: 'replayed', followed_by: followers };
  }

  /** The shared lock makes a replay finish first, so that nothing is left waiting behind a letter that has gone. */
  private async blockedQueues(arrivals: Arrival[], handler: Handler, work: UnitOfWork): Promise<Set<string>> {
    const rows = await work.manager.query<{ store_id: string; key: string }[]>(
      'SELECT store_id, key FROM dead_letters WHERE topic = $1 AND key = ANY ($2) ORDER BY seq FOR SHARE',
      [handler.topic.name, arrivals.map((arrival) => arrival.key)],
    );
    return new Set(rows.map((row) => queueOf(row.store_id, row.key)));
  }

  /** The cause if it fails again, else null. */
  private async retry(letter: ParkedMessage, handler: Handler, work: UnitOfWork): Promise<string | null> {
    const arrival = await receive(letter, handler.topic, this.schemas, this.service);
    const report = (change: 'raised' | 'cleared', cause: string): void =>
      work.report(change, letter.store_id, findingFor(letter, cause, handler), arrival.cause);
    try {
      if ('fault' in arrival.content) throw new Error(arrival.content.fault);
      await work.attempt((inner) => handler.handle(messagesOf([arrival]), inner));
    } catch (error) {
      if (isOutage(error)) throw error;
      const cause = causeOf(error);
      await work.manager.update(ParkedMessage, letter.id, { cause, attempts: letter.attempts + 1 });
      report('raised', cause);
      return cause;
    } finally {
      arrival.span.end();
    }
    await work.manager.delete(ParkedMessage, letter.id);
    if (letter.cause !== null) report('cleared', letter.cause);
    return null;
  }
}

function findingFor(
  { id, key }: Pick<ParkedMessage, 'id' | 'key'>,
  cause: string,
  { topic }: Handler,
): OwnFinding {
  return deadLetterFinding(id, cause, topic.keyedByOrder && key ? key : null);
}
