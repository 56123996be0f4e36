import { Module } from '@nestjs/common';
import { FindingsModule } from '../findings/findings.module';
import { ReconciliationMetrics } from './metrics.store';
import { ServiceWatch } from './service-watch';

@Module({ imports: [FindingsModule], providers: [ServiceWatch, ReconciliationMetrics] })
export class MonitoringModule {}
