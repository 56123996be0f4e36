import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { Budgets } from './budget/budgets';
import { Attempts } from './calls/attempts';
import { CallsController } from './calls/calls.controller';
import { SallaCaller } from './calls/salla-caller';
import { CheckController } from './check/check.controller';
import { Grants } from './connection/grants';
import { Refresher } from './connection/refresher';
import { SignalsConsumer } from './connection/signals.consumer';
import { Upkeep } from './connection/upkeep';
import { Vault } from './connection/vault';
import { CurrentStore } from './current-store';
import { WaitingStoresController } from './restore/waiting-stores.controller';
import { StoresController } from './stores.controller';
import { VersionsController } from './versions.controller';

@Module({
  controllers: [
    StoresController,
    CheckController,
    CallsController,
    VersionsController,
    WaitingStoresController,
    RepublisherController,
    SignalsConsumer,
  ],
  providers: [
    Vault,
    Grants,
    Budgets,
    Refresher,
    SallaCaller,
    Attempts,
    Upkeep,
    { provide: CurrentState, useClass: CurrentStore },
    Republisher,
  ],
})
export class StoresModule {}
