import { Module } from '@nestjs/common';
import { Alerter } from './alerts/alerter';
import { AlertsController } from './alerts/alerts.controller';
import { Comparer } from './comparing/comparer';
import { DeadlinesController } from './comparing/deadlines.controller';
import { Horizon } from './comparing/horizon';
import { Bulk } from './discrepancies/bulk';
import { causesController } from './discrepancies/causes.controller';
import { discrepanciesController } from './discrepancies/discrepancies.controller';
import { Fixer } from './discrepancies/fixer';
import { REACHES } from './discrepancies/reach';
import { StoryController } from './discrepancies/story.controller';
import { EventsConsumer } from './events.consumer';
import { OwnFindings } from './owners/own-findings';
import { ServiceWatch } from './owners/service-watch';
import { ReconciliationMetrics } from './reconciliation-metrics';
import { Runner } from './runs/runner';
import { RunsController } from './runs/runs.controller';

@Module({
  controllers: [
    EventsConsumer,
    ...REACHES.flatMap((reach) => [discrepanciesController(reach), causesController(reach)]),
    StoryController,
    RunsController,
    DeadlinesController,
    AlertsController,
  ],
  providers: [
    Horizon,
    Comparer,
    OwnFindings,
    Fixer,
    Bulk,
    Runner,
    ServiceWatch,
    Alerter,
    ReconciliationMetrics,
  ],
})
export class ReconciliationModule {}
