import { Module } from '@nestjs/common';
import { BackfillMetrics } from './backfill-metrics';
import { Peers } from './peers';

@Module({ providers: [Peers, BackfillMetrics], exports: [Peers, BackfillMetrics] })
export class CommonModule {}
