import { Module } from '@nestjs/common';
import { AlertsModule } from './alerts/alerts.module';
import { DeadlinesModule } from './deadlines/deadlines.module';
import { MonitoringModule } from './monitoring/monitoring.module';
import { RunsModule } from './runs/runs.module';
import { TriageModule } from './triage/triage.module';

@Module({ imports: [TriageModule, RunsModule, DeadlinesModule, AlertsModule, MonitoringModule] })
export class ReconciliationModule {}
