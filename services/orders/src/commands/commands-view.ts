import { type Caller, may } from '@sanad/http';
import { COMMAND_NAMES, COMMANDS, refusalOf } from '../core/command-rules';
import type { Standing } from '../core/order-commands';

export function showCommands({ its, version, policy }: Standing, caller: Caller) {
  const commands = COMMAND_NAMES.map((command) => {
    const [{ permission }, refusal] = [COMMANDS[command], refusalOf(command, its, policy)];
    const why_not =
      refusal?.why ?? (may(caller, permission) ? null : `This key lacks the permission ${permission}`);
    return {
      command,
      allowed: why_not === null,
      why_not,
      overridable: refusal?.overridable ?? false,
      permission,
    };
  });
  return { order_id: its.order.id, version, commands };
}

export type CommandsView = ReturnType<typeof showCommands>;
