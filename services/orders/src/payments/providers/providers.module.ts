import { Module } from '@nestjs/common';
import { LifecycleModule } from '../../lifecycle/lifecycle.module';
import { Providers } from './providers';
import { ProvidersController } from './providers.controller';

@Module({
  imports: [LifecycleModule],
  controllers: [ProvidersController],
  providers: [Providers],
  exports: [Providers],
})
export class ProvidersModule {}
