import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Gauges } from '@sanad/telemetry';
import { DataSource } from 'typeorm';
import { unresolvedInOpenMonths } from './entries/unresolved.store';

@Injectable()
export class AccountingMetrics implements OnModuleDestroy {
  private readonly gauges: Gauges;

  constructor(database: DataSource) {
    this.gauges = new Gauges(
      { sanad_books_unresolved: 'Orders with something unresolved in an open month, by kind' },
      () => unresolvedInOpenMonths(database.manager),
    );
  }

  onModuleDestroy(): void {
    this.gauges.stop();
  }
}
