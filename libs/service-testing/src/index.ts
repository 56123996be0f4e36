import { type Location, type Store, storeEvents, type Topic, type TopicRecord } from '@sanad/contracts';
import { databaseUrl } from '@sanad/database';
import {
  type Bus,
  type BusRecord,
  consumerGroupOf,
  type Draft,
  EmbeddedBus,
  firstCause,
  Outbox,
  SchemaCatalog,
  toBusRecord,
  topicsConsumedBy,
} from '@sanad/messaging';
import {
  controllersOf,
  openServiceDatabase,
  type RunningService,
  type ServiceDefinition,
  startService,
} from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { createLogger } from '@sanad/telemetry';
import { freshDatabaseUrl } from '@sanad/testing';
import { setTimeout } from 'node:timers/promises';
import type { DataSource } from 'typeorm';

const INTERNAL_KEY = 'the internal key of a test';

/** Short waits, so that a test sees a job's next run. */
export const TEST_TUNING = {
  leaseMs: 5_000,
  recheckMs: 60_000,
  settleMs: 1_000,
  providerMs: 5_000,
  providerCheckMs: 60_000,
  paymentSweepMs: 60_000,
};

export const TEST_KEYS = { current: 'the encryption key of a test, long enough to be accepted' };

/** A store that has no token, so nothing calls Salla for it. */
export const aStore = (changes: Partial<Store> = {}): Store => ({
  id: '1001',
  name: 'Nakheel',
  timezone: 'Asia/Riyadh',
  stock_owner: 'salla',
  connected_at: '2026-01-01T00:00:00.000Z',
  connection: null,
  locations: [],
  automation: null,
  automation_since: null,
  writes_paused: false,
  refresh_paused: false,
  restored: null,
  test_store: true,
  ...changes,
});

export const aLocation = (id: string, changes: Partial<Location> = {}): Location => ({
  id,
  name: id,
  type: 'branch',
  active: true,
  is_default: false,
  takes_cod: true,
  holds_stock: true,
  ships: true,
  outside_salla: false,
  city: null,
  city_en: null,
  ...changes,
});

/** One service with its own database and bus. A call to any other service gets 503, as if that one were down. */
export class ServiceUnderTest {
  private readonly schemas = SchemaCatalog.builtIn();
  private storeVersion = 0;

  constructor(
    private readonly definition: ServiceDefinition,
    readonly running: RunningService,
    readonly database: DataSource,
    private readonly bus: Bus,
  ) {}

  /** Sends the records, and waits until the service has handled them. Pass the result to `redeliver` to send them again. */
  async deliver<R extends TopicRecord>(topic: Topic<R>, ...drafts: Draft<R>[]): Promise<BusRecord[]> {
    const outbox = new Outbox('test', this.database, this.schemas);
    const now = new Date().toISOString();
    const records = drafts.map((draft) =>
      toBusRecord({
        ...outbox.rowFor(topic, draft, firstCause(), now),
        specversion: '1.0',
        contenttype: 'application/avro',
      }),
    );
    await this.redeliver(records);
    return records;
  }

  async redeliver(records: BusRecord[]): Promise<void> {
    await this.bus.send(records);
    const topics = topicsConsumedBy(controllersOf(this.definition.module));
    while ((await this.bus.lag(consumerGroupOf(this.definition.name), topics)) > 0) await setTimeout(10);
  }

  /** Delivers the next version of a store's record. */
  async saveStore(changes: Partial<Store> = {}): Promise<void> {
    const store = aStore(changes);
    await this.deliver(storeEvents, {
      type: 'store.updated',
      store_id: store.id,
      aggregate_version: ++this.storeVersion,
      occurred_at: new Date().toISOString(),
      store,
      epoch: 1,
      republished: null,
    });
  }

  /** Every record on a topic so far, once the outbox is empty. */
  async published<R extends TopicRecord>(topic: Topic<R>): Promise<R[]> {
    while ((await this.database.query<unknown[]>('SELECT FROM outbox LIMIT 1')).length > 0)
      await setTimeout(10);
    const records: R[] = [];
    await this.bus.tail(topic.name, { fromStart: true }, async (batch) => {
      for (const { value } of batch) records.push(await this.schemas.decode(topic, value));
    });
    return records;
  }

  /** Calls the service's API as the operator. */
  async request(
    method: string,
    path: string,
    body?: object,
    headers: Record<string, string> = {},
  ): Promise<{ status: number; body: unknown }> {
    const reply = await fetch(this.running.url + path, {
      method,
      headers: {
        authorization: `Bearer ${INTERNAL_KEY}`,
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body && JSON.stringify(body),
    });
    const text = await reply.text();
    return { status: reply.status, body: text ? (JSON.parse(text) as unknown) : null };
  }

  async stop(): Promise<void> {
    await this.running.stop();
    await Promise.all([this.bus.close(), this.database.destroy()]);
  }
}

export async function startServiceForTest(
  define: (services: ServiceClient) => ServiceDefinition,
): Promise<ServiceUnderTest> {
  const others = [
    'stores',
    'orders',
    'backfill',
    'inventory',
    'shipments',
    'accounting',
    'egress',
    'ingress',
    'reconciliation',
  ];
  const definition = define(new ServiceClient(new Map(others.map((name) => [name, null])), INTERNAL_KEY));
  const [serverUrl, logger] = [freshDatabaseUrl(), createLogger('error')];
  const [database, bus] = await Promise.all([
    openServiceDatabase(serverUrl, definition),
    EmbeddedBus.open(databaseUrl(serverUrl, 'bus'), logger),
  ]);
  const running = await startService(definition, {
    database,
    bus,
    logger,
    outbox: 'relay',
    schemas: SchemaCatalog.builtIn(),
    internalKey: INTERNAL_KEY,
    address: { host: '127.0.0.1', port: 0 },
    serveMetrics: (_request, response) => response.end(),
  });
  return new ServiceUnderTest(definition, running, database, bus);
}
