import { type Caller, OPERATOR } from '@sanad/access';
import type { FastifyRequest } from 'fastify';
import { createHmac, randomBytes } from 'node:crypto';
import type { DataSource } from 'typeorm';
import { hashOf, type Keyring } from '../keyring';
import { sessionIn } from './session-cookie';
import { deleteSession, findSession, insertSession, type StoredSession, takeLink } from './sessions.store';

export const SESSION_SECONDS = 12 * 3_600;
const LINK_SECONDS = 3_600;

/** In a browser the operator is a person, and signs what they do. */
const SIGNED_IN_OPERATOR: Caller = { ...OPERATOR, name: 'operator' };

export interface Ticket {
  secret: string;
  expires_at: Date;
}

/** A session stands for a key, so it has that key's role of the moment, and ends when the key is revoked. */
export class Sessions {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
    private readonly adminKey: string,
  ) {}

  /** Null for a key that is not valid. */
  async open(key: string, what: 'session' | 'link'): Promise<Ticket | null> {
    const caller = await this.keyring.identify(key);
    return caller && this.insert(caller.store === null ? null : hashOf(key), what);
  }

  /** Null for a link that is unknown, used or too old, or whose key has been revoked. */
  async openByLink(secret: string): Promise<Ticket | null> {
    const [[link]] = await takeLink(this.database.manager, this.digestOf(secret));
    return link && (await this.callerOf(link)) ? this.insert(link.key_hash, 'session') : null;
  }

  /** By the request's key if it has one, and else by its cookie. */
  async identifyRequest(key: string | undefined, request: FastifyRequest): Promise<Caller | null> {
    if (key !== undefined) return this.keyring.identify(key);
    const secret = sessionIn(request);
    return secret === undefined ? null : this.identify(secret);
  }

  async identify(secret: string): Promise<Caller | null> {
    const session = await findSession(this.database.manager, this.digestOf(secret));
    return session ? this.callerOf(session) : null;
  }

  async close(secret: string): Promise<void> {
    await deleteSession(this.database.manager, this.digestOf(secret));
  }

  private async callerOf({ key_hash }: NonNullable<StoredSession>): Promise<Caller | null> {
    return key_hash === null ? SIGNED_IN_OPERATOR : this.keyring.holderOf(key_hash);
  }

  private async insert(keyHash: string | null, what: 'session' | 'link'): Promise<Ticket> {
    const secret = randomBytes(32).toString('base64url');
    const { expires_at } = await insertSession(
      this.database.manager,
      this.digestOf(secret),
      keyHash,
      what === 'link',
      what === 'link' ? LINK_SECONDS : SESSION_SECONDS,
    );
    return { secret, expires_at };
  }

  /** Keyed, so that a new operator's key ends every session that the old one could have opened. */
  private digestOf(secret: string): string {
    return createHmac('sha256', this.adminKey).update(secret).digest('hex');
  }
}
