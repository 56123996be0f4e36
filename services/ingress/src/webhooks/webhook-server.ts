import { Inject, Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { MAX_CALL_BYTES } from '@sanad/carriers';
import { type Address, createServer, Problem, serveProbes, traceparentFor, traceRequests } from '@sanad/http';
import { isFromSalla, MAX_NESTING, SIMULATED_HEADER, type WebhookSecurity } from '@sanad/salla';
import { Health, LOGGER } from '@sanad/service';
import { type Logger, messageOf, meter } from '@sanad/telemetry';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { CarrierHooks } from './carrier-hooks';
import { Intake, type Receipt } from './intake';
import { SimulatedWebhooks } from './simulated-webhooks';
import type { Arrival } from './translator';

export const WEBHOOK_SETTINGS = Symbol('webhook settings');

export interface WebhookSettings {
  address: Address;
  security: WebhookSecurity;
}

interface CarrierRoute {
  Params: { source: string };
  Querystring: { secret?: unknown };
}

const bodyOf = ({ body }: FastifyRequest): Buffer => (Buffer.isBuffer(body) ? body : Buffer.alloc(0));

const RAW_BYTES = 'application/octet-stream';
const FAILURES_PER_MINUTE = 100;

/** Bodies waiting for the database. Past this it has fallen behind, and memory must not pay for that. */
const MAX_WAITING_BYTES = 128 * 1_048_576;

/** Salla waits about 30 s. It is told to retry before then, even if the database never answers. */
const COMMIT_DEADLINE_MS = 20_000;

/** The public port. It is a server of its own, so that nothing but webhooks and probes can be reached there. */
@Injectable()
export class WebhookServer implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly server: FastifyInstance;
  private readonly failures = new RateLimiterMemory({ points: FAILURES_PER_MINUTE, duration: 60 });
  private readonly received = meter().createCounter('sanad_webhooks', {
    description: 'Webhooks by outcome: translated, ignored, parked, repeat, too_deep, unverified or unstored',
  });
  private waitingBytes = 0;
  private lastFault: string | null = null;

  constructor(
    @Inject(WEBHOOK_SETTINGS) private readonly settings: WebhookSettings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly intake: Intake,
    private readonly hooks: CarrierHooks,
    private readonly simulated: SimulatedWebhooks,
    health: Health,
  ) {
    this.server = createServer(logger);
    // An unknown caller must not choose our trace ids or our sampling.
    traceRequests(this.server, 'ingress', { trustCaller: false });
    // The signature decides what is accepted. Fastify would refuse a content type that it cannot parse.
    this.server.addHook('onRequest', (request, _reply, done) => {
      request.raw.headers['content-type'] = RAW_BYTES;
      done();
    });
    this.server.addContentTypeParser(RAW_BYTES, { parseAs: 'buffer' }, (_request, body, done) =>
      done(null, body),
    );
    this.server.post('/webhooks/salla', (request) => this.fromSalla(request));
    this.server.post<CarrierRoute>('/webhooks/carriers/:source', { bodyLimit: MAX_CALL_BYTES }, (request) =>
      this.fromCarrier(request),
    );
    serveProbes(this.server, logger, () => health.whyUnready());
  }

  get url(): string {
    return this.server.listeningOrigin;
  }

  async onApplicationBootstrap(): Promise<void> {
    if (this.settings.security.secrets.length === 0) {
      this.logger.warn('SALLA_WEBHOOK_SECRET is not set, so every webhook is refused');
    }
    await this.server.listen({ ...this.settings.address, backlog: 4_096 });
  }

  async onModuleDestroy(): Promise<void> {
    await this.server.close();
  }

  private async fromSalla(request: FastifyRequest): Promise<{ outcome: Receipt }> {
    const { security } = this.settings;
    if (!isFromSalla(bodyOf(request), request.headers, security))
      throw await this.refusalFor(request.ip, security.strategy);
    if (SIMULATED_HEADER in request.headers) await this.simulated.refuseForRealStore(bodyOf(request));
    return this.receive(request, null);
  }

  private async fromCarrier(request: FastifyRequest<CarrierRoute>): Promise<{ outcome: Receipt }> {
    const { params, headers, query } = request;
    const caller = await this.hooks.callerOf(params.source, {
      body: bodyOf(request),
      headers,
      urlSecret: query.secret,
    });
    if (caller) return this.receive(request, caller);
    throw await this.refusalFor(request.ip, 'signature, token or secret');
  }

  private async receive(request: FastifyRequest, carrier: Arrival['carrier']): Promise<{ outcome: Receipt }> {
    const call = { body: bodyOf(request), traceparent: traceparentFor(request), carrier };
    const outcome = await this.store(call).catch((error: unknown) => {
      throw this.unstored(error);
    });
    this.received.add(1, { outcome });
    if (outcome === 'too_deep')
      throw new Problem(400, outcome, `The body nests deeper than ${MAX_NESTING} levels`);
    this.lastFault = null;
    return { outcome };
  }

  private unstored(error: unknown): Problem {
    this.received.add(1, { outcome: 'unstored' });
    const cause = messageOf(error);
    if (cause !== this.lastFault) this.logger.error({ cause }, 'webhooks cannot be stored');
    this.lastFault = cause;
    return Problem.unavailable('The webhook could not be stored; send it again');
  }

  private async store(call: Omit<Arrival, 'id' | 'receivedAt'>): Promise<Receipt> {
    const { body } = call;
    if (this.waitingBytes > MAX_WAITING_BYTES)
      throw new Error('Too many webhooks are waiting for the database');
    this.waitingBytes += body.length;
    return new Promise((resolve, reject) => {
      const deadline = setTimeout(
        () => reject(new Error('The database did not answer in time')),
        COMMIT_DEADLINE_MS,
      );
      void this.intake
        .accept(call)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(deadline);
          this.waitingBytes -= body.length;
        });
    });
  }

  /** Only failures are counted: Salla gives up within minutes, so a genuine delivery is never slowed. */
  private async refusalFor(address: string, strategy: string): Promise<Problem> {
    this.received.add(1, { outcome: 'unverified' });
    const { consumedPoints, msBeforeNext } = await this.failures.penalty(address);
    if (consumedPoints === 1) this.logger.warn({ address, strategy }, 'webhook failed the check');
    if (consumedPoints <= FAILURES_PER_MINUTE) {
      return new Problem(401, 'unauthorized', `The webhook's ${strategy} is missing or wrong`);
    }
    const retryAfterSeconds = Math.ceil(msBeforeNext / 1000);
    return new Problem(429, 'too_many_failures', 'Too many requests failed the check', { retryAfterSeconds });
  }
}
