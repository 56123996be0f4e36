import { Inject, Injectable } from '@nestjs/common';
import { isOutage } from '@sanad/database';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import type { RefreshReply } from '@sanad/salla';
import { LOGGER } from '@sanad/service';
import { type Logger, meter } from '@sanad/telemetry';
import { setTimeout } from 'node:timers/promises';
import { DataSource, IsNull, LessThanOrEqual, Not } from 'typeorm';
import { reviseStore } from '../store/registry';
import { type StoreChanges, StoreRow, type TokenHealth } from '../store/store.entity';
import { storesDue } from '../store/stores.store';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { accessLost, canCall, REASONS } from './access';
import { accountsAreUp, sendRefresh } from './send-refresh';
import { markTokenSent, saveTokenOutcome } from './tokens.store';
import { digestOf, Vault } from './vault';

const RETRY_UNSPENT_MS = 30_000;
const RETRY_OUTAGE_MS = 15 * 60_000;

/** However soon Salla says that a new token expires, the schedule alone never refreshes more often. */
const LEAST_REST_MS = 3_600_000;

interface Attempt {
  storeId: string;
  generation: number;
  refreshToken: string;
  /** An earlier holder of the lease sent this token, and recorded no outcome. */
  sentBefore: boolean;
}

/** The only code that uses a refresh token. Calls that need a new access token make it due, and wait. */
@Injectable()
export class Refresher {
  private readonly refreshes = meter().createCounter('sanad_token_refreshes', {
    description: 'Refreshes by outcome: granted, refused, unknown or unspent',
  });
  readonly dispatcher: Dispatcher;

  constructor(
    private readonly outbox: Outbox,
    private readonly vault: Vault,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly database: DataSource,
    leases: Leases,
    jobs: Jobs,
  ) {
    this.dispatcher = new Dispatcher(
      {
        name: 'refresh',
        due: () => storesDue(database, 'refresh_due_at'),
        step: (id, lease) => this.refresh(id, lease),
      },
      leases,
      jobs,
    );
  }

  private async refresh(storeId: string, lease: Lease): Promise<void> {
    if (await this.putOffByOutage(storeId)) return;
    const attempt = await this.outbox.transaction((work) => this.record(storeId, lease, work));
    if (!attempt) return;
    const reply: RefreshReply = attempt.sentBefore
      ? { outcome: 'unknown', cause: 'The process that sent it stopped before the answer was saved' }
      : await sendRefresh(attempt.refreshToken, this.settings);
    this.refreshes.add(1, { outcome: reply.outcome });
    if (reply.outcome !== 'granted')
      this.logger.warn({ store: storeId, ...reply }, 'a token was not refreshed');

    // The new pair exists only here. It is saved through any outage, and whether or not the lease is still ours.
    for (;;) {
      try {
        await this.outbox.transaction((work) =>
          reviseStore(work, storeId, firstCause(), (store) => this.settle(store, attempt, reply, work)),
        );
        return;
      } catch (error) {
        if (!isOutage(error)) throw error;
        await setTimeout(500);
      }
    }
  }

  /** A refresh that meets an outage costs a reinstall, and one on the schedule has days to spare. */
  private async putOffByOutage(id: string): Promise<boolean> {
    const { manager } = this.database;
    const isDue = { id, token_health: Not<TokenHealth>('dead'), refresh_due_at: LessThanOrEqual(new Date()) };
    const store = await manager.findOneBy(StoreRow, isDue);
    const accessToken = store && this.vault.open(store).access_token;
    if (!accessToken || (await accountsAreUp(accessToken, this.settings))) return false;
    this.logger.warn({ store: id }, "Salla's accounts service is down, so a refresh is put off");
    const { affected } = await manager.update(StoreRow, isDue, {
      refresh_due_at: new Date(Date.now() + RETRY_OUTAGE_MS),
    });
    return affected === 1;
  }

  /** Commits that the token is being sent, before it is. */
  private async record(storeId: string, lease: Lease, work: UnitOfWork): Promise<Attempt | null> {
    await lease.fence(work.manager);
    const store = await work.manager.findOne(StoreRow, {
      where: { id: storeId, refresh_due_at: LessThanOrEqual(new Date()), refresh_pause: IsNull() },
      lock: { mode: 'pessimistic_write' },
    });
    if (!store) return null;
    const refreshToken = this.vault.open(store).refresh_token;
    if (!refreshToken) {
      await work.manager.update(StoreRow, storeId, { refresh_due_at: null });
      return null;
    }
    const ticket = await markTokenSent(work.manager, digestOf(refreshToken));
    return { storeId, generation: store.token_generation, refreshToken, sentBefore: ticket.length === 0 };
  }

  private async settle(
    store: StoreRow,
    attempt: Attempt,
    reply: RefreshReply,
    work: UnitOfWork,
  ): Promise<StoreChanges> {
    const outcome = reply.outcome === 'unspent' ? null : reply.outcome;
    await saveTokenOutcome(work.manager, digestOf(attempt.refreshToken), outcome);
    if (store.token_generation !== attempt.generation || store.state === 'uninstalled') return {};

    const now = Date.now();
    if (reply.outcome === 'unspent') {
      const reason = `The token could not be refreshed, and will be tried again: ${reply.cause}`;
      return {
        refresh_due_at: new Date(now + RETRY_UNSPENT_MS),
        ...(store.state !== 'needs_authorization' && { reason }),
      };
    }
    if (reply.outcome === 'granted') {
      const { grant } = reply;
      if (grant.refresh_token) await this.vault.noteIfNew(work, grant.refresh_token);
      const pair = this.vault.replace(store, grant, grant.expires_at, now);
      const dueAt =
        pair.refresh_due_at && new Date(Math.max(pair.refresh_due_at.getTime(), now + LEAST_REST_MS));
      const renewed = canCall(store) && {
        state: grant.refresh_token ? ('connected' as const) : ('trial' as const),
        reason: null,
      };
      // Upkeep tries the new token, and ends a pause if it works.
      return {
        granted_scopes: grant.scopes ?? store.granted_scopes,
        ...pair,
        ...renewed,
        token_health: 'untried',
        refresh_due_at: dueAt,
        upkeep_at: new Date(now),
      };
    }

    const reason = reply.outcome === 'refused' ? REASONS.token_reused : REASONS.refresh_unknown;
    const { access_token } = this.vault.open(store);
    const spent = { sealed_tokens: this.vault.seal(store, { access_token }), refresh_due_at: null };
    const stillWorks = store.state === 'connected' && store.token_health !== 'dead';
    return { ...spent, ...(stillWorks ? { state: 'trial', reason } : accessLost(store, reason, now)) };
  }
}
