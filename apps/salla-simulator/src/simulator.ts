import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Fault, respond, TOO_MANY } from './faults';
import { storeOfToken } from './installation';
import { Random } from './random';
import { type Readings, UNHELPFUL } from './readings';
import { failure, INVALID_GRANT, type Reply } from './replies';
import { type ApiRequest, ROUTES } from './routes';
import { type Platform, SimulatedStore, type StoreOptions } from './store';
import { type Receiver, Webhooks } from './webhooks';

const API_ROOT = '/admin/v2';
const TOKEN_PATH = '/oauth2/token';

const APP = { clientId: 'simulated-app', clientSecret: 'simulated-secret' };

/** What an app needs to be told to use the simulator. */
export type Endpoints = typeof APP & { apiUrl: string; accountsUrl: string };

/** The times are Salla's by default. A test shortens them. */
export interface SimulatorOptions {
  seed?: number;
  readings?: Partial<Readings>;
  minuteMs?: number;
  pageCacheMs?: number;
  webhookRetryMs?: number;
}

export interface Call {
  storeId: string;
  method: string;
  /** Under `/admin/v2`, or `/oauth2/token`. */
  path: string;
  query: Record<string, string>;
  at: number;
}

export type AnsweredCall = Call & { status: number | null; fault: Fault | undefined };

/** Salla's Merchant API, token endpoint and webhooks, on loopback. Emits `answered` after each call. */
export class SallaSimulator extends EventEmitter<{ answered: [AnsweredCall] }> {
  /** The share of API calls that meet each fault. */
  faultRates: Partial<Record<Fault, number>> = {};
  /** Runs before each call, refreshes included. It may change a store, hold the call up, or pick its fault. */
  beforeCall: (call: Call) => Fault | undefined | Promise<Fault | undefined> = () => undefined;
  readonly webhooks: Webhooks;
  private readonly stores = new Map<string, SimulatedStore>();
  private readonly platform: Platform;
  private readonly random: Random;
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  constructor(options: SimulatorOptions = {}) {
    super();
    const { seed = 1, minuteMs = 60_000, pageCacheMs = 900_000, webhookRetryMs = 300_000 } = options;
    this.random = new Random(`${seed} faults`);
    this.webhooks = new Webhooks(new Random(`${seed} webhooks`), webhookRetryMs);
    const readings = { ...UNHELPFUL, ...options.readings };
    this.platform = { seed, readings, minuteMs, pageCacheMs, webhooks: this.webhooks, app: null };
  }

  async listen(port = 0): Promise<Endpoints> {
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return { ...APP, apiUrl: origin + API_ROOT, accountsUrl: origin };
  }

  sendWebhooksTo(app: Receiver): void {
    this.platform.app = app;
  }

  addStore(options: StoreOptions): SimulatedStore {
    const store = new SimulatedStore(options, this.platform);
    this.stores.set(store.id, store);
    return store;
  }

  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await this.webhooks.close();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://simulator');
    const { method = '' } = request;
    const body = await text(request);
    const form = pathname === TOKEN_PATH ? new URLSearchParams(body) : null;
    const token = form?.get('refresh_token') ?? request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    const path = pathname.startsWith(API_ROOT) ? pathname.slice(API_ROOT.length) : pathname;
    const call = {
      storeId: storeOfToken(token),
      method,
      path,
      query: Object.fromEntries(query),
      at: Date.now(),
    };
    const store = this.stores.get(call.storeId);

    const fault = (await this.beforeCall(call)) ?? (form ? undefined : this.drawFault());
    const status = respond(response, fault, () => {
      if (form) return refresh(store, form);
      if (!store) return failure(401, 'The access token is invalid');
      const id = /\d+/.exec(path)?.[0] ?? '';
      return answer(`${method} ${path}`, token, { store, id, query, body }, response);
    });
    this.emit('answered', { ...call, status, fault });
  }

  private drawFault(): Fault | undefined {
    return (Object.entries(this.faultRates) as [Fault, number][]).find(([, rate]) =>
      this.random.chance(rate),
    )?.[0];
  }
}

function refresh(store: SimulatedStore | undefined, form: URLSearchParams): Reply {
  const { clientId, clientSecret } = APP;
  if (form.get('client_id') !== clientId || form.get('client_secret') !== clientSecret)
    return { status: 401, body: { error: 'invalid_client' } };
  if (form.get('grant_type') !== 'refresh_token')
    return { status: 400, body: { error: 'unsupported_grant_type' } };
  return store?.installation.refresh(form.get('refresh_token') ?? '') ?? INVALID_GRANT;
}

function answer(line: string, token: string, request: ApiRequest, response: ServerResponse): Reply {
  const { installation, rateLimit, readings } = request.store;
  const [, scope = null, handle] = ROUTES.find(([pattern]) => pattern.test(line)) ?? [];
  const refusal = installation.refusal(token, scope);
  if (refusal) return refusal;
  const admitted = rateLimit.admit(Date.now());
  for (const [name, value] of Object.entries(rateLimit.headers())) response.setHeader(name, value);
  if (admitted) return handle?.(request) ?? failure(404, 'Not Found');
  if (readings.sendsRetryAfter) response.setHeader('retry-after', 1);
  return TOO_MANY;
}
