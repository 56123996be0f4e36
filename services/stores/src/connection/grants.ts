import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import type { Grant } from '@sanad/salla';
import type { StoreChanges } from '../registry';
import type { PastedTokens } from '../store-requests';
import type { StoreRow } from '../store.entity';
import { Vault } from './vault';

const freshStart = (now: number): StoreChanges => ({
  reason: null,
  missing_scopes: {},
  uninstall_reported_at: null,
  upkeep_at: new Date(now),
});

const refuse = (message: string): Problem => Problem.invalid({ field: 'refresh_token', message });

/** The two ways in which a store gets its tokens. Call with the store locked. */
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
    if (!(await this.vault.isNew(work, store, grant.refresh_token ?? grant.access_token))) return {};
    const authorizedAt = sentAt === null ? null : new Date(sentAt);
    const isOlder = authorizedAt && store.authorized_at && authorizedAt < store.authorized_at;
    if (isOlder && store.state === 'connected') return {};
    const now = Date.parse(work.now);
    return {
      ...this.vault.replace(store, grant, grant.expires_at, now),
      ...freshStart(now),
      state: grant.refresh_token ? 'connected' : 'trial',
      installed: true,
      authorized_at: authorizedAt ?? store.authorized_at,
    };
  }

  /** Nothing is read with a pasted token until it is known to be this store's. */
  async fromPerson(work: UnitOfWork, store: StoreRow, tokens: PastedTokens): Promise<StoreChanges> {
    const { access_token, refresh_token, sole_holder } = tokens;
    if (!access_token && !refresh_token) return {};
    if (refresh_token && sole_holder !== true) {
      throw refuse(
        'refresh_token needs sole_holder: true. It works once, and a second use forces the merchant to reinstall',
      );
    }
    if (refresh_token && !(await this.vault.isNew(work, store, refresh_token)))
      throw refuse('refresh_token was given to this store before, and must not be used twice');
    if (!refresh_token && store.state === 'connected') {
      const detail = `Store ${store.id} has a working refresh token, which an access token alone would throw away`;
      throw new Problem(409, 'store_connected', detail);
    }
    const now = Date.parse(work.now);
    return {
      ...this.vault.replace(store, tokens, null, now),
      ...freshStart(now),
      state: 'checking',
      installed: false,
    };
  }
}
