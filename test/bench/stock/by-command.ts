import { inventoryCommands } from '@sanad/contracts';
import { databaseUrl } from '@sanad/database';
import { STORE_LOCK } from '@sanad/inventory';
import { BATCH_RECORDS, type BusRecord, EmbeddedBus, KafkaBus, SchemaCatalog } from '@sanad/messaging';
import { createLogger } from '@sanad/telemetry';
import { eventually } from '@sanad/testing';
import { v7 as uuidv7 } from 'uuid';
import { caughtUp } from '../measure';
import type { Rig } from './rig';

const [WARM_UP, COUNT] = [6_000, 30_000];

export const linesOf = (items: string[], n: number) => [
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

export async function commandRate(rig: Rig, storeId: string, items: string[]): Promise<number> {
  const logger = createLogger('error');
  const { brokers, databaseUrl: serverUrl } = rig.arena;
  const bus =
    rig.bus === 'kafka'
      ? new KafkaBus(brokers, logger)
      : await EmbeddedBus.open(databaseUrl(serverUrl, 'bus'), logger);
  let [sent, seconds] = [0, 0];
  for (const count of [WARM_UP, COUNT]) {
    const commands = commandsFor(storeId, items, count);
    await caughtUp(rig.url);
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
  return COUNT / seconds;
}
