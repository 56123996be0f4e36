import { Module } from '@nestjs/common';
import { CommonModule } from '../common/common.module';
import { Locator } from './locator';
import { Prober } from './prober';

@Module({ imports: [CommonModule], providers: [Locator, Prober], exports: [Locator, Prober] })
export class BranchesModule {}
