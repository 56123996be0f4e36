import { type Command, Option } from 'commander';
import { lazy } from './lazy';
import { parseId, storeArgument, storeCommand, withApiOptions } from './options';

const SWITCHES = ['fulfillment', 'status', 'pickup', 'stock'];
const TEST_STORE = 'it holds no real orders, so a simulated warehouse, provider or Salla may act on it';
const stockOwnerOption = (): Option =>
  new Option('--stock-owner <owner>', 'who decides how much stock there is').choices(['salla', 'ledger']);

export function addStoreCommands(stores: Command): void {
  withApiOptions(stores.command('add').description('add a store, or give it new tokens'))
    .argument('<id>', "the store's Salla merchant id", parseId)
    .option('--name <name>', "its name (default: Salla's)")
    .option('--timezone <zone>', "the zone of the store's day (default: Asia/Riyadh)")
    .addOption(new Option('--access-token <token>', 'alone, it gives a trial').env('SALLA_ACCESS_TOKEN'))
    .addOption(new Option('--refresh-token <token>', 'needs --sole-holder').env('SALLA_REFRESH_TOKEN'))
    .option('--sole-holder', 'no other program has this refresh token')
    .addOption(stockOwnerOption())
    .option('--test-store', TEST_STORE)
    .action(lazy(() => import('../commands/stores.js'), 'addStore'));
  withApiOptions(stores.command('list').description('list them, with the state of each connection')).action(
    lazy(() => import('../commands/stores.js'), 'listStores'),
  );
  withApiOptions(
    stores.command('check').description('test scopes, webhook subscriptions and assumptions about Salla'),
  )
    .addArgument(storeArgument())
    .option('--subscribe', 'add missing subscriptions and sign unsigned ones, without asking')
    .action(lazy(() => import('../commands/stores-check.js'), 'checkStore'));
  withApiOptions(stores.command('statuses').description("list a store's statuses, or say what they mean"))
    .addArgument(storeArgument())
    .option('--open <statuses...>', 'slugs or ids under which the goods have yet to leave')
    .option('--shipped <statuses...>', 'those under which they have left, and more is expected')
    .option('--closed <statuses...>', 'those under which nothing more is expected')
    .option('--usual <statuses...>', 'those that go back to their usual meaning')
    .action(lazy(() => import('../commands/stores-statuses.js'), 'showStatuses'));

  withApiOptions(
    stores.command('set').description('show or change who owns the stock, and what Sanad does by itself'),
  )
    .addArgument(storeArgument())
    .addOption(stockOwnerOption())
    .addOption(new Option('--on <switches...>', 'switch these on, from now').choices(SWITCHES))
    .addOption(new Option('--off <switches...>', 'switch these off').choices(SWITCHES))
    .addOption(new Option('--pause-writes', 'send no write to Salla').conflicts('resumeWrites'))
    .option('--resume-writes', 'send the writes that wait')
    .option('--resume-refresh', 'after a restore, refresh its token again')
    .option('--token-unspent', 'with that: you know that its refresh token was not used after the backup')
    .option('--test-store', TEST_STORE)
    .option('--no-test-store', 'it is a real store')
    .option('--preview', 'only say what it would do')
    .action(lazy(() => import('../commands/stores-set.js'), 'setStore'));
  storeCommand(stores, 'add-location', 'add a place that holds stock and is not a Salla branch')
    .argument('<id>', 'an id of your own', parseId)
    .argument('<name>')
    .action(lazy(() => import('../commands/stores-set.js'), 'addLocation'));
}
