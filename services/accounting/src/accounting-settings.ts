export const ACCOUNTING_SETTINGS = Symbol('accounting settings');

export interface AccountingSettings {
  /** How often Salla's invoices are read. A document counts as missing only after two such reads. */
  paymentSweepMs: number;
}
