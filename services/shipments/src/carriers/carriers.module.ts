import { Module } from '@nestjs/common';
import { CustodyModule } from '../custody/custody.module';
import { CarrierCalls } from './carrier-calls';
import { CarriersController } from './carriers.controller';

@Module({
  imports: [CustodyModule],
  controllers: [CarriersController],
  providers: [CarrierCalls],
  exports: [CarrierCalls],
})
export class CarriersModule {}
