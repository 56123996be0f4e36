import type { AddStore, StoreView } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import { type ApiOptions, connect } from '../api/connect';
import { hasStatus } from '../api/route-client';
import { printJson, printResult, printTable } from '../print';

const CHECK_TIMEOUT_MS = 30_000;

interface AddOptions extends ApiOptions {
  name?: string;
  timezone?: string;
  stockOwner?: AddStore['stock_owner'];
  accessToken?: string;
  refreshToken?: string;
  soleHolder?: boolean;
  testStore?: boolean;
}

const NEXT_STEPS = new Map([
  ['no_token', 'has no token, so Sanad receives its webhooks and cannot read it.'],
  ['checking', 'has a token that Salla has not confirmed yet. "sanad stores list" will show the outcome.'],
  ['trial', 'is on trial until its access token expires. Next: "sanad stores check", then "sanad backfill".'],
  ['connected', 'is connected. Next: "sanad stores check", then "sanad backfill".'],
]);

/** Exits non-zero unless Salla accepts the tokens, if any were given. */
export async function addStore(id: string, options: AddOptions): Promise<void> {
  const { name, timezone, stockOwner: stock_owner, soleHolder, testStore: test_store } = options;
  const tokens = {
    access_token: options.accessToken || undefined,
    refresh_token: options.refreshToken || undefined,
    sole_holder: soleHolder,
  };
  if (tokens.refresh_token && !soleHolder) {
    throw new Error(
      'A refresh token works once, and a second use forces the merchant to reinstall. Pass --sole-holder if no other program has it, or give the access token alone for a trial',
    );
  }
  const gateway = await connect(options);
  const api = gateway.forStore(id);
  let store = await gateway
    .call('POST /v1/stores', { body: { id, name: name ?? id, timezone, stock_owner, test_store, ...tokens } })
    .catch(async (error: unknown) => {
      if (!(hasStatus(error, 409) && (tokens.access_token ?? tokens.refresh_token))) throw error;
      await api.call('PUT /tokens', { body: tokens });
      return (await api.call('PATCH /', { body: { name, timezone, stock_owner, test_store } })) as StoreView;
    });
  for (
    const giveUpAt = Date.now() + CHECK_TIMEOUT_MS;
    store.connection?.state === 'checking' && Date.now() < giveUpAt;
  ) {
    await setTimeout(200);
    store = await api.call('GET /');
  }
  const { state = 'no_token', reason } = store.connection ?? {};
  const outcome = NEXT_STEPS.get(state) ?? `cannot be read. ${String(reason)}.`;
  printResult(store, options, `Store ${id}${store.name === id ? '' : ` (${store.name})`} ${outcome}`);
  if (state === 'checking' || !NEXT_STEPS.has(state)) process.exitCode = 1;
}

export async function listStores(options: ApiOptions): Promise<void> {
  const stores = await (await connect(options)).all('GET /v1/stores');
  if (options.json) printJson(stores);
  else if (stores.length === 0) console.log('No stores.');
  else
    printTable(
      ['ID', 'STATE', 'BRANCHES', 'NAME', ''],
      stores.map(({ id, name, connection, locations }) => [
        id,
        connection?.state ?? null,
        locations?.filter(({ active }) => active).length ?? null,
        name,
        connection?.reason ?? '',
      ]),
    );
}
