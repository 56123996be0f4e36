import { Services } from '@sanad/http';
import { CreateLeases1798761600000, leasesProvider } from '@sanad/leases';
import type { ServiceDefinition } from '@sanad/service';
import { DataSource } from 'typeorm';
import { Alerter } from './alerts/alerter';
import { AlertsController } from './alerts/alerts.controller';
import { Channels } from './alerts/channels';
import { Comparer } from './comparing/comparer';
import { ExpandDeadlinesVersion1799798400400 } from './comparing/deadlines-schema';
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
import { CreateReconciliation1799280000100, RECONCILIATION_RETENTION } from './reconciliation-schema';
import { RECONCILIATION_SETTINGS, type ReconciliationSettings } from './reconciliation-settings';
import { Runner } from './runs/runner';
import { RunsController } from './runs/runs.controller';
import { STORED_TIMES } from './stored-times';

/** `services` must reach every one of `settings.owners`. */
export function reconciliationService(
  settings: ReconciliationSettings,
  services: Services,
): ServiceDefinition {
  return {
    name: 'reconciliation',
    entities: [],
    migrations: [
      CreateLeases1798761600000,
      CreateReconciliation1799280000100,
      ExpandDeadlinesVersion1799798400400,
    ],
    retention: RECONCILIATION_RETENTION,
    otherStoreRows: [
      'stores WHERE id = $1',
      'previews WHERE discrepancy_id IN (SELECT id FROM discrepancies WHERE store_id = $1)',
    ],
    storedTimes: STORED_TIMES,
    controllers: [
      EventsConsumer,
      ...REACHES.flatMap((reach) => [discrepanciesController(reach), causesController(reach)]),
      StoryController,
      RunsController,
      DeadlinesController,
      AlertsController,
    ],
    providers: [
      { provide: RECONCILIATION_SETTINGS, useValue: settings },
      { provide: Services, useValue: services },
      {
        provide: Channels,
        inject: [DataSource],
        useFactory: (database: DataSource) => Channels.open(settings.alerts, database),
      },
      leasesProvider(settings.leaseMs),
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
  };
}
