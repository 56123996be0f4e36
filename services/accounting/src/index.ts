export type { AccountingSettings } from './accounting-settings';
export * from './accounting.service';
export type { PeriodReview } from './closing/reviewer';
export type { VatReport } from './vat/vat.controller';
