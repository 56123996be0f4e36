export type { AccountingSettings } from './accounting-settings';
export * from './accounting.service';
export type { ClosingView } from './closing/closings.controller';
export type { PeriodReview } from './closing/reviewer';
export type { UnresolvedView } from './entries/unresolved.store';
export type { Account, AccountCodes } from './journal/accounts';
export type { UnresolvedKind } from './documents/unresolved';
export type { VatByRate, VatReturnRow } from './vat/vat-report';
export type { VatReport } from './vat/vat.controller';
