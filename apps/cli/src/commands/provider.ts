import { requireTestStore } from '@sanad/http';
import { ReferenceProvider, serveOverHttp, serveOverKafka } from '@sanad/payment-provider';
import { messageOf } from '@sanad/telemetry/message-of';
import { connectToStore, type StoreOptions } from '../api/connect';
import { stopSignal } from '../host/stop-signal';
import { readSettings } from '../settings';

export interface ProviderOptions extends StoreOptions {
  id: string;
  kafka?: string;
}

export async function runProvider(options: ProviderOptions): Promise<void> {
  const { api, store } = await connectToStore(options);
  const { url, key } = api.connection;
  const provider = new ReferenceProvider(options.id);

  requireTestStore(store, 'provider');
  const storeId = store.id;
  console.log(`ready as the provider "${provider.id}", which moves no real money`);
  if (options.kafka) {
    const { schemaRegistryUrl: registryUrl = url, kafkaSecurity: security } = readSettings();
    await serveOverKafka(
      provider,
      { brokers: options.kafka.split(','), security, registryUrl, storeId },
      stopSignal(),
    );
  } else {
    await serveOverHttp(provider, { url, key, storeId }, stopSignal(), (error) =>
      console.error(messageOf(error)),
    );
  }
}
