import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module';
import { CheckController } from './check.controller';

@Module({ imports: [CallsModule], controllers: [CheckController] })
export class CheckModule {}
