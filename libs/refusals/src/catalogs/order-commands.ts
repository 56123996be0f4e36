export const ORDER_COMMANDS_REFUSALS = {};
