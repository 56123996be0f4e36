import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { firstCause, Outbox } from '@sanad/messaging';
import { type CallOutcome, readUnauthorized, type SallaCall } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import { Gauges, type Logger, messageOf } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { Budgets } from '../budget/budgets';
import { accessLost, canCall, REASONS, whyUnavailable } from '../connection/access';
import { neverConnected } from '../connection/never-connected';
import { Refresher } from '../connection/refresher';
import { Vault } from '../connection/vault';
import { reviseStore } from '../store/registry';
import { type StoreChanges, StoreRow } from '../store/store.entity';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { OutageBackoff } from './outage-backoff';

const MAX_REPLY_BYTES = 8 * 1_048_576;
const REFRESH_POLL_MS = 200;

/** For this long, a route that lacks its scope costs the lower lanes no more calls. */
const MISSING_SCOPE_MS = 60_000;

const routeOf = ({ method, path }: SallaCall): string => `${method} ${path.replace(/\d+/g, '{id}')}`;

const lacking = (scope: string): CallOutcome => ({
  outcome: 'missing_scope',
  cause: `The app lacks the scope ${scope}`,
});

/** The jitter keeps those who wait for the same moment from all coming back at once. */
const wait = (ms: number): CallOutcome => ({
  outcome: 'wait',
  ms: Math.ceil(ms + Math.random() * Math.min(500, 20 + ms / 10)),
});

/** Every call to Salla's API goes through here. It never queues one: the caller is told how long to wait. */
@Injectable()
export class SallaCaller implements OnModuleDestroy {
  private readonly backoff = new OutageBackoff();
  private readonly gauges = new Gauges(
    { sanad_salla_outage_seconds: 'How long Salla has failed for every store, or 0' },
    () => Promise.resolve([{ sanad_salla_outage_seconds: this.backoff.outageMs(performance.now()) / 1000 }]),
  );

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly budgets: Budgets,
    private readonly vault: Vault,
    private readonly refresher: Refresher,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  onModuleDestroy(): void {
    this.gauges.stop();
  }

  async send(
    storeId: string,
    call: SallaCall,
    { evenIfPaused = false, notAfter = Infinity } = {},
  ): Promise<CallOutcome> {
    const store = await this.database.manager.findOneBy(StoreRow, { id: storeId });
    if (!store) return { outcome: 'store_unavailable', cause: `There is no store ${storeId}` };
    const isWrite = call.method !== 'GET';
    if (isWrite && store.writes_paused)
      return { outcome: 'store_unavailable', cause: `The writes of store ${storeId} are paused` };
    const unavailable: CallOutcome = { outcome: 'store_unavailable', cause: whyUnavailable(store) };
    if (!canCall(store) && !evenIfPaused)
      return store.state === 'checking' ? wait(REFRESH_POLL_MS) : unavailable;
    const { access_token, refresh_token } = this.vault.open(store);
    if (store.token_health === 'dead' && refresh_token && !store.refresh_pause) {
      const isPutOff = (store.refresh_due_at?.getTime() ?? 0) > Date.now();
      if (!isPutOff) return wait(REFRESH_POLL_MS);
      return isWrite ? unavailable : { outcome: 'no_answer', cause: unavailable.cause };
    }
    if (!access_token) return unavailable;
    const missing = store.missing_scopes[routeOf(call)];
    if (missing && call.lane !== 'live' && Math.abs(Date.now() - missing.at) < MISSING_SCOPE_MS)
      return lacking(missing.scope);

    const waitMs =
      this.backoff.admit(storeId, call.lane, performance.now()) ||
      (await this.budgets.waitMs(storeId, call.lane));
    return waitMs > 0 || Date.now() > notAfter ? wait(waitMs) : this.exchange(store, call, access_token);
  }

  private async exchange(store: StoreRow, call: SallaCall, accessToken: string): Promise<CallOutcome> {
    let reply: Response;
    let body: string;
    try {
      reply = await this.request(call, accessToken);
      body = await boundedText(reply);
    } catch (error) {
      this.count(store.id, call, 'no_answer');
      await this.budgets.learnNoAnswer(store.id);
      const isUnsent = call.method !== 'GET' && neverConnected(error);
      const cause = `Salla did not answer ${routeOf(call)}: ${messageOf(error)}`;
      return { outcome: isUnsent ? 'store_unavailable' : 'no_answer', cause };
    }
    const { status } = reply;
    this.count(store.id, call, status);
    const { allowance, blockedMs } = await this.budgets.learnFrom(store.id, reply);
    if (status === 429) return wait(blockedMs);
    if (status === 401) return this.unauthorized(store, call, body);
    if (reply.ok && (store.token_health !== 'working' || routeOf(call) in store.missing_scopes)) {
      await this.revise(store, ({ missing_scopes }) => ({
        token_health: 'working',
        missing_scopes: Object.fromEntries(
          Object.entries(missing_scopes).filter(([route]) => route !== routeOf(call)),
        ),
      }));
    }
    if (reply.ok && store.refresh_pause === 'untried')
      await this.revise(store, ({ refresh_pause }) =>
        refresh_pause === 'untried' ? { refresh_pause: 'unspent' } : {},
      );
    return { outcome: 'answered', status, body, allowance };
  }

  private count(storeId: string, { lane }: SallaCall, status: number | 'no_answer'): void {
    this.budgets.metrics.called(storeId, lane, status);
    if (status !== 'no_answer' && status < 500) {
      if (this.backoff.answered(storeId)) this.logger.info('Salla answers again');
    } else if (this.backoff.failed(storeId, performance.now())) {
      this.logger.warn('Salla is failing for many stores; only trial calls go until it answers');
    }
  }

  private request({ method, path, query, body }: SallaCall, accessToken: string): Promise<Response> {
    const url = new URL(this.settings.apiUrl + path);
    url.search = new URLSearchParams(query).toString();
    return fetch(url, {
      method,
      headers: {
        authorization: `Bearer ${accessToken}`,
        accept: 'application/json',
        ...(body && { 'content-type': 'application/json' }),
        // A kept connection may be closed just as it is reused, which would leave a write in doubt.
        ...(method !== 'GET' && { connection: 'close' }),
      },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(this.settings.timeoutMs),
    });
  }

  private async unauthorized(asked: StoreRow, call: SallaCall, body: string): Promise<CallOutcome> {
    const refusal = readUnauthorized(body);
    const now = Date.now();
    if (refusal.cause === 'missing_scope') {
      const { scope } = refusal;
      await this.revise(asked, (store) => ({
        missing_scopes: { ...store.missing_scopes, [routeOf(call)]: { scope, at: now } },
      }));
      return lacking(scope);
    }
    let outcome = wait(0);
    await this.revise(asked, (store) => {
      const canRefresh = refusal.cause === 'invalid_token' && Boolean(this.vault.open(store).refresh_token);
      if (canRefresh && store.refresh_pause) {
        outcome = { outcome: 'store_unavailable', cause: REASONS.restored };
        return { refresh_pause: 'doubted', ...accessLost(store, REASONS.restored, now) };
      }
      if (canRefresh && store.token_health === 'working')
        return { token_health: 'dead', refresh_due_at: new Date(now) };
      if (canRefresh && store.token_health === 'dead') return {};
      // If the refresh token was lost before, that is why this one has not been renewed.
      const earlier = [REASONS.refresh_unknown, REASONS.token_reused].find(
        (reason) => reason === store.reason,
      );
      const changes = accessLost(store, earlier ?? REASONS[refusal.cause], now);
      outcome = { outcome: 'store_unavailable', cause: changes.reason ?? '' };
      return { upkeep_at: canCall(store) ? new Date(now + 60_000) : store.upkeep_at, ...changes };
    });
    this.refresher.dispatcher.wake();
    return outcome;
  }

  /** What a reply says of a token applies only while the store still has that token. */
  private async revise(asked: StoreRow, decide: (store: StoreRow) => StoreChanges): Promise<void> {
    await this.outbox.transaction((work) =>
      reviseStore(work, asked.id, firstCause(), (store) =>
        store.token_generation === asked.token_generation ? decide(store) : {},
      ),
    );
  }
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_BYTES) throw new Error(`The reply is over ${MAX_REPLY_BYTES} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
