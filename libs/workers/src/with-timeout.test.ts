import { setImmediate, setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { withTimeout } from './with-timeout';

it('times out even if garbage is collected meanwhile', async () => {
  setFlagsFromString('--expose-gc');
  const signal = withTimeout(new AbortController().signal, 200);
  await setImmediate();
  runInNewContext('gc()');
  await setTimeout(250);
  expect(signal.aborted).toBe(true);
});

it('aborts early with the signal that it was given', () => {
  const stopping = new AbortController();
  const signal = withTimeout(stopping.signal, 60_000);
  expect(signal.aborted).toBe(false);
  stopping.abort();
  expect(signal.aborted).toBe(true);
});
