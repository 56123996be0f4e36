import type { Location, Store } from '@sanad/contracts';
import type { Preview } from '@sanad/stores';
import { type ApiOptions, storeClient, type StoreOptions } from '../api-client';
import { printable, printJson } from '../print';

interface SetOptions extends ApiOptions {
  stockOwner?: string;
  on?: string[];
  off?: string[];
  pauseWrites?: boolean;
  resumeWrites?: boolean;
  resumeRefresh?: boolean;
  tokenUnspent?: boolean;
  testStore?: boolean;
  preview?: boolean;
}

function describe({ id, stock_owner, automation, writes_paused, refresh_paused, test_store }: Store): string {
  const on = Object.entries(automation ?? {}).flatMap(([name, isOn]) => (isOn ? name : []));
  const pause =
    (writes_paused ? ' Writes to Salla are paused.' : '') +
    (refresh_paused ? ' Token refresh is paused.' : '');
  return `Store ${id}: stock_owner is ${stock_owner}. Switched on: ${on.join(', ') || 'nothing'}.${pause}${test_store ? ' It is a test store.' : ''}`;
}

export async function setStore(id: string | undefined, options: SetOptions): Promise<void> {
  const { stockOwner, on = [], off = [], pauseWrites, resumeWrites, preview } = options;
  const both = on.find((name) => off.includes(name));
  if (both) throw new Error(`${both} cannot be both on and off`);
  const { api, path, store } = await storeClient({ ...options, store: id });
  const reply = await api.call<Store | Preview>('PATCH', `${path}?preview=${String(preview ?? false)}`, {
    version: store.version,
    stock_owner: stockOwner,
    automation: Object.fromEntries([...on, ...off].map((name) => [name, on.includes(name)])),
    writes_paused: resumeWrites ? false : pauseWrites,
    refresh_paused: options.resumeRefresh ? false : undefined,
    test_store: options.testStore,
    token_unspent: options.tokenUnspent,
  });
  if (options.json) printJson(reply);
  else if ('effects' in reply)
    console.log([...reply.effects, 'Nothing was changed'].map((line) => `${line}.`).join('\n'));
  else console.log(describe(reply));
  if (store.restored && resumeWrites && !preview)
    console.error(
      'Resuming does not cover erasures, keys or webhooks. "sanad recovery" shows what still waits.',
    );
}

export async function addLocation(id: string, name: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const location = await api.call<Location>('POST', `${path}/locations`, { id, name });
  console.log(options.json ? JSON.stringify(location) : printable(`Added the location ${id} (${name}).`));
}
