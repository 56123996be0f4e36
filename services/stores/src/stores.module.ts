import { Module } from '@nestjs/common';
import { ApiModule } from './api/api.module';
import { CheckModule } from './check/check.module';

@Module({ imports: [ApiModule, CheckModule] })
export class StoresModule {}
