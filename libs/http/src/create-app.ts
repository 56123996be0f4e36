import { type DynamicModule, type LoggerService, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication, RouteConfig } from '@nestjs/platform-fastify';
import type { Logger } from '@sanad/telemetry';
import fastify, {
  type FastifyInstance,
  type FastifyReply,
  type FastifyRequest,
  type FastifyServerOptions,
} from 'fastify';
import { AccessGuard, type Identify } from './access.guard';
import { closeConnectionsOnStop } from './close-connections';
import { parseJsonBody } from './json-body';
import { Problem, sendProblem } from './problem';
import { traceRequests } from './request-trace';
import { validationPipe } from './validation';

declare module 'fastify' {
  interface FastifyContextConfig {
    bodyLimit?: number;
    takesFile?: boolean;
  }
}

const MAX_BODY_BYTES = 1_048_576;
const READ_TIMEOUT_MS = 10_000;

/** For a route that takes a whole file's rows at once. */
export const TakesLargeBody = (): MethodDecorator => RouteConfig({ bodyLimit: 8 * MAX_BODY_BYTES });

/** For a route whose body is the file itself, which it gets as a `Buffer`. */
export const TakesFile = (): MethodDecorator =>
  RouteConfig({ bodyLimit: 8 * MAX_BODY_BYTES, takesFile: true });

export interface Address {
  host: string;
  port: number;
}

@Module({})
class ServiceModule {}

function serverOptions(logger: Logger): FastifyServerOptions & { http: object } {
  return {
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: READ_TIMEOUT_MS,
    // Node looks for slow requests only every 30 s by default.
    http: { headersTimeout: READ_TIMEOUT_MS, connectionsCheckingInterval: 1_000 },
    frameworkErrors: (error, _request, reply) => sendProblem(reply, error, logger),
  };
}

/** A server with Sanad's limits and problem replies, and without Nest. */
export function createServer(logger: Logger): FastifyInstance {
  const server = fastify(serverOptions(logger));
  closeConnectionsOnStop(server);
  return server
    .setErrorHandler((error, _request, reply) => sendProblem(reply, error, logger))
    .setNotFoundHandler((_request, reply) => sendProblem(reply, Problem.notFound('such route'), logger));
}

/** A Nest application that needs a key on every route, validates its input, and refuses with problem details. */
export async function createApp(
  service: string,
  /** Every imported module can inject these `providers`. */
  parts: Pick<DynamicModule, 'imports' | 'controllers' | 'providers'>,
  identify: Identify,
  logger: Logger,
): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: ServiceModule, global: true, exports: parts.providers, ...parts },
    new FastifyAdapter(serverOptions(logger)),
    { logger: nestLogger(logger), abortOnError: false, bodyParser: false },
  );
  const server = app.getHttpAdapter().getInstance();
  closeConnectionsOnStop(server);
  traceRequests(server, service, { trustCaller: true });
  server.decorateRequest('caller', null);
  server.addHook('onRoute', (route) => {
    route.bodyLimit = route.config?.bodyLimit;
  });
  parseBodies(server);
  return app
    .useGlobalGuards(new AccessGuard(identify))
    .useGlobalFilters({
      catch: (error, host) => sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error, logger),
    })
    .useGlobalPipes(validationPipe());
}

/** JSON on every route, and raw bytes on those that take a file. */
function parseBodies(server: FastifyInstance): void {
  server.removeAllContentTypeParsers();
  // The suffix is for schema registry clients, which send a media type of their own.
  server.addContentTypeParser(
    /^application\/([\w.-]+\+)?json(;|$)/,
    { parseAs: 'string' },
    (_request: FastifyRequest, text: string) => Promise.resolve(text).then(parseJsonBody),
  );
  server.addContentTypeParser('application/octet-stream', { parseAs: 'buffer' }, (request, bytes, done) => {
    if (request.routeOptions.config.takesFile) done(null, bytes);
    else done(new Problem(415, 'unsupported_media_type', 'This route takes application/json'));
  });
}

function nestLogger(logger: Logger): LoggerService {
  return {
    log: (message) => logger.debug(String(message)),
    warn: (message) => logger.warn(String(message)),
    error: (message) => logger.error(String(message)),
  };
}
