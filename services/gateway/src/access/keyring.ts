import { type Caller, OPERATOR } from '@sanad/access';
import { Problem } from '@sanad/http';
import { sameSecret } from '@sanad/secrets';
import { hash, randomBytes } from 'node:crypto';
import type { DataSource } from 'typeorm';
import { findKeyByHash } from './access.store';
import { ROLES } from './roles';

/** How long another instance may go on believing a key that has been revoked. */
const REMEMBER_MS = 5_000;
const SECRET = /^sanad_[\w-]{43}$/;

export const newSecret = (): string => `sanad_${randomBytes(32).toString('base64url')}`;

/** 256 random bits cannot be guessed, so a slow hash would add nothing. */
export const hashOf = (secret: string): string => hash('sha256', secret);

export const storedFormOf = (secret: string): { secret_hash: string; hint: string } => ({
  secret_hash: hashOf(secret),
  hint: secret.slice(-4),
});

/** A 503, so that a program keeps what it has to send, and tries again. */
const suspended = (): Problem => Problem.of('key_suspended', {}, { retryAfterSeconds: 30 });

/** Says whose a key is. */
export class Keyring {
  /** Look-ups, finished or not. Only those that find a key stay, so unknown callers cannot fill it. */
  private readonly known = new Map<string, { caller: Promise<Caller | null>; until: number }>();

  constructor(
    private readonly database: DataSource,
    private readonly adminKey: string,
  ) {}

  async identify(secret: string): Promise<Caller | null> {
    if (sameSecret(secret, this.adminKey)) return OPERATOR;
    return SECRET.test(secret) ? this.holderOf(hashOf(secret)) : null;
  }

  /** Of a store's key, by its hash. */
  async holderOf(digest: string): Promise<Caller | null> {
    const now = performance.now();
    const stored = this.known.get(digest);
    if (stored && stored.until > now) return stored.caller;

    const lookUp = this.lookUp(digest);
    this.known.set(digest, { caller: lookUp, until: now + REMEMBER_MS });
    let caller = null;
    try {
      return (caller = await lookUp);
    } finally {
      if (!caller) this.known.delete(digest);
    }
  }

  /** Call it once a change has committed. A look-up that began before is forgotten too. */
  forget(): void {
    this.known.clear();
  }

  private async lookUp(digest: string): Promise<Caller | null> {
    const key = await findKeyByHash(this.database.manager, digest);
    if (!key) return null;
    if (key.suspended_at) throw suspended();
    const { id, user_id, name, store_id, role, locations, sources, providers, systems, issuers } = key;
    return {
      id: user_id ?? id,
      name,
      store: store_id,
      permissions: ROLES[role],
      locations,
      sources,
      providers,
      systems,
      issuers,
    };
  }
}
