// The textbook way: Nest, with one TypeORM transaction for each webhook and for each message.
// It rides Sanad's own buses and relays in batches, and does less: no encryption, Avro, merging, tracing or feed.
import {
  Body,
  Controller,
  Headers,
  HttpCode,
  Module,
  Post,
  RawBody,
  UnauthorizedException,
} from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { observations, orderEvents } from '@sanad/contracts';
import { databaseUrl, openDatabase } from '@sanad/database';
import { type Bus, type BusRecord, EmbeddedBus, KafkaBus } from '@sanad/messaging';
import { isFromSalla } from '@sanad/salla';
import { createLogger } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { hash, randomUUID } from 'node:crypto';
import type { DataSource, EntityManager } from 'typeorm';
import { AuditRow, Delivery, InboxRow, OrderRow, OutboxRow } from './textbook-tables';

/** Messages at once. Nest's own Kafka transport would take one. */
const LANES = 6;

interface Envelope {
  event: string;
  merchant: number;
  data: {
    status: { slug: string };
    amounts: { total: { amount: number } };
    items: object[];
    shipping: object;
  };
}

type Received = Omit<OrderRow, 'version'> & { event: string };

const { DATABASE_URL = '', KAFKA_BROKERS, SALLA_WEBHOOK_SECRET = '' } = process.env;
const logger = createLogger('error');
let database: DataSource;
let relay: WorkerLoop;

async function enqueue(manager: EntityManager, topic: string, key: string, payload: object): Promise<void> {
  await manager.insert(OutboxRow, { id: randomUUID(), topic, key, payload: JSON.stringify(payload) });
}

@Controller('webhooks')
class WebhooksController {
  @Post('salla')
  @HttpCode(200)
  async receive(
    @RawBody() body: Buffer,
    @Body() { event, merchant, data }: Envelope,
    @Headers() headers: Record<string, string>,
  ): Promise<object> {
    if (!isFromSalla(body, headers, { strategy: 'signature', secrets: [SALLA_WEBHOOK_SECRET] }))
      throw new UnauthorizedException();
    // JSON.parse has rounded the id.
    const id = /"data":\{"id":(\d+)/.exec(body.toString('latin1', 0, 200))?.[1] ?? '';
    const { status, amounts, items, shipping } = data;
    const order: Received = {
      event,
      store_id: String(merchant),
      id,
      status: status.slug,
      total: amounts.total.amount,
      details: { amounts, items, shipping },
    };
    await database.transaction(async (manager) => {
      await manager.insert(Delivery, { digest: hash('sha256', body), body });
      await enqueue(manager, observations.name, id, order);
    });
    relay.wake();
    return {};
  }
}

@Module({ controllers: [WebhooksController] })
class TextbookModule {}

async function handle({ value, headers }: BusRecord): Promise<void> {
  const { event, ...order } = JSON.parse(value.toString()) as Received;
  const where = { store_id: order.store_id, id: order.id };
  await database.transaction(async (manager) => {
    await manager.insert(InboxRow, { id: headers.id });
    const before = await manager.findOne(OrderRow, { where, lock: { mode: 'pessimistic_write' } });
    const after = { ...order, version: (before?.version ?? 0) + 1 };
    await (before ? manager.update(OrderRow, where, after) : manager.insert(OrderRow, after));
    await manager.insert(AuditRow, { order_id: order.id, version: after.version, event });
    await enqueue(manager, orderEvents.name, order.id, after);
  });
  relay.wake();
}

async function handleInLanes(records: BusRecord[]): Promise<void> {
  const lane = async (number: number): Promise<void> => {
    for (const record of records) if (Number(record.key.slice(-6)) % LANES === number) await handle(record);
  };
  await Promise.all(Array.from({ length: LANES }, (_, number) => lane(number)));
}

async function relayBatch(bus: Bus): Promise<boolean> {
  const rows = await database.manager.find(OutboxRow, { order: { seq: 'ASC' }, take: 400 });
  if (rows.length === 0) return false;
  await bus.send(
    rows.map(({ id, topic, key, payload }) => ({ topic, key, value: Buffer.from(payload), headers: { id } })),
  );
  await database.manager.delete(
    OutboxRow,
    rows.map(({ seq }) => seq),
  );
  return rows.length === 400;
}

async function main(): Promise<void> {
  const entities = [Delivery, OutboxRow, InboxRow, OrderRow, AuditRow];
  database = await openDatabase(
    databaseUrl(DATABASE_URL, 'textbook'),
    { entities, migrations: [] },
    10 + LANES,
  );
  await database.synchronize();
  const bus = KAFKA_BROKERS
    ? new KafkaBus([KAFKA_BROKERS], logger)
    : await EmbeddedBus.open(databaseUrl(DATABASE_URL, 'bus'), logger);
  relay = new WorkerLoop('relay', () => relayBatch(bus), { pollMs: 1_000, spacingMs: 30 }, logger);
  const subscription = bus.subscribe('textbook', [observations.name], {
    handle: handleInLanes,
    missed: () => Promise.resolve(),
  });
  process.on('SIGTERM', () => void subscription.stop().then(() => process.exit()));
  const app = await NestFactory.create(TextbookModule, new FastifyAdapter(), {
    rawBody: true,
    logger: false,
  });
  await app.listen(Number(process.argv[2]), '127.0.0.1');
  console.log(`ready ${await app.getUrl()}`);
}

void main();
