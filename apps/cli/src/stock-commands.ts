import { type Command, Option } from 'commander';
import type { AdoptOptions, LegacyOptions } from './commands/stock-legacy';

function namingTable(command: Command): Command {
  return command
    .addOption(
      new Option('--database <url>', 'your own database, as a postgres:// or mysql:// URL').env(
        'SANAD_LEGACY_URL',
      ),
    )
    .option('--table <name>', 'your table, as TABLE or SCHEMA.TABLE')
    .option('--key <columns...>', 'the columns that name a row (default: the primary key)')
    .option('--json', 'print JSON');
}

export function addStockCommands(sanad: Command): void {
  const stock = sanad.command('stock').description('keep and check a ledger of stock');

  namingTable(stock.command('adopt').description('put a ledger beside a quantity column of your own table'))
    .requiredOption('--column <name>', 'the quantity column')
    .option('--yes', 'carry out the plan without asking')
    .action(async (options: AdoptOptions) =>
      (await import('./commands/stock-legacy.js')).adoptLegacyTable(options),
    );

  namingTable(stock.command('reconcile').description('list what the ledger does not account for'))
    .option('--column <name>', 'the quantity column (default: every adopted one)')
    .action(async (options: LegacyOptions) =>
      (await import('./commands/stock-legacy.js')).reconcileLegacyTable(options),
    );
}
