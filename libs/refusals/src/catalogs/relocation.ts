export const RELOCATION_REFUSALS = {};
