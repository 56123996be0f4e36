export const CHANNELS_REFUSALS = {};
