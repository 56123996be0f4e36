import { readMerchantId, readRefreshReply, type RefreshReply } from '@sanad/salla';
import { messageOf } from '@sanad/telemetry';
import type { StoresSettings } from '../stores-settings';
import { neverConnected } from './never-connected';

/** Giving up on a refresh costs the merchant a reinstall, so it gets longer than other calls. */
const TIMEOUT = 3;

const getUserInfo = (accessToken: string, { accountsUrl, timeoutMs }: StoresSettings): Promise<Response> =>
  fetch(`${accountsUrl}/oauth2/user/info`, {
    headers: { authorization: `Bearer ${accessToken}`, accept: 'application/json' },
    redirect: 'manual',
    signal: AbortSignal.timeout(timeoutMs),
  });

/** The store that a token is for, which the accounts service gives whatever the token's scopes. Null if it does not answer. */
export async function storeIdOfToken(accessToken: string, settings: StoresSettings): Promise<string | null> {
  try {
    return readMerchantId(await (await getUserInfo(accessToken, settings)).text());
  } catch {
    return null;
  }
}

/** By a read, which is safe to lose. */
export async function accountsAreUp(accessToken: string, settings: StoresSettings): Promise<boolean> {
  try {
    const { status, body } = await getUserInfo(accessToken, settings);
    await body?.cancel();
    return status < 500 && status !== 403 && status !== 429;
  } catch {
    return false;
  }
}

/** Sends it exactly once, and never throws. */
export async function sendRefresh(refreshToken: string, settings: StoresSettings): Promise<RefreshReply> {
  const { accountsUrl, clientId, clientSecret, timeoutMs } = settings;
  if (!clientId || !clientSecret)
    return { outcome: 'unspent', cause: 'SALLA_CLIENT_ID and SALLA_CLIENT_SECRET are not both set' };
  try {
    const reply = await fetch(`${accountsUrl}/oauth2/token`, {
      method: 'POST',
      // A kept connection may be closed just as it is reused, which would look like a lost reply.
      headers: { accept: 'application/json', connection: 'close' },
      body: new URLSearchParams({
        grant_type: 'refresh_token',
        refresh_token: refreshToken,
        client_id: clientId,
        client_secret: clientSecret,
      }),
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs * TIMEOUT),
    });
    return readRefreshReply(reply.status, await reply.text(), new Date());
  } catch (error) {
    return { outcome: neverConnected(error) ? 'unspent' : 'unknown', cause: messageOf(error) };
  }
}
