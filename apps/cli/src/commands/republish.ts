import type { Republication } from '@sanad/gateway';
import { setTimeout } from 'node:timers/promises';
import { storeClient, type StoreOptions } from '../api-client';

export async function republish(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  let run = await api.call<Republication>('POST', `${path}/republication`);
  while (run.state === 'running')
    run = await setTimeout(500).then(() => api.call('GET', `${path}/republication`));
  console.log(
    options.json ? JSON.stringify(run) : `Published ${run.published} events, from ${run.requested_at} on.`,
  );
}
