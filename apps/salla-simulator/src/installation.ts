import { randomBytes } from 'node:crypto';
import { DAY_MS } from './order';
import type { Readings } from './readings';
import { failure, INVALID_GRANT, type Reply } from './replies';

const ACCESS_MS = 14 * DAY_MS;

export interface TokenPair {
  access_token: string;
  refresh_token: string;
}

/** The app's access to one store: its tokens and scopes, and the user who installed it. */
export class Installation {
  scopes: string[] = [];
  user: 'active' | 'inactive' | 'deleted' = 'active';
  /** A refresh token was used twice. Only a reinstall helps. */
  revoked = false;
  private readonly expiries = new Map<string, number>();
  private readonly spent = new Set<string>();
  private refreshToken: string | null = null;

  constructor(
    private readonly storeId: string,
    private readonly readings: Readings,
  ) {}

  /** A new pair replaces the old. */
  grant(scopes: string[]): TokenPair & { expires: number; scope: string; token_type: string } {
    this.end();
    this.scopes = scopes;
    this.revoked = false;
    return { ...this.issue(), expires: expiryInSeconds(), scope: scopes.join(' '), token_type: 'bearer' };
  }

  end(): void {
    this.expiries.clear();
    this.refreshToken = null;
  }

  expireAccessTokens(): void {
    for (const token of this.expiries.keys()) this.expiries.set(token, 0);
  }

  /** Null if the token may make a call that needs `scope`. */
  refusal(token: string, scope: string | null): Reply | null {
    if (this.revoked) return INVALID_GRANT;
    if ((this.expiries.get(token) ?? 0) <= Date.now()) return failure(401, 'The access token is invalid');
    if (this.user === 'deleted') return failure(401, 'The User is not exists.');
    if (this.user === 'inactive') return failure(401, 'عفوا لا يمكنك تسجيل الدخول, حسابك غير مفعل');
    const enough = scope === null ? [] : [...new Set([scope, scope.replace(/\.read$/, '.read_write')])];
    if (scope === null || enough.some((item) => this.scopes.includes(item))) return null;
    return failure(401, `The access token should have access to one of those scopes: ${enough.join(', ')}`);
  }

  refresh(token: string): Reply {
    if (this.spent.has(token)) {
      this.revoked = true;
      this.end();
    }
    if (token !== this.refreshToken || !this.scopes.includes('offline_access')) return INVALID_GRANT;
    this.spent.add(token);
    if (this.readings.oldAccessToken === 'revoked') this.expiries.clear();
    const expiry =
      this.readings.tokenExpiry === 'expires'
        ? { expires: expiryInSeconds() }
        : { expires_in: ACCESS_MS / 1000 };
    return { status: 200, body: { ...this.issue(), ...expiry, token_type: 'bearer' } };
  }

  private issue(): TokenPair {
    const token = (kind: string): string => `sim-${kind}.${this.storeId}.${randomBytes(12).toString('hex')}`;
    const pair = { access_token: token('access'), refresh_token: token('refresh') };
    this.expiries.set(pair.access_token, Date.now() + ACCESS_MS);
    this.refreshToken = pair.refresh_token;
    return pair;
  }
}

const expiryInSeconds = (): number => Math.floor((Date.now() + ACCESS_MS) / 1000);

export const storeOfToken = (token: string): string => token.split('.')[1] ?? '';
