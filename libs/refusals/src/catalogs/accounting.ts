export const ACCOUNTING_REFUSALS = {};
