import { Module } from '@nestjs/common';
import { WindowsModule } from '../windows/windows.module';
import { Sweeper } from './sweeper';
import { Walk } from './walk';

@Module({ imports: [WindowsModule], providers: [Walk, Sweeper], exports: [Sweeper] })
export class SweepsModule {}
