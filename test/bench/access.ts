// `npm run bench:access`. docs/performance.md has the method.
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host';
import type { Caller } from '@sanad/access';
import { type IssuedKey, Keyring, openGatewayDatabase } from '@sanad/gateway';
import { AccessGuard, RequirePermission } from '@sanad/http';
import { byInternalKey, onBehalfOf } from '@sanad/service-clients';
import { parseArgs } from 'node:util';
import { withArena } from './contestants';
import { median, timed } from './measure';
import { HEADERS, Rig } from './stock/rig';
import { SECRET } from './workload';

const STORE = '1';
const ROUNDS = 5;

@RequirePermission('read')
class Route {}

/** All that access adds to a request: the gateway's guard, the header, and the service's guard. */
function wholeCheck(keyring: Keyring, secret: string): () => Promise<Caller> {
  const atGateway = new AccessGuard((key = '') => keyring.identify(key));
  const atService = new AccessGuard(byInternalKey(SECRET));
  const handler = (): void => undefined;
  const pass = async (guard: AccessGuard, key: string, headers: object): Promise<Caller> => {
    const request = {
      method: 'GET',
      params: { store: STORE },
      headers: { ...headers, authorization: `Bearer ${key}` },
    };
    await guard.canActivate(new ExecutionContextHost([request], Route, handler));
    return (request as unknown as { caller: Caller }).caller;
  };
  return async () => pass(atService, SECRET, onBehalfOf(await pass(atGateway, secret, {})));
}

async function measure(rig: Rig, reads: number): Promise<void> {
  await rig.addStore(STORE, ['dates']);
  const path = `${rig.url}/v1/stores/${STORE}`;
  const body = JSON.stringify({ name: 'Bench', role: 'admin' });
  const issued = await fetch(`${path}/keys`, { method: 'POST', headers: HEADERS, body });
  const secret = String(((await issued.json()) as IssuedKey).secret);
  const read = (key: string) => async (): Promise<void> => {
    const reply = await fetch(path, { headers: { authorization: `Bearer ${key}` } });
    const text = await reply.text();
    if (!reply.ok) throw new Error(text);
  };
  const database = await openGatewayDatabase(rig.arena.databaseUrl);
  const steps = [read(SECRET), read(secret), wholeCheck(new Keyring(database, SECRET), secret)];

  /** Mean milliseconds, so that the look-ups count. The steps take turns, so that drift falls on each alike. */
  const round = async (): Promise<number[]> => {
    const turns = steps.map((step) => ({ step, total: 0 }));
    for (let done = 0; done < reads; done++)
      for (const turn of done % 2 ? turns : turns.toReversed()) turn.total += await timed(turn.step);
    return turns.map(({ total }) => total / reads);
  };
  const rounds: number[][] = [];
  try {
    await round();
    while (rounds.length < ROUNDS) rounds.push(await round());
  } finally {
    await database.destroy();
  }

  console.log("| Step | Mean | × a read with the operator's key |\n|---|--:|--:|");
  const names = ["A read with the operator's key", "A read with a store's key", 'The whole check, by itself'];
  for (const [at, name] of names.entries()) {
    const ratios = rounds.map((means) => (means[at] ?? NaN) / (means[0] ?? NaN));
    const range = `${Math.min(...ratios).toFixed(3)}–${Math.max(...ratios).toFixed(3)}`;
    const mean = median(rounds.map((means) => means[at] ?? NaN));
    console.log(`| ${name} | ${mean.toFixed(3)} ms | ${median(ratios).toFixed(3)} (${range}) |`);
  }
}

const { values } = parseArgs({ options: { reads: { type: 'string', default: '3000' } } });
void withArena((arena) => Rig.run(arena, 'embedded', (rig) => measure(rig, Number(values.reads))));
