export const INVENTORY_REFUSALS = {};
