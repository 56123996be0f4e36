import type { AddStore, StoreView } from '@sanad/contracts/api';
import { type ApiOptions, connectToStore, type StoreOptions } from '../api/connect';
import { printJson, printResult } from '../print';

interface SetOptions extends ApiOptions {
  stockOwner?: AddStore['stock_owner'];
  on?: string[];
  off?: string[];
  pauseWrites?: boolean;
  resumeWrites?: boolean;
  resumeRefresh?: boolean;
  tokenUnspent?: boolean;
  testStore?: boolean;
  preview?: boolean;
}

function describe({
  id,
  stock_owner,
  automation,
  writes_paused,
  refresh_paused,
  test_store,
}: StoreView): string {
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
  const { api, store } = await connectToStore({ ...options, store: id });
  const reply = await api.call('PATCH /', {
    query: { preview: preview ?? false },
    body: {
      version: store.version,
      stock_owner: stockOwner,
      automation: Object.fromEntries([...on, ...off].map((name) => [name, on.includes(name)])),
      writes_paused: resumeWrites ? false : pauseWrites,
      refresh_paused: options.resumeRefresh ? false : undefined,
      test_store: options.testStore,
      token_unspent: options.tokenUnspent,
    },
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
  const { api } = await connectToStore(options);
  const location = await api.call('POST /locations', { body: { id, name } });
  printResult(location, options, `Added the location ${id} (${name}).`);
}
