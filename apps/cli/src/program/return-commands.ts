import { Argument, type Command } from 'commander';
import type { ReturnOptions } from '../commands/returns';
import { lazy } from './lazy';
import {
  actorOption,
  againOption,
  amountOption,
  lineOption,
  lineUnits,
  orderArgument,
  parseId,
  storeCommand,
  withReason,
  withReasonAndVersion,
  withReshipOptions,
} from './options';

const decideReturn = lazy(() => import('../commands/returns.js'), 'decideReturn');

const withOptionalReason = (command: Command): Command =>
  command.option('--reason <text>', 'why, for the record').addOption(actorOption());

export function addReturnCommands(sanad: Command): void {
  const returns = sanad.command('returns').description('goods that come back');
  const withId = (name: string, description: string): Command =>
    storeCommand(returns, name, description).argument('<id>', "the return's id", parseId);

  storeCommand(returns, 'list', 'list them, newest first', true)
    .option('--state <state>', 'only those in this state, such as requested')
    .action(lazy(() => import('../commands/returns.js'), 'listReturns'));
  withId('show', 'show one, with what is due for it and what may be done').action(
    lazy(() => import('../commands/returns.js'), 'showReturn'),
  );
  withReasonAndVersion(storeCommand(returns, 'open', 'open one'))
    .addArgument(orderArgument())
    .addOption(lineOption('only these, and not all that has left'))
    .option('--undelivered', 'it never reached the customer, and needs no approval')
    .addOption(againOption())
    .action(lazy(() => import('../commands/returns.js'), 'openReturn'));
  for (const [step, signed, description] of [
    ['approve', withOptionalReason, 'approve one'],
    ['reject', withReason, 'reject one'],
    ['withdraw', withReason, 'withdraw one of which nothing has arrived'],
  ] as const)
    signed(withId(step, description)).action((id: string, options: ReturnOptions) =>
      decideReturn(step, id, options),
    );
  withOptionalReason(withId('receive', 'say what has arrived, or correct that'))
    .requiredOption('--location <id>', 'where', parseId)
    .addOption(
      lineOption('the total so far, if that is not all of it; a lower total, or 0, corrects an earlier one'),
    )
    .option('--inspect', 'do not restock an undelivered parcel until it is inspected')
    .action(lazy(() => import('../commands/returns.js'), 'receiveReturn'));
  withOptionalReason(
    withId(
      'inspect',
      'restock or write off what has arrived, or correct that; give each option once for each line',
    ),
  )
    .option('--restock <line=units>', 'all that have gone back on the shelf so far', lineUnits)
    .option('--write-off <line=units>', 'all that have been written off so far', lineUnits)
    .action(lazy(() => import('../commands/returns.js'), 'inspectReturn'));
  withReshipOptions(withOptionalReason(withId('settle', 'close one that has been inspected')))
    .addArgument(
      new Argument('<resolution>', 'what the customer gets').choices(['refund', 'replace', 'none']),
    )
    .addOption(
      amountOption(
        '--already-refunded <amount>',
        "for a refund: how much of the order's earlier refunds was for these units, or 0",
      ),
    )
    .action(lazy(() => import('../commands/returns.js'), 'settleReturn'));
}
