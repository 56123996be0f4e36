#!/usr/bin/env node
import { Argument, Command, Option } from 'commander';
import { addAccessCommands } from './access-commands';
import type { ApiOptions } from './api-client';
import { addCareCommands } from './care-commands';
import { changeBackfill, listBackfills, startBackfill } from './commands/backfill';
import type { TailOptions } from './commands/events-tail';
import { exportOrders } from './commands/orders-export';
import { refreshOrder } from './commands/orders-refresh';
import { republish } from './commands/republish';
import type { ServeOptions } from './commands/serve';
import type { SimulateOptions } from './commands/simulator';
import { showStatus } from './commands/status';
import { addStore, listStores } from './commands/stores';
import { checkStore } from './commands/stores-check';
import { addLocation, setStore } from './commands/stores-set';
import { showStatuses } from './commands/stores-statuses';
import type { UpOptions } from './commands/up';
import { addHandlingCommands } from './handling-commands';
import { addMoneyCommands } from './money-commands';
import {
  busOption,
  callingApi,
  dataOption,
  httpUrl,
  listening,
  port,
  sallaId,
  storeArgument,
  storeCommand,
  storeOption,
  wholeNumber,
} from './options';
import { printFailure } from './print-failure';
import { addReconcileCommands } from './reconcile-commands';
import { addRelocateCommands } from './relocate-commands';
import { addReturnCommands } from './return-commands';
import { SERVICE_NAMES, type ServiceName } from './settings';
import { addShipmentCommands } from './shipment-commands';
import { addStockCommands } from './stock-commands';
import { addWebhookCommands } from './webhook-commands';

const sanad = new Command('sanad')
  .description('Order management for Salla merchants')
  .showHelpAfterError('(add --help for usage)');

// The commands that load Nest, TypeORM or kafkajs are imported when they run, so that the others start quickly.
listening(sanad.command('up').description('run every service on this machine'))
  .addOption(dataOption())
  .addOption(busOption().default('embedded'))
  .option('--kafka-port <port>', "the local Kafka's port, when KAFKA_BROKERS is not set", port, 4702)
  .option('--demo', 'use a data folder of its own, and a simulated Salla with one store')
  .action(async (options: UpOptions) => (await import('./commands/up.js')).up(options));

listening(sanad.command('serve').description('run one service, with its settings from the environment'))
  .addArgument(new Argument('<service>').choices(SERVICE_NAMES))
  .addOption(busOption().default('kafka'))
  .action(async (name: ServiceName, options: ServeOptions) =>
    (await import('./commands/serve.js')).serve(name, options),
  );

callingApi(sanad.command('status').description('show each service, and what is waiting or parked')).action(
  showStatus,
);

callingApi(sanad.command('doctor').description('name what is misconfigured, and the fix')).action(
  async (options: ApiOptions) => (await import('./doctor/doctor.js')).doctor(options),
);

const SWITCHES = ['fulfillment', 'status', 'pickup', 'stock'];
const stockOwnerOption = (): Option =>
  new Option('--stock-owner <owner>', 'who decides how much stock there is').choices(['salla', 'ledger']);

const stores = sanad.command('stores').description('connect and inspect stores');
callingApi(stores.command('add').description('add a store, or give it new tokens'))
  .argument('<id>', "the store's Salla merchant id", sallaId)
  .option('--name <name>', "its name (default: Salla's)")
  .option('--timezone <zone>', "the zone of the store's day (default: Asia/Riyadh)")
  .addOption(new Option('--access-token <token>', 'alone, it gives a trial').env('SALLA_ACCESS_TOKEN'))
  .addOption(new Option('--refresh-token <token>', 'needs --sole-holder').env('SALLA_REFRESH_TOKEN'))
  .option('--sole-holder', 'no other program has this refresh token')
  .addOption(stockOwnerOption())
  .action(addStore);
callingApi(stores.command('list').description('list them, with the state of each connection')).action(
  listStores,
);
callingApi(
  stores.command('check').description('test scopes, webhook subscriptions and assumptions about Salla'),
)
  .addArgument(storeArgument())
  .option('--subscribe', 'add the missing subscriptions without asking')
  .action(checkStore);
callingApi(stores.command('statuses').description("list a store's statuses, or say what they mean"))
  .addArgument(storeArgument())
  .option('--open <statuses...>', 'slugs or ids under which the goods have yet to leave')
  .option('--shipped <statuses...>', 'those under which they have left, and more is expected')
  .option('--closed <statuses...>', 'those under which nothing more is expected')
  .option('--usual <statuses...>', 'those that go back to their usual meaning')
  .action(showStatuses);

callingApi(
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
  .option('--preview', 'only say what it would do')
  .action(setStore);
callingApi(
  stores.command('add-location').description('add a place that holds stock and is not a Salla branch'),
)
  .argument('<id>', 'an id of your own', sallaId)
  .argument('<name>')
  .addOption(storeOption())
  .action(addLocation);

const backfill = sanad
  .command('backfill')
  .description("read a store's past orders, and prove that none is missing");
const start = callingApi(
  backfill.command('start', { isDefault: true }).description('give the estimate, start, and show progress'),
)
  .addOption(storeOption())
  .option('--from <day>', 'the first day, such as 2026-01-31 (default: the first order)')
  .option('--to <day>', 'the last day (default: now)')
  .addOption(
    new Option('--details <which>', 'whose lines to read: open orders and the last 90 days, or all')
      .choices(['recent', 'all'])
      .default('recent'),
  )
  .option('--estimate', 'only give the estimate')
  .option('--no-follow', 'do not wait for the end')
  .action(startBackfill);
backfill.addHelpText('after', () => `\nWith no command, it starts one.\n${start.helpInformation()}`);
callingApi(backfill.command('list').description("list a store's backfills"))
  .addOption(storeOption())
  .action(listBackfills);
for (const change of ['pause', 'resume', 'cancel'] as const) {
  callingApi(backfill.command(change).description(`${change} a backfill`))
    .argument('[id]', 'which one (default: the newest that is not over)', sallaId)
    .addOption(storeOption())
    .action((id: string | undefined, options: object) => changeBackfill(change, id, options));
}

const orders = sanad.command('orders').description('refresh or export orders');
storeCommand(orders, 'refresh', 'read one from Salla now')
  .argument('<id>', "Salla's order id", sallaId)
  .action(refreshOrder);
storeCommand(
  orders,
  'export',
  "write orders, refunds, VAT and cash on delivery for a range of the store's days",
)
  .argument('<file>', 'a workbook of four sheets if it ends in .xlsx, or the first of four .csv files')
  .addOption(new Option('--month <month>', 'such as 2026-01').conflicts(['from', 'to']))
  .option('--from <day>', 'the first day')
  .option('--to <day>', 'the last day')
  .action(exportOrders);

sanad
  .command('simulator')
  .description('run a simulated Salla with one store')
  .option('--port <port>', 'its port, on loopback', port, 4710)
  .option('--store <id>', "the store's id", wholeNumber(1, 1e15), 1_000_001)
  .option('--orders <count>', 'its past orders', wholeNumber(0, 1e6), 1_000)
  .option('--days <count>', 'the days that they are spread over', wholeNumber(1, 5_000), 730)
  .option('--limit <calls>', 'its calls for each minute', wholeNumber(1, 1e6), 720)
  .option(
    '--install <url>',
    'install the app at this ingress, and send it an order every 10 s; set SALLA_WEBHOOK_SECRET too',
    httpUrl,
  )
  .action(async (options: SimulateOptions) => (await import('./commands/simulator.js')).simulate(options));

const events = sanad.command('events').description('read the bus, or have a store published again');
storeCommand(events, 'republish', "publish a store's current state again, for a new consumer").action(
  republish,
);
events
  .command('tail')
  .description('print decoded events as JSON lines, and wait for more')
  .option('--topic <topic>', 'the topic', 'sanad.orders.events')
  .option('--store <id>', 'only this store')
  .option('--order <id>', 'only this order')
  .option('--from-now', 'skip the events that are already there')
  .option('--no-follow', 'stop at the end of the topic')
  .addOption(dataOption())
  .addOption(
    new Option('--bus <bus>', 'read the bus at KAFKA_BROKERS or DATABASE_URL instead').choices([
      'embedded',
      'kafka',
    ]),
  )
  .action(async (options: TailOptions) => (await import('./commands/events-tail.js')).tailEvents(options));

addHandlingCommands(sanad);
addReturnCommands(sanad);
addStockCommands(sanad);
addRelocateCommands(sanad);
addShipmentCommands(sanad);
addMoneyCommands(sanad);
addAccessCommands(sanad);
addReconcileCommands(sanad);
addWebhookCommands(sanad);
addCareCommands(sanad, stores);

// `sanad events tail | head` is not a failure.
process.stdout.on('error', () => process.exit());

sanad.parseAsync().catch((error: unknown) => {
  printFailure(error);
  process.exit(1);
});
