import { Module } from '@nestjs/common';
import { WindowsModule } from '../windows/windows.module';
import { FinalChecks } from './final-checks';
import { Runner } from './runner';

@Module({ imports: [WindowsModule], providers: [FinalChecks, Runner], exports: [Runner] })
export class RunsModule {}
