import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { InventoryModule } from './modules';

const FOLDER = join(__dirname, '../../../../test/medusa');

interface Place {
  inventory_item_id: string;
  location_id: string;
}

/** The little of Medusa's types that is used, since it is installed only when the benchmark runs. */
interface Inventory {
  createInventoryItems(item: { sku: string }): Promise<{ id: string }>;
  createInventoryLevels(level: Place & { stocked_quantity: number }): Promise<unknown>;
  createReservationItems(items: (Place & { quantity: number })[]): Promise<unknown>;
  retrieveReservedQuantity(item: string, locations: string[]): Promise<unknown>;
}

interface ModulesSdk {
  MedusaModule: {
    migrateUp(options: object): Promise<void>;
    bootstrap(options: object): Promise<{ inventory: Inventory }>;
  };
}

interface Utils {
  ModulesSdkUtils: { createPgConnection(options: object): { destroy(): Promise<void> } };
}

/** Medusa's inventory module, with one hot item, in the database at `url`. */
export async function startMedusa(url: string): Promise<InventoryModule> {
  const flags = ['--ignore-scripts', '--engine-strict=false', '--no-package-lock', '--loglevel=error'];
  execFileSync('npm', ['install', ...flags], { cwd: FOLDER });
  const load = createRequire(join(FOLDER, 'package.json'));
  const { MedusaModule } = load('@medusajs/framework/modules-sdk') as ModulesSdk;
  const { ModulesSdkUtils } = load('@medusajs/framework/utils') as Utils;
  const connect = () => ({
    database: { connection: ModulesSdkUtils.createPgConnection({ clientUrl: url }) },
  });
  const [path, options] = [load.resolve('@medusajs/inventory'), connect()];
  // It closes the connection that it is given.
  await MedusaModule.migrateUp({ moduleKey: 'inventory', modulePath: path, options: connect() });
  const { inventory } = await MedusaModule.bootstrap({
    moduleKey: 'inventory',
    defaultPath: path,
    declaration: { scope: 'internal', options },
  });
  const { id } = await inventory.createInventoryItems({ sku: 'hot' });
  const place = { inventory_item_id: id, location_id: 'main' };
  await inventory.createInventoryLevels({ ...place, stocked_quantity: 1_000_000 });

  // The module reads a level and writes it back, so Medusa's own workflow step holds a lock on the item around it.
  let lock: Promise<unknown> = Promise.resolve();
  return {
    reserve: () => (lock = lock.then(() => inventory.createReservationItems([{ ...place, quantity: 1 }]))),
    reserved: async () => Number(await inventory.retrieveReservedQuantity(id, ['main'])),
    stop: () => options.database.connection.destroy(),
  };
}
