import { Module } from '@nestjs/common';
import { SallaChannelModule } from '../channels/salla/salla-channel.module';
import { LifecycleModule } from '../lifecycle/lifecycle.module';
import { ErasuresController } from './erasures.controller';

@Module({
  imports: [LifecycleModule, SallaChannelModule],
  controllers: [ErasuresController],
})
export class CustomersModule {}
