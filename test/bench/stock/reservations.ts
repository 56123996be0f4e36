import { inventoryCommands } from '@sanad/contracts';
import { databaseUrl } from '@sanad/database';
import { STORE_LOCK } from '@sanad/inventory';
import { BATCH_RECORDS, type BusRecord, EmbeddedBus, KafkaBus, SchemaCatalog } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { eventually } from '@sanad/testing';
import autocannon from 'autocannon';
import { v7 as uuidv7 } from 'uuid';
import type { Arena } from '../contestants';
import { CONNECTIONS } from '../load';
import { median } from '../measure';
import { baselineRate } from './baseline';
import { type BusKind, HEADERS, Rig } from './rig';

const COUNTS = { baseline: 5_000, command: 30_000, http: 5_000 };
const WARM_UP_SHARE = 0.2;

const WORKLOADS = {
  hot: ['hot'],
  spread: Array.from({ length: 10_000 }, (_, n) => `item-${(n * 7_919) % 10_000}`),
};

const SETUPS: { name: string; bus: BusKind; alone: boolean }[] = [
  { name: 'inventory alone, Kafka', bus: 'kafka', alone: true },
  { name: '`sanad up`, Kafka', bus: 'kafka', alone: false },
  { name: '`sanad up`, embedded', bus: 'embedded', alone: false },
];

const linesOf = (items: string[], n: number) => [
  { item: items[n % items.length] ?? '', location: 'main', quantity: 1 },
];

function commandsFor(store_id: string, items: string[], count: number): BusRecord[] {
  const schemas = SchemaCatalog.builtIn();
  return Array.from({ length: count }, (_, n) => {
    const reservation = {
      id: uuidv7(),
      revision: null,
      lines: linesOf(items, n),
      ttl_seconds: 3_600,
      reason: null,
      alternatives: null,
    };
    const command = {
      event_id: uuidv7(),
      type: 'reservation.reserve',
      store_id,
      order_id: null,
      order: null,
      relocation: null,
      reservation,
    };
    const headers = { ce_id: command.event_id, ce_storeid: store_id };
    return {
      topic: inventoryCommands.name,
      key: reservation.id,
      value: schemas.encode(inventoryCommands, command),
      headers,
    };
  });
}

/** Until exactly this many are held, and the last answer has left the outbox for the bus. */
function answered({ inventory }: Rig, storeId: string, total: number): Promise<void> {
  return eventually(async () => {
    const { rows } = await inventory.query<{ held: string | null }>(
      `SELECT CASE WHEN NOT EXISTS (SELECT FROM outbox) THEN (SELECT sum(held) FROM balances WHERE store_id = $1) END AS held`,
      [storeId],
    );
    if (Number(rows[0]?.held) !== total) throw new Error(`${String(rows[0]?.held)} of ${total} are held`);
  }, 300_000);
}

/** So that one measurement does not pay for the last one's feed. */
function caughtUp({ url }: Rig): Promise<void> {
  return eventually(async () => {
    const status = await (await fetch(`${url}/v1/status`, { headers: HEADERS })).text();
    if (/"(lag|pending)":[1-9]/.test(status)) throw new Error('The feed is behind');
  }, 300_000);
}

async function commandRate(rig: Rig, storeId: string, items: string[]): Promise<number> {
  const logger = createLogger('error');
  const { brokers, databaseUrl: serverUrl } = rig.arena;
  const bus =
    rig.bus === 'kafka'
      ? new KafkaBus(brokers, logger)
      : await EmbeddedBus.open(databaseUrl(serverUrl, 'bus'), logger);
  let [sent, seconds] = [0, 0];
  for (const count of [COUNTS.command * WARM_UP_SHARE, COUNTS.command]) {
    const commands = commandsFor(storeId, items, count);
    await caughtUp(rig);
    // The store's lock holds them on the topic, so that their sender's work is not timed on the same two cores.
    await rig.inventory.query(`SELECT pg_advisory_lock(${STORE_LOCK})`, [storeId]);
    for (let at = 0; at < count; at += 4 * BATCH_RECORDS)
      await bus.send(commands.slice(at, at + 4 * BATCH_RECORDS));
    const start = performance.now();
    await rig.inventory.query(`SELECT pg_advisory_unlock(${STORE_LOCK})`, [storeId]);
    await answered(rig, storeId, (sent += count));
    seconds = (performance.now() - start) / 1000;
  }
  await bus.close();
  return COUNTS.command / seconds;
}

async function httpRate(rig: Rig, storeId: string, items: string[]): Promise<number> {
  let [sent, seconds] = [0, 0];
  const setupRequest = (request: autocannon.Request): autocannon.Request => ({
    ...request,
    body: JSON.stringify({ lines: linesOf(items, sent++), ttl_seconds: 3_600 }),
  });
  for (const amount of [COUNTS.http * WARM_UP_SHARE, COUNTS.http]) {
    await caughtUp(rig);
    const start = performance.now();
    const result = await autocannon({
      url: `${rig.url}/v1/stores/${storeId}/reservations`,
      connections: CONNECTIONS,
      amount,
      sampleInt: 20,
      requests: [{ method: 'POST', headers: HEADERS, setupRequest }],
    });
    seconds = (performance.now() - start) / 1000;
    if (result['2xx'] !== amount) throw new Error(`Only ${result['2xx']} of ${amount} were reserved`);
  }
  return COUNTS.http / seconds;
}

/** Each ratio is to the baseline that ran just before it, since a shared machine's speed drifts. */
export async function benchReservations(arena: Arena, rounds: number): Promise<void> {
  console.log(
    '| Setup | Items | Baseline /s | By command /s | Ratio | By HTTP /s | Ratio |\n|---|---|---|---|---|---|---|',
  );
  for (const { name, bus, alone } of SETUPS) {
    await Rig.run(arena, bus, async (rig) => {
      const storesOf = (workload: string): string[] =>
        Array.from({ length: rounds }, (_, round) => workload + String(round));
      for (const [workload, items] of Object.entries(WORKLOADS))
        for (const id of storesOf(workload)) await rig.addStore(id, items);
      if (alone) await rig.isolateInventory();

      for (const [workload, items] of Object.entries(WORKLOADS)) {
        const runs: Record<'baseline' | 'command' | 'http', number>[] = [];
        for (const id of storesOf(workload)) {
          await caughtUp(rig);
          const baseline = await baselineRate(arena.databaseUrl, items, COUNTS.baseline);
          runs.push({
            baseline,
            command: await commandRate(rig, id, items),
            http: await httpRate(rig, id, items),
          });
        }
        const rate = (of: keyof typeof COUNTS): string => median(runs.map((run) => run[of])).toFixed(0);
        const ratio = (of: keyof typeof COUNTS): string => {
          const all = runs.map((run) => run[of] / run.baseline);
          return `${median(all).toFixed(1)}× (${Math.min(...all).toFixed(1)}–${Math.max(...all).toFixed(1)})`;
        };
        const cells = [
          name,
          items.length,
          rate('baseline'),
          rate('command'),
          ratio('command'),
          rate('http'),
          ratio('http'),
        ];
        console.log(`| ${cells.join(' | ')} |`);
      }
    });
  }
}
