import { Module } from '@nestjs/common';
import { CommandsModule } from './commands/commands.module';
import { CountsModule } from './counts/counts.module';
import { ExtractsModule } from './extracts/extracts.module';
import { ItemsModule } from './items/items.module';
import { LevelsModule } from './levels/levels.module';
import { MaintenanceModule } from './maintenance/maintenance.module';
import { MovementsModule } from './movements/movements.module';
import { OrderStockModule } from './orders/order-stock.module';
import { PolicyModule } from './policy/policy.module';
import { PushesModule } from './pushes/pushes.module';
import { ReconcileModule } from './reconcile/reconcile.module';
import { RelocationsModule } from './relocations/relocations.module';
import { ReservationsModule } from './reservations/reservations.module';
import { SallaModule } from './salla/salla.module';

@Module({
  imports: [
    ItemsModule,
    PolicyModule,
    LevelsModule,
    ReservationsModule,
    OrderStockModule,
    MovementsModule,
    CountsModule,
    RelocationsModule,
    SallaModule,
    PushesModule,
    ReconcileModule,
    ExtractsModule,
    CommandsModule,
    MaintenanceModule,
  ],
})
export class InventoryModule {}
