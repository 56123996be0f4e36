import type { Refusal } from '@sanad/refusals';
import type { CurrentOrder, OrderContext } from '../fulfillment/handling/order-context';
import type { CommandPolicy } from '../order/command-policy';
import type { OverrideCode } from '../order/request-fields';
import { type CommandDefinition, unlessOverridden } from './command-definition';
import { cancel, cancelLines } from './definitions/cancel';
import { changeAddress } from './definitions/change-address';
import { fulfill } from './definitions/fulfill';
import { hold, release } from './definitions/hold';
import { openReturn } from './definitions/open-return';
import { refund } from './definitions/refund';
import { reship } from './definitions/reship';

const DEFINITIONS = {
  hold,
  release,
  fulfill,
  cancel,
  cancel_lines: cancelLines,
  change_address: changeAddress,
  refund,
  reship,
  open_return: openReturn,
};

export type CommandName = keyof typeof DEFINITIONS;

/** Every command that can be given on an order, in the order of the console's buttons. */
export const COMMANDS: Record<CommandName, CommandDefinition> = DEFINITIONS;

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export const refusalOf = (
  name: CommandName,
  context: OrderContext,
  policy: CommandPolicy,
): Refusal | undefined => COMMANDS[name].check({ context, policy, version: 0 });

/** For a command whose own controller serves it. */
export const commandRefusal = (
  current: CurrentOrder,
  name: CommandName,
  override?: OverrideCode,
): Refusal | undefined => unlessOverridden(COMMANDS[name].check(current), override);
