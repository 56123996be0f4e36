export const PAYMENTS_REFUSALS = {};
