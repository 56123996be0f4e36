import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { firstCause, type UnitOfWork } from '@sanad/messaging';
import type { Grant } from '@sanad/salla';
import { reviseStore } from '../store/registry';
import type { PastedTokens } from '../store/store-requests';
import type { StoreChanges, StoreRow } from '../store/store.entity';
import { insertStore, isErased } from '../store/stores.store';
import { NO_TOKENS } from './access';
import { type Tokens, Vault } from './vault';

const freshStart = (now: number): StoreChanges => ({
  reason: null,
  missing_scopes: {},
  uninstall_reported_at: null,
  upkeep_at: new Date(now),
});

/** The ways in which a store gets its tokens. Call with the store locked. */
@Injectable()
export class Grants {
  constructor(private readonly vault: Vault) {}

  /** Changes nothing if it is a replay, or has been overtaken by a later one. */
  async fromInstall(
    work: UnitOfWork,
    store: StoreRow,
    grant: Grant,
    sentAt: Instant | null,
  ): Promise<StoreChanges> {
    if (!(await this.vault.noteIfNew(work, grant.refresh_token ?? grant.access_token))) return {};
    const authorizedAt = sentAt === null ? null : new Date(sentAt);
    const isOlder = authorizedAt && store.authorized_at && authorizedAt < store.authorized_at;
    if (isOlder && store.state === 'connected') return {};
    const now = Date.parse(work.now);
    return {
      ...this.vault.replace(store, grant, grant.expires_at, now),
      ...freshStart(now),
      state: grant.refresh_token ? 'connected' : 'trial',
      installed: true,
      granted_scopes: grant.scopes ?? null,
      authorized_at: authorizedAt ?? store.authorized_at,
    };
  }

  /** Nothing is read with a pasted token until it is known to be this store's. */
  async fromPerson(work: UnitOfWork, store: StoreRow, tokens: PastedTokens): Promise<StoreChanges> {
    const { access_token, refresh_token, sole_holder } = tokens;
    if (!access_token && !refresh_token) return {};
    if (refresh_token && sole_holder !== true) {
      throw Problem.of('refresh_token_needs_sole_holder', { field: 'refresh_token' });
    }
    if (refresh_token && !(await this.vault.noteIfNew(work, refresh_token)))
      throw Problem.of('refresh_token_reused', { field: 'refresh_token' });
    if (store.state === 'connected' && !store.refresh_pause) {
      throw Problem.of('store_has_tokens', { store: store.id });
    }
    return this.toBeChecked(store, tokens, Date.parse(work.now));
  }

  /** A refresh token that was pasted under a mistyped id cannot be pasted again, so it goes to the store that it is for. */
  async handOver(work: UnitOfWork, mistaken: StoreRow, ownerId: string): Promise<StoreChanges> {
    const tokens = this.vault.open(mistaken);
    let fate = 'has been discarded';
    if (tokens.refresh_token && !(await isErased(work.manager, ownerId))) {
      await insertStore(work, ownerId);
      await reviseStore(work, ownerId, firstCause(), (owner) => {
        if (owner.state === 'connected') return {};
        fate = 'has been given to it';
        return this.toBeChecked(owner, tokens, Date.parse(work.now));
      });
    }
    const reason = `The token belongs to store ${ownerId}, and ${fate}`;
    return { state: 'needs_authorization', reason, ...NO_TOKENS };
  }

  private toBeChecked(store: StoreRow, tokens: Tokens, now: number): StoreChanges {
    return {
      ...this.vault.replace(store, tokens, null, now),
      ...freshStart(now),
      state: 'checking',
      installed: false,
      granted_scopes: null,
    };
  }
}
