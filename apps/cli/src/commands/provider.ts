import { requireTestStore } from '@sanad/http';
import { ReferenceProvider, serveOverHttp, serveOverKafka } from '@sanad/payment-provider';
import { messageOf } from '@sanad/telemetry';
import { ApiClient, type StoreOptions } from '../api-client';
import { stopSignal } from '../host/stop-signal';
import { readSettings } from '../settings';

export interface ProviderOptions extends StoreOptions {
  id: string;
  kafka?: string;
}

export async function runProvider(options: ProviderOptions): Promise<void> {
  const api = await ApiClient.find(options);
  const provider = new ReferenceProvider(options.id);
  const store = await api.store(options.store);
  requireTestStore(store, 'provider');
  const storeId = store.id;
  console.log(`ready as the provider "${provider.id}", which moves no real money`);
  if (options.kafka) {
    const { schemaRegistryUrl: registryUrl = api.url, kafkaSecurity: security } = readSettings();
    await serveOverKafka(
      provider,
      { brokers: options.kafka.split(','), security, registryUrl, storeId },
      stopSignal(),
    );
  } else {
    const { url, key } = api;
    await serveOverHttp(provider, { url, key, storeId }, stopSignal(), (error) =>
      console.error(messageOf(error)),
    );
  }
}
