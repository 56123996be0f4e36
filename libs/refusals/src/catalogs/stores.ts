export const STORES_REFUSALS = {};
