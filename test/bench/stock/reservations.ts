import autocannon from 'autocannon';
import type { Arena } from '../contestants';
import { CONNECTIONS } from '../load';
import { caughtUp } from '../measure';
import { againstBaseline } from './against-baseline';
import { commandRate, linesOf } from './by-command';
import { HEADERS, type Rig } from './rig';

const [WARM_UP, COUNT] = [1_000, 5_000];

export const SPREAD = Array.from({ length: 10_000 }, (_, n) => `item-${(n * 7_919) % 10_000}`);

/** Gives the reservations a second. */
export async function reserveByHttp(
  rig: Rig,
  storeId: string,
  items: string[],
  amount: number,
): Promise<number> {
  let sent = 0;
  const setupRequest = (request: autocannon.Request): autocannon.Request => ({
    ...request,
    body: JSON.stringify({ lines: linesOf(items, sent++), ttl_seconds: 3_600 }),
  });
  await caughtUp(rig.url);
  const start = performance.now();
  const result = await autocannon({
    url: `${rig.url}/v1/stores/${storeId}/reservations`,
    connections: CONNECTIONS,
    amount,
    sampleInt: 20,
    requests: [{ method: 'POST', headers: HEADERS, setupRequest }],
  });
  if (result['2xx'] !== amount) throw new Error(`Only ${result['2xx']} of ${amount} were reserved`);
  return amount / ((performance.now() - start) / 1000);
}

async function httpRate(rig: Rig, storeId: string, items: string[]): Promise<number> {
  await reserveByHttp(rig, storeId, items, WARM_UP);
  return reserveByHttp(rig, storeId, items, COUNT);
}

/** A hot item by command is part of the flash sale. */
export async function benchReservations(arena: Arena, rounds: number): Promise<void> {
  await againstBaseline(arena, rounds, [
    { name: 'One hot item, by HTTP', items: ['hot'], rateOf: httpRate },
    { name: '10,000 items, by HTTP', items: SPREAD, rateOf: httpRate },
    { name: '10,000 items, by command', items: SPREAD, rateOf: commandRate },
  ]);
}
