import { type Command, Option } from 'commander';
import type { RelocateOptions } from '../commands/relocate';
import { lazy } from './lazy';
import {
  againOption,
  lineUnits,
  noFollowOption,
  orderArgument,
  orderOption,
  parseId,
  storeCommand,
  wholeNumber,
  withReason,
  yesOption,
} from './options';

const applyFix = lazy(() => import('../commands/relocate.js'), 'applyFix');

export function addRelocateCommands(sanad: Command): void {
  const relocate = sanad.command('relocate').description("move an order's stock to another branch");
  const fromOption = (): Option =>
    new Option('--from <branch>', "the branch that it leaves (default: the order's)").argParser(parseId);

  withReason(storeCommand(relocate, 'order', 'move one order, and wait for the outcome', true))
    .addArgument(orderArgument())
    .requiredOption('--to <branch>', 'the branch that it goes to', parseId)
    .addOption(fromOption())
    .option('--item <line=units>', 'move only these; give it once for each line', lineUnits)
    .option('--key <key>', 'an operation key: each key is one relocation, however often it is sent')
    .addOption(againOption().conflicts('key'))
    .option(
      '--expected-version <version>',
      "the order's version that this was decided on",
      wholeNumber(1, 1e9),
    )
    .addOption(noFollowOption())
    .action(lazy(() => import('../commands/relocate.js'), 'relocateOrder'));
  storeCommand(relocate, 'where', 'rank the branches that an order could move to')
    .addArgument(orderArgument())
    .addOption(fromOption())
    .action(lazy(() => import('../commands/relocate-where.js'), 'rankDestinations'));
  withReason(storeCommand(relocate, 'drain', "show where a branch's open orders would go, and move them"))
    .argument('<branch>', 'the branch that is closing', parseId)
    .option('--split', 'split an order that no one branch can fill')
    .addOption(yesOption())
    .action(lazy(() => import('../commands/relocate-where.js'), 'drainBranch'));

  storeCommand(relocate, 'list', 'list the relocations, newest first')
    .addOption(orderOption())
    .option('--state <state>', 'only those in this state, such as exception')
    .option('--drain <id>', "only this drain's", parseId)
    .option('--missing <system>', 'only those that this system has yet to acknowledge')
    .action(lazy(() => import('../commands/relocate.js'), 'listRelocations'));
  storeCommand(relocate, 'show', 'show one, with its evidence side by side and its ledger')
    .argument('<id>', 'which one', parseId)
    .action(lazy(() => import('../commands/relocate.js'), 'showRelocation'));

  const fixCommand = (name: Parameters<typeof applyFix>[0], description: string): Command =>
    withReason(storeCommand(relocate, name, description))
      .argument('<id>', 'which one', parseId)
      .action((id: string, options: RelocateOptions) => applyFix(name, id, options));
  fixCommand('cancel', 'cancel one that has not been sent');
  fixCommand('review', 'say whether one that Sanad could not confirm has moved')
    .addOption(new Option('--moved', 'Salla did move it').conflicts('unmoved'))
    .option('--unmoved', 'Salla did not');
  fixCommand('retry', 'try again one that is clearly unmoved').addOption(noFollowOption());
  fixCommand('compensate', 'move its units back').addOption(noFollowOption());
  fixCommand('close', 'close one that has been reviewed');
}
