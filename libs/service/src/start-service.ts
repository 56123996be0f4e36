import type { Provider } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import {
  type Address,
  createApp,
  Idempotency,
  IDEMPOTENCY_RETENTION,
  RECENT_WRITES_RETENTION,
  serveProbes,
} from '@sanad/http';
import { Jobs } from '@sanad/jobs';
import {
  type Bus,
  BusTransport,
  consumerGroupOf,
  DeadLetters,
  INBOX_RETENTION,
  Outbox,
  OutboxSlot,
  ParkedMessages,
  Relay,
  SchemaCatalog,
  SlotKeeper,
  topicsConsumedBy,
} from '@sanad/messaging';
import { byInternalKey, type ServiceClient } from '@sanad/service-clients';
import type { Logger } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { ConsumerMetrics } from './consumer-metrics';
import { DeadLettersController } from './dead-letters.controller';
import { controllersOf, LOGGER, SERVE_METRICS, type ServiceDefinition, SHARED_TIMES } from './definition';
import { FindingsController } from './findings.controller';
import { Health } from './health';
import { MetricsController, type ServeMetrics } from './metrics.controller';
import { loadRestores, RestoreDecisions } from './restores/restore-decisions';
import { RestoresController } from './restores/restores.controller';
import { claimNewRestore } from './restores/restores.store';
import { StatusController } from './status.controller';
import { StoreEraser } from './store-eraser';
import { StoreEraserController } from './store-eraser.controller';

const BURST_PAUSE_MS = 30_000;

/** What the host gives a service. The host closes the database and the bus. */
export interface Platform {
  database: DataSource;
  bus: Bus;
  /** What moves the outbox to the bus. */
  outbox: 'relay' | 'debezium';
  schemas: SchemaCatalog;
  /** After a restore, a consumer asks each publisher which of its records it has forgotten. */
  peers?: ServiceClient;
  /** The key that services show each other. */
  internalKey: string;
  address: Address;
  logger: Logger;
  serveMetrics: ServeMetrics;
}

export interface RunningService {
  app: NestFastifyApplication;
  url: string;
  /** Finishes the requests and batches under way. */
  stop(): Promise<void>;
}

/** Once for each restore, before any worker. */
function handleNewRestore(
  service: ServiceDefinition,
  outbox: Outbox,
  { database, bus, logger }: Pick<Platform, 'database' | 'bus' | 'logger'>,
): Promise<void> {
  return outbox.transaction(async (work) => {
    const restore = await claimNewRestore(work.manager);
    if (!restore) return;
    logger.warn(restore, 'the database has been restored or failed over; "sanad recovery" shows what waits');
    // A slot in the backup would take Connect's later offsets for its own, and skip rows.
    await OutboxSlot.locked(database, (slot) => slot.takeBack());
    await bus.rewind(consumerGroupOf(service.name), topicsConsumedBy(controllersOf(service.module)));
    await service.afterRestore?.(work, restore);
  });
}

export async function startService(service: ServiceDefinition, platform: Platform): Promise<RunningService> {
  const { database, bus, schemas, address } = platform;
  const logger = platform.logger.child({ service: service.name });
  await schemas.pinTo(database);

  const topics = topicsConsumedBy(controllersOf(service.module));
  const outbox = new Outbox(service.name, database, schemas, await loadRestores(database, platform.peers));
  await handleNewRestore(service, outbox, { database, bus, logger });
  const parked = new ParkedMessages(service.name, database, schemas);
  const transport =
    topics.length > 0
      ? new BusTransport(
          bus,
          { outbox, schemas, parked, logger, burstPauseMs: BURST_PAUSE_MS },
          service.maxConsumerPauseMs,
        )
      : null;
  const jobs = await Jobs.open(
    {
      service: service.name,
      retention: [INBOX_RETENTION, ...IDEMPOTENCY_RETENTION, RECENT_WRITES_RETENTION, ...service.retention],
      storedTimes: [...SHARED_TIMES, ...(service.storedTimes ?? [])],
    },
    { database, outbox, logger },
  );
  const drain =
    platform.outbox === 'debezium'
      ? await SlotKeeper.start(service.name, database, logger)
      : await Relay.start(outbox, database, bus, logger);
  const providers: Provider[] = [
    { provide: DataSource, useValue: database },
    { provide: Jobs, useValue: jobs },
    { provide: Outbox, useValue: outbox },
    { provide: SchemaCatalog, useValue: schemas },
    { provide: Idempotency, useValue: new Idempotency(database, outbox) },
    { provide: ParkedMessages, useValue: parked },
    { provide: DeadLetters, useValue: parked },
    { provide: LOGGER, useValue: logger },
    { provide: SERVE_METRICS, useValue: platform.serveMetrics },
    {
      provide: Health,
      inject: [DeadLetters],
      useFactory: (deadLetters: DeadLetters) =>
        new Health(service.name, { database, drain, transport, jobs }, deadLetters),
    },
    {
      provide: StoreEraser,
      useFactory: () => new StoreEraser(database, service.otherStoreRows ?? [], jobs),
    },
    { provide: RestoreDecisions, useFactory: () => new RestoreDecisions(outbox, service, jobs) },
    ...(transport ? [ConsumerMetrics] : []),
    ...service.sharedProviders, // Last, so that a service can replace any of the above.
  ];
  const controllers = [
    DeadLettersController,
    FindingsController,
    RestoresController,
    StatusController,
    StoreEraserController,
    MetricsController,
  ];

  let app: NestFastifyApplication | undefined;
  const stop = async (): Promise<void> => {
    await app?.close();
    await Promise.all([drain.stop(), jobs.stop()]);
  };
  try {
    app = await createApp(
      service.name,
      { imports: [service.module], controllers, providers },
      byInternalKey(platform.internalKey),
      logger,
    );
    const health = app.get(Health);
    serveProbes(app.getHttpAdapter().getInstance(), logger, () => health.whyUnready());
    if (transport) app.connectMicroservice({ strategy: transport });
    await app.listen(address.port, address.host);
    await app.startAllMicroservices();
    return { app, url: await app.getUrl(), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
