import { Module } from '@nestjs/common';
import { ComparingModule } from '../comparing/comparing.module';
import { FindingsModule } from '../findings/findings.module';
import { BulkActions } from './bulk-actions';
import { causesController } from './causes.controller';
import { discrepanciesController } from './discrepancies.controller';
import { Fixer } from './fixer';
import { OrderDiscrepanciesController } from './order-discrepancies.controller';
import { ROUTE_SCOPES } from './route-scope';

@Module({
  imports: [ComparingModule, FindingsModule],
  controllers: [
    ...ROUTE_SCOPES.flatMap((scope) => [discrepanciesController(scope), causesController(scope)]),
    OrderDiscrepanciesController,
  ],
  providers: [Fixer, BulkActions],
})
export class TriageModule {}
