import { OPERATOR } from '@sanad/access';
import { databaseUrl } from '@sanad/database';
import { inventoryService, ReservationsController } from '@sanad/inventory';
import { EmbeddedBus, firstCause, SchemaCatalog } from '@sanad/messaging';
import { openServiceDatabase, startService } from '@sanad/service';
import { ServiceClient } from '@sanad/service-clients';
import { createLogger } from '@sanad/telemetry';
import { Pool } from 'pg';
import type { Arena } from '../contestants';
import { CONNECTIONS } from '../load';
import { median, timed } from '../measure';
import { atLeastTimes, printHeader, printRow, type Score } from '../score';
import { Rig } from '../stock/rig';
import { SECRET } from '../workload';
import { startMedusa } from './medusa';

const STORE = 'sale';
const ROUND_MS = 5_000;

/** An inventory as a library: a call in this process, and PostgreSQL behind it. */
export interface InventoryModule {
  /** One unit of the hot item. Resolves once it is committed. */
  reserve(): Promise<unknown>;
  reserved(): Promise<number>;
  stop(): Promise<void>;
}

async function startInventory(serverUrl: string): Promise<InventoryModule> {
  const logger = createLogger('error');
  const settings = { stockSweepMs: 900_000, pushDeadlineMs: 1_800_000, leaseMs: 10_000 };
  const definition = inventoryService(settings, new ServiceClient(new Map(), SECRET));
  const database = await openServiceDatabase(serverUrl, definition);
  const bus = await EmbeddedBus.open(databaseUrl(serverUrl, 'bus'), logger);
  const service = await startService(definition, {
    ...{ database, bus, logger, outbox: 'relay', schemas: SchemaCatalog.builtIn() },
    ...{ internalKey: SECRET, address: { host: '127.0.0.1', port: 0 }, serveMetrics: () => undefined },
  });
  const controller = service.app.get(ReservationsController);
  const basket = { lines: [{ item: 'hot', location: 'main', quantity: 1 }] };
  const request = { claim: null, mayBeRepeat: true, caller: OPERATOR, markReplayed: () => undefined };
  return {
    reserve: () => controller.reserve({ store: STORE }, basket, { ...request, cause: firstCause() }),
    reserved: async () =>
      (await database.query<[{ held: number }]>('SELECT held::int FROM balances'))[0].held,
    async stop() {
      await service.stop();
      await Promise.all([bus.close(), database.destroy()]);
    },
  };
}

async function rateOf(inventory: InventoryModule): Promise<number> {
  const [before, end] = [await inventory.reserved(), performance.now() + ROUND_MS];
  let count = 0;
  const keepReserving = async (): Promise<void> => {
    for (; performance.now() < end; count++) await inventory.reserve();
  };
  const millis = await timed(() => Promise.all(Array.from({ length: CONNECTIONS }, keepReserving)));
  const reserved = (await inventory.reserved()) - before;
  if (reserved !== count) throw new Error(`${count} were answered, and ${reserved} are reserved`);
  return (1000 * count) / millis;
}

export function benchModules(arena: Arena, rounds: number): Promise<Score[]> {
  return Rig.run(arena, 'embedded', async (rig) => {
    await rig.addStore(STORE, ['hot']);
    await rig.process.stop();
    const server = new Pool({ connectionString: arena.databaseUrl });
    await server.query('CREATE DATABASE sanad_medusa').finally(() => server.end());
    const medusa = await startMedusa(databaseUrl(arena.databaseUrl, 'medusa'));
    const sanad = await startInventory(arena.databaseUrl);
    try {
      printHeader('Round', "Medusa's module /s", "Sanad's /s", 'Ratio');
      const ratios = [];
      for (const inventory of [medusa, sanad]) await rateOf(inventory);
      for (let round = 1; round <= rounds; round++) {
        const [theirs, ours] = [await rateOf(medusa), await rateOf(sanad)];
        ratios.push(ours / theirs);
        printRow(round, theirs.toFixed(0), ours.toFixed(0), (ours / theirs).toFixed(1));
      }
      return [atLeastTimes("Reservations ÷ Medusa's", 10, median(ratios))];
    } finally {
      await Promise.all([medusa.stop(), sanad.stop()]);
    }
  });
}
