import { Injectable } from '@nestjs/common';
import type { Instant } from '@sanad/contracts';
import type { UnitOfWork } from '@sanad/messaging';
import { Sealer } from '@sanad/secrets';
import { hash } from 'node:crypto';
import type { StoreChanges, StoreRow } from '../store/store.entity';
import { refreshTime } from './access';
import { insertToken } from './tokens.store';

export interface Tokens {
  access_token?: string | null;
  refresh_token?: string | null;
}

export const digestOf = (token: string): string => hash('sha256', token, 'base64');

/** The only code that seals and opens a store's tokens. */
@Injectable()
export class Vault {
  constructor(private readonly sealer: Sealer) {}

  open({ id, sealed_tokens }: StoreRow): Tokens {
    return sealed_tokens ? (JSON.parse(this.sealer.open(sealed_tokens, id).toString()) as Tokens) : {};
  }

  seal({ id }: StoreRow, { access_token, refresh_token }: Tokens): Buffer {
    return this.sealer.seal(Buffer.from(JSON.stringify({ access_token, refresh_token })), id);
  }

  /** Notes a token for ever. False if any store has had it before. */
  async noteIfNew(work: UnitOfWork, token: string): Promise<boolean> {
    const noted = await insertToken(work.manager, digestOf(token));
    return noted.length > 0;
  }

  /** The changes that make `tokens` the store's pair. */
  replace(store: StoreRow, tokens: Tokens, expiresAt: Instant | null, now: number): StoreChanges {
    return {
      sealed_tokens: this.seal(store, tokens),
      token_generation: store.token_generation + 1,
      refresh_pause: null,
      token_health: tokens.access_token ? 'working' : 'dead',
      refresh_due_at: !tokens.refresh_token
        ? null
        : tokens.access_token
          ? refreshTime(expiresAt, now)
          : new Date(now),
    };
  }
}
