export const FULFILLMENT_REFUSALS = {};
