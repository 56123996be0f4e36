import type { LineUnits } from '@sanad/contracts';
import { requireTestStore } from '@sanad/http';
import { messageOf } from '@sanad/telemetry/message-of';
import { ReferenceWarehouse, serveOverHttp, serveOverKafka } from '@sanad/warehouse';
import { connectToStore, type StoreOptions } from '../api/connect';
import { stopSignal } from '../host/stop-signal';
import { readSettings } from '../settings';

export interface WarehouseOptions extends StoreOptions {
  location: string;
  ownLabels?: boolean;
  missing?: LineUnits[];
  stepSeconds: number;
  kafka?: string;
}

export async function runWarehouse(options: WarehouseOptions): Promise<void> {
  const { location, ownLabels, missing = [], stepSeconds, kafka } = options;
  const { api, store } = await connectToStore(options);
  const { url, key } = api.connection;
  requireTestStore(store, 'warehouse');
  const { id: storeId, locations } = store;
  const known = locations?.map(({ id }) => id) ?? [];
  if (!known.includes(location))
    throw new Error(`Store ${storeId} has no location ${location}. It has ${known.join(', ') || 'none'}`);
  const warehouse = new ReferenceWarehouse(location, { ownLabels, stepMs: stepSeconds * 1000 });
  for (const { id, quantity } of missing) warehouse.missing.set(id, quantity);
  const [until, onError] = [stopSignal(), (error: unknown) => console.error(messageOf(error))];
  console.log(`ready as the warehouse at ${location}, which ships no real goods`);
  if (kafka) {
    const { schemaRegistryUrl: registryUrl = url, kafkaSecurity: security } = readSettings();
    await serveOverKafka(
      warehouse,
      { brokers: kafka.split(','), security, registryUrl, storeId },
      until,
      onError,
    );
  } else await serveOverHttp(warehouse, { url, key, storeId }, until, onError);
}
