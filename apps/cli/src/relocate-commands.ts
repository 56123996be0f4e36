import { type Command, Option } from 'commander';
import { drainBranch, rankDestinations } from './commands/relocate-where';
import {
  applyRemedy,
  listRelocations,
  relocateOrder,
  type RelocateOptions,
  showRelocation,
} from './commands/relocate';
import { deciding, lineUnits, sallaId, storeCommand, wholeNumber, yesOption } from './options';

export function addRelocateCommands(sanad: Command): void {
  const relocate = sanad.command('relocate').description("move an order's stock to another branch");
  const noFollow = (): Option => new Option('--no-follow', 'do not wait for the outcome');
  const fromOption = (): Option =>
    new Option('--from <branch>', "the branch that it leaves (default: the order's)").argParser(sallaId);

  deciding(storeCommand(relocate, 'order', 'move one order, and wait for the outcome', true))
    .argument('<order>', "Salla's order id", sallaId)
    .requiredOption('--to <branch>', 'the branch that it goes to', sallaId)
    .addOption(fromOption())
    .option('--item <line=units>', 'move only these; give it once for each line', lineUnits)
    .option('--key <key>', 'an operation key, which makes the command safe to repeat')
    .option(
      '--expected-version <version>',
      "the order's version that this was decided on",
      wholeNumber(1, 1e9),
    )
    .addOption(noFollow())
    .action(relocateOrder);
  storeCommand(relocate, 'where', 'rank the branches that an order could move to')
    .argument('<order>', "Salla's order id", sallaId)
    .addOption(fromOption())
    .action(rankDestinations);
  deciding(storeCommand(relocate, 'drain', "show where a branch's open orders would go, and move them"))
    .argument('<branch>', 'the branch that is closing', sallaId)
    .option('--split', 'split an order that no one branch can fill')
    .addOption(yesOption())
    .action(drainBranch);

  storeCommand(relocate, 'list', 'list the relocations, newest first')
    .option('--order <id>', "only this order's", sallaId)
    .option('--state <state>', 'only those in this state, such as exception')
    .option('--drain <id>', "only this drain's", sallaId)
    .option('--missing <system>', 'only those that this system has yet to acknowledge')
    .action(listRelocations);
  storeCommand(relocate, 'show', 'show one, with its evidence side by side and its ledger')
    .argument('<id>', 'which one', sallaId)
    .action(showRelocation);

  const remedy = (name: Parameters<typeof applyRemedy>[0], description: string): Command =>
    deciding(storeCommand(relocate, name, description))
      .argument('<id>', 'which one', sallaId)
      .action((id: string, options: RelocateOptions) => applyRemedy(name, id, options));
  remedy('cancel', 'cancel one that has not been sent');
  remedy('review', 'say whether one that Sanad could not confirm has moved')
    .addOption(new Option('--moved', 'Salla did move it').conflicts('unmoved'))
    .option('--unmoved', 'Salla did not');
  remedy('retry', 'try again one that is clearly unmoved').addOption(noFollow());
  remedy('compensate', 'move its units back').addOption(noFollow());
  remedy('close', 'close one that has been reviewed');
}
