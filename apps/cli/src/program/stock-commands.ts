import { type Command, Option } from 'commander';
import type { StockOptions } from '../commands/stock-client';
import type { AdoptOptions, LegacyOptions } from '../commands/stock-legacy';
import { lazy } from './lazy';
import { orderArgument, parseId, storeCommand, withFileOptions, yesOption } from './options';

const reconcileStock = lazy(() => import('../commands/stock-correct.js'), 'reconcileStock');
const settleDifferences = lazy(() => import('../commands/stock-correct.js'), 'settleDifferences');

const counts = () => import('../commands/stock-counts.js');
const legacy = () => import('../commands/stock-legacy.js');

const itemOption = (): Option => new Option('--item <item>', 'only this item');
const locationOption = (description = 'only this location'): Option =>
  new Option('--location <id>', description);
const asOfOption = (what: string): Option =>
  new Option('--as-of <time>', `${what}: a day, or a time such as "2026-01-31 14:30", by the store's clock`);

function withTableOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--database <url>', 'your own database, as a postgres:// or mysql:// URL').env(
        'SANAD_LEGACY_URL',
      ),
    )
    .option('--table <name>', 'your table, as TABLE or SCHEMA.TABLE')
    .option('--key <columns...>', 'the columns that name a row (default: the primary key)');
}

export function addStockCommands(sanad: Command): void {
  const stock = sanad.command('stock').description('see, count and check stock');
  const command = (name: string, description: string, isDefault = false): Command =>
    storeCommand(stock, name, description, isDefault);

  command('list', 'list the balances', true)
    .addOption(itemOption())
    .addOption(locationOption())
    .option('--sku <sku>', 'only the items with this SKU')
    .option('--differences', 'only those that are short, or differ from Salla')
    .addOption(asOfOption('as the ledger had them then'))
    .action(lazy(() => import('../commands/stock-levels.js'), 'listStock'));
  command('explain', "show an item's balances, who holds them, and the newest movements")
    .argument('<item>')
    .addOption(locationOption())
    .action(lazy(() => import('../commands/stock-levels.js'), 'explainItem'));

  withFileOptions(command('import', 'show how a CSV or XLSX count differs from the ledger, and apply it'))
    .argument('<file>')
    .addOption(locationOption('for the rows that name none'))
    .addOption(asOfOption('when it was counted (default: now)'))
    .addOption(yesOption())
    .action(async (file: string, options: StockOptions) => (await counts()).importStock(file, options));
  command('export', 'write the balances to a .csv or .xlsx file')
    .argument('<file>')
    .addOption(locationOption())
    .addOption(asOfOption('as the ledger had them then'))
    .option('--arabic', 'with Arabic headers')
    .action(async (file: string, options: StockOptions) => (await counts()).exportStock(file, options));
  command('counts', 'list the counts, or show or review one')
    .argument('[id]', 'which one', parseId)
    .addOption(new Option('--approve', 'apply one that is held').conflicts('reject'))
    .option('--reject', 'drop one that is held')
    .action(async (id: string | undefined, options: StockOptions) =>
      (await counts()).showCounts(id, options),
    );

  command('unmatched', 'list the order lines whose item or branch is not known').action(
    lazy(() => import('../commands/stock-correct.js'), 'listUnmatched'),
  );
  command('map', "say an order line's item or branch")
    .addArgument(orderArgument())
    .argument('<line>', "the line's id", parseId)
    .option('--item <item>', 'its item, which is remembered for lines like it')
    .addOption(locationOption('its branch'))
    .action(lazy(() => import('../commands/stock-correct.js'), 'mapLine'));

  command('sweep', "read Salla's quantities now").action(
    lazy(() => import('../commands/stock-correct.js'), 'sweepStock'),
  );
  for (const [fixCommand, description] of [
    ['anchor', "settle differences by taking Salla's quantities"],
    ['push', "settle differences by pushing the ledger's to Salla"],
  ] as const) {
    command(fixCommand, description)
      .addOption(itemOption())
      .addOption(locationOption())
      .addOption(yesOption())
      .action((options: StockOptions) => settleDifferences(fixCommand, options));
  }

  withTableOptions(
    command('reconcile', "list what Sanad's ledger, or that of your --table, does not account for"),
  )
    .option('--column <name>', 'the quantity column (default: every adopted one)')
    .action(async (options: LegacyOptions & StockOptions, self: Command) => {
      const isLegacy = ['table', 'column', 'key', 'database'].some(
        (name) => self.getOptionValueSource(name) === 'cli',
      );
      await (isLegacy ? (await legacy()).reconcileLegacyTable(options) : reconcileStock(options));
    });
  withTableOptions(
    stock.command('adopt').description('put a ledger beside a quantity column of your own table'),
  )
    .requiredOption('--column <name>', 'the quantity column')
    .addOption(yesOption())
    .option('--json', 'print JSON')
    .action(async (options: AdoptOptions) => (await legacy()).adoptLegacyTable(options));
}
