import { type Command, Option } from 'commander';
import { lazy } from './lazy';
import { parseId, storeCommand } from './options';

const changeBackfill = lazy(() => import('../commands/backfill.js'), 'changeBackfill');

export function addBackfillCommands(sanad: Command): void {
  const backfill = sanad
    .command('backfill')
    .description("read a store's past orders, and prove that none is missing");
  const start = storeCommand(backfill, 'start', 'give the estimate, start, and show progress', true)
    .option('--from <day>', 'the first day, such as 2026-01-31 (default: the first order)')
    .option('--to <day>', 'the last day (default: now)')
    .addOption(
      new Option('--details <which>', 'whose lines to read: open orders and the last 90 days, or all')
        .choices(['recent', 'all'])
        .default('recent'),
    )
    .option('--estimate', 'only give the estimate')
    .option('--no-follow', 'do not wait for the end')
    .action(lazy(() => import('../commands/backfill.js'), 'startBackfill'));
  backfill.addHelpText('after', () => `\nWith no command, it starts one.\n${start.helpInformation()}`);
  storeCommand(backfill, 'list', "list a store's backfills").action(
    lazy(() => import('../commands/backfill.js'), 'listBackfills'),
  );
  for (const change of ['pause', 'resume', 'cancel'] as const) {
    storeCommand(backfill, change, `${change} a backfill`)
      .argument('[id]', 'which one (default: the newest that is not over)', parseId)
      .action((id: string | undefined, options: object) => changeBackfill(change, id, options));
  }
}
