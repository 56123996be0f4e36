import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { WriteProbe } from '@sanad/database';
import { createApp, IDEMPOTENCY_RETENTION, type Identify, serveProbes } from '@sanad/http';
import { Jobs } from '@sanad/jobs';
import { LOGGER, type Platform, type RunningService, SERVE_METRICS, StoreEraser } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import type { FastifyInstance } from 'fastify';
import { DataSource } from 'typeorm';
import { Keyring } from './access/keyring';
import { Sessions } from './access/sessions/sessions';
import { GatewayModule } from './gateway.module';
import { INVITATION_RETENTION, SESSION_RETENTION, SESSIONS_OF_STORE } from './housekeeping.store';
import { resumeConfirmedStores } from './operations/recovery/resume-confirmed-stores';
import { suspendKeysIfRestored } from './operations/recovery/suspended-keys.store';
import { forwardInProcess } from './proxy/in-process';
import { SchemaRegistryController } from './static/schema-registry.controller';
import { serveConsole } from './static/serve-console';

export interface GatewaySettings {
  adminKey: string;
  /** Where each service listens, by name. */
  serviceUrls: Map<string, string>;
  /** The servers of the services that run in this process, by name. */
  localServers: Map<string, FastifyInstance>;
  /** False under an outside registry, whose ids ours would contradict. */
  servesSchemas: boolean;
  /** Where the built console is. */
  consoleFolder: string;
}

/** The gateway keeps users, keys and sessions, and is not on the bus. */
export async function startGateway(
  settings: GatewaySettings,
  platform: Pick<Platform, 'database' | 'internalKey' | 'address' | 'logger' | 'serveMetrics'>,
): Promise<RunningService> {
  const logger = platform.logger.child({ service: 'gateway' });
  await suspendKeysIfRestored(platform.database);
  const keyring = new Keyring(platform.database, settings.adminKey);
  const sessions = new Sessions(platform.database, keyring, settings.adminKey);
  const jobs = await Jobs.open(
    {
      service: 'gateway',
      retention: [...IDEMPOTENCY_RETENTION, SESSION_RETENTION, INVITATION_RETENTION],
      storedTimes: [],
    },
    { database: platform.database, outbox: null, logger },
  );
  const services = new ServiceClient(settings.serviceUrls, platform.internalKey);
  await resumeConfirmedStores(platform.database, { services, keyring, jobs });
  const identify: Identify = (key, request) => sessions.identifyRequest(key, request);
  const app = await createApp(
    'gateway',
    {
      imports: [GatewayModule],
      controllers: settings.servesSchemas ? [SchemaRegistryController] : [],
      providers: [
        { provide: DataSource, useValue: platform.database },
        { provide: Jobs, useValue: jobs },
        { provide: Keyring, useValue: keyring },
        { provide: Sessions, useValue: sessions },
        { provide: ServiceClient, useValue: services },
        {
          provide: StoreEraser,
          useFactory: () => new StoreEraser(platform.database, [SESSIONS_OF_STORE], jobs),
        },
        { provide: LOGGER, useValue: logger },
        { provide: SERVE_METRICS, useValue: platform.serveMetrics },
      ],
    },
    identify,
    logger,
  );
  const server = app.getHttpAdapter().getInstance();
  forwardInProcess(server, settings.localServers, identify, platform.internalKey);
  await serveConsole(server, settings.consoleFolder);
  // Only its own database counts: a service that is down must not take the others' routes with it.
  const probe = new WriteProbe(platform.database);
  serveProbes(server, logger, () => probe.whyUnwritable());
  // The page loads the document by itself, and asks no outside validator.
  SwaggerModule.setup(
    'docs',
    app,
    { ...new DocumentBuilder().build(), paths: {} },
    {
      raw: false,
      customSiteTitle: 'Sanad API',
      swaggerOptions: { url: '/openapi.json', spec: null, validatorUrl: null, showExtensions: true },
    },
  );
  await app.listen(platform.address.port, platform.address.host);
  const stop = async (): Promise<void> => {
    await app.close();
    await jobs.stop();
  };
  return { app, url: await app.getUrl(), stop };
}
