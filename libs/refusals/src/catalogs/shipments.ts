export const SHIPMENTS_REFUSALS = {};
