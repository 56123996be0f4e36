import { Module } from '@nestjs/common';
import { ComparingModule } from '../comparing/comparing.module';
import { FindingsModule } from '../findings/findings.module';
import { Runner } from './runner';
import { RunsController } from './runs.controller';

@Module({ imports: [ComparingModule, FindingsModule], controllers: [RunsController], providers: [Runner] })
export class RunsModule {}
