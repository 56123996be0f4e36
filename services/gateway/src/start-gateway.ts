import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { createApp, serveProbes, Services } from '@sanad/http';
import { MetricsController, type Platform, type RunningService, SERVE_METRICS } from '@sanad/service';
import { OpenApiController } from './openapi.controller';
import { ProxyController } from './proxy.controller';
import { SchemaRegistryController } from './schema-registry.controller';
import { StatusController } from './status.controller';

export interface GatewaySettings {
  adminKey: string;
  /** Where each service listens, by name. */
  serviceUrls: Map<string, string>;
  /** False under an outside registry, whose ids ours would contradict. */
  servesSchemas: boolean;
}

/** The gateway stores nothing and is not on the bus. */
export async function startGateway(
  settings: GatewaySettings,
  platform: Pick<Platform, 'internalKey' | 'address' | 'logger' | 'serveMetrics'>,
): Promise<RunningService> {
  const logger = platform.logger.child({ service: 'gateway' });
  const controllers = [StatusController, ProxyController, OpenApiController, MetricsController];
  const app = await createApp(
    'gateway',
    {
      controllers: settings.servesSchemas ? [...controllers, SchemaRegistryController] : controllers,
      providers: [
        { provide: Services, useValue: new Services(settings.serviceUrls, platform.internalKey) },
        { provide: SERVE_METRICS, useValue: platform.serveMetrics },
      ],
    },
    settings.adminKey,
    logger,
  );
  // Ready whatever the services do: one that is down must not take the others' routes with it.
  serveProbes(app.getHttpAdapter().getInstance(), logger, () => Promise.resolve(null));
  // The page loads the merged document by itself, and asks no outside validator.
  SwaggerModule.setup(
    'docs',
    app,
    { ...new DocumentBuilder().build(), paths: {} },
    {
      raw: false,
      customSiteTitle: 'Sanad API',
      swaggerOptions: { url: '/openapi.json', spec: null, validatorUrl: null },
    },
  );
  await app.listen(platform.address.port, platform.address.host);
  return { app, url: await app.getUrl(), stop: () => app.close() };
}
