import { Module } from '@nestjs/common';
import { CurrentState, Republisher, RepublisherController } from '@sanad/service';
import { ConnectionModule } from '../connection/connection.module';
import { CurrentStore } from '../store/current-store';
import { UpkeepModule } from '../upkeep/upkeep.module';
import { StoresController } from './stores.controller';
import { VersionsController } from './versions.controller';
import { WaitingStoresController } from './waiting-stores.controller';

@Module({
  imports: [ConnectionModule, UpkeepModule],
  controllers: [StoresController, VersionsController, WaitingStoresController, RepublisherController],
  providers: [{ provide: CurrentState, useClass: CurrentStore }, Republisher],
})
export class ApiModule {}
