import { setTimeout } from 'node:timers/promises';
import { connectToStore, type StoreOptions } from '../api/connect';
import { printResult } from '../print';

export async function republish(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  let run = await api.call('POST /republication');
  while (run.state === 'running') run = await setTimeout(500).then(() => api.call('GET /republication'));
  printResult(run, options, `Published ${run.published} events, starting at ${run.requested_at}.`);
}
