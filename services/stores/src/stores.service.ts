import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import { SealedGrants } from '@sanad/salla';
import { sealerProvider, type ServiceDefinition } from '@sanad/service';
import { Budgets } from './budget/budgets';
import { CallsController } from './calls/calls.controller';
import { SallaCaller } from './calls/salla-caller';
import { CheckController } from './check/check.controller';
import { AddConnections1798761600100 } from './connection/connection-schema';
import { Grants } from './connection/grants';
import { Refresher } from './connection/refresher';
import { SignalsConsumer } from './connection/signals.consumer';
import { Upkeep } from './connection/upkeep';
import { Vault } from './connection/vault';
import { StoreRow } from './store.entity';
import { CreateStores1798675200100 } from './stores-schema';
import { STORES_SETTINGS, type StoresSettings } from './stores-settings';
import { StoresController } from './stores.controller';

export function storesService(settings: StoresSettings, encryptionKey: string): ServiceDefinition {
  return {
    name: 'stores',
    entities: [StoreRow],
    migrations: [CreateStores1798675200100, CreateLeases1798761600000, AddConnections1798761600100],
    // A store has one row, one budget, and a token's digest a week, which is kept because a replay may come at any time.
    retention: [],
    controllers: [StoresController, CheckController, CallsController, SignalsConsumer],
    providers: [
      { provide: STORES_SETTINGS, useValue: settings },
      { provide: SealedGrants, useValue: new SealedGrants(encryptionKey) },
      leasesProvider(settings.leaseMs),
      sealerProvider(encryptionKey, 'tokens'),
      Vault,
      Grants,
      Budgets,
      Refresher,
      SallaCaller,
      Upkeep,
    ],
  };
}
