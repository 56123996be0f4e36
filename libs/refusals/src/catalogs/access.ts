export const ACCESS_REFUSALS = {};
