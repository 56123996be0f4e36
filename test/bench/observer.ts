import type { Topic } from '@sanad/contracts';
import { databaseUrl } from '@sanad/database';
import { KafkaBus } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { eventually } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';

/** Notes when each event of a topic is first seen on the bus, as an ERP would see it. */
export class Observer {
  readonly seenAt = new Map<string, number[]>();
  private count = 0;
  private lastAt = 0;
  stop: () => Promise<void> = () => Promise.resolve();

  static of(
    { name }: Pick<Topic, 'name'>,
    bus: string,
    at: { brokers: string[]; databaseUrl: string },
  ): Promise<Observer> {
    return bus === 'kafka' ? Observer.ofKafka(name, at.brokers) : Observer.ofEmbedded(name, at.databaseUrl);
  }

  private static async ofKafka(topic: string, brokers: string[]): Promise<Observer> {
    const observer = new Observer();
    const subscription = new KafkaBus(brokers, createLogger('error')).subscribe(
      `benchmark-${topic}`,
      [topic],
      {
        handle: (records) => {
          observer.note(records);
          return Promise.resolve();
        },
        missed: () => Promise.resolve(),
      },
    );
    observer.stop = () => subscription.stop();
    await eventually(() => {
      if (!subscription.joined) throw new Error('The observer has not joined');
    });
    return observer;
  }

  /** Polls the log itself, since the bus's own poll for other processes is too slow to time by. */
  private static async ofEmbedded(topic: string, serverUrl: string): Promise<Observer> {
    const observer = new Observer();
    const client = new Client(databaseUrl(serverUrl, 'bus'));
    await client.connect();
    const stopping = new AbortController();
    const polling = (async () => {
      let position = '0';
      while (!stopping.signal.aborted) {
        const { rows } = await client.query<{ key: string; position: string }>(
          'SELECT key, position FROM log WHERE topic = $1 AND position > $2 ORDER BY position LIMIT 5000',
          [topic, position],
        );
        position = rows.at(-1)?.position ?? position;
        observer.note(rows);
        await setTimeout(10);
      }
      await client.end();
    })();
    observer.stop = () => {
      stopping.abort();
      return polling;
    };
    return observer;
  }

  /** When the last of exactly `count` events was seen. */
  reached(count: number): Promise<number> {
    return eventually(() => {
      if (this.count !== count) throw new Error(`Saw ${this.count} events, and expected ${count}`);
      return this.lastAt;
    }, 180_000);
  }

  private note(records: { key: string }[]): void {
    if (records.length === 0) return;
    this.lastAt = performance.now();
    this.count += records.length;
    for (const { key } of records) this.seenAt.set(key, [...(this.seenAt.get(key) ?? []), this.lastAt]);
  }
}
