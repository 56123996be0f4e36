import { type Caller, hasPermission } from '@sanad/access';
import type { CurrentOrder } from '../fulfillment/handling/order-context';
import { COMMAND_NAMES, COMMANDS, refusalOf } from './command-rules';

export function showCommands({ context, version, policy }: CurrentOrder, caller: Caller) {
  const commands = COMMAND_NAMES.map((command) => {
    const [{ permission }, refusal] = [COMMANDS[command], refusalOf(command, context, policy)];
    const why_not =
      refusal?.why ??
      (hasPermission(caller, permission) ? null : `This key lacks the permission ${permission}`);
    return {
      command,
      allowed: why_not === null,
      why_not,
      overridable: refusal?.overridable ?? false,
      permission,
    };
  });
  return { order_id: context.order.id, version, commands };
}

export type CommandsView = ReturnType<typeof showCommands>;
