import { type Caller, hasPermission } from '@sanad/access';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import { COMMAND_NAMES, commandRefusal, COMMANDS } from './command-rules';
import { simpleFieldsOf } from './simple-fields';

export function showCommands(current: CurrentOrder, caller: Caller) {
  const commands = COMMAND_NAMES.map((command) => {
    const { permission, route, label, description, handler } = COMMANDS[command];
    const refusal = commandRefusal(current, command);
    const why_not =
      refusal?.detail ??
      (hasPermission(caller, permission) ? null : `This key lacks the permission ${permission}`);
    return {
      command,
      allowed: why_not === null,
      why_not,
      refusal: refusal ? { reason: refusal.reason, params: refusal.params } : null,
      overridable: refusal?.code === 'needs_override',
      permission,
      route,
      label,
      description,
      fields: handler ? simpleFieldsOf(handler) : null,
    };
  });
  return { order_id: current.context.order.id, version: current.version, commands };
}

export type CommandsView = ReturnType<typeof showCommands>;
