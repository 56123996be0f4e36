import { sealerProvider, type ServiceDefinition } from '@sanad/service';
import { Registry } from './registry';
import { StoreRow } from './store.entity';
import { CreateStores1798675200100 } from './stores-schema';
import { StoresController } from './stores.controller';

export function storesService(encryptionKey: string): ServiceDefinition {
  return {
    name: 'stores',
    entities: [StoreRow],
    migrations: [CreateStores1798675200100],
    retention: [], // One row for each store.
    controllers: [StoresController],
    providers: [sealerProvider(encryptionKey, 'tokens'), Registry],
  };
}
