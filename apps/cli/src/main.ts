#!/usr/bin/env node
import { Argument, Command, Option } from 'commander';
import { printFailure } from './print-failure';
import { addAccessCommands } from './program/access-commands';
import { addBackfillCommands } from './program/backfill-commands';
import { addBooksCommands } from './program/books-commands';
import { addCareCommands } from './program/care-commands';
import { addHandlingCommands } from './program/handling-commands';
import { groupCommands } from './program/help-groups';
import { lazy } from './program/lazy';
import { addMoneyCommands } from './program/money-commands';
import {
  busOption,
  dataOption,
  demoOption,
  httpUrl,
  orderArgument,
  orderInAnyStoreOption,
  port,
  storeCommand,
  wholeNumber,
  withApiOptions,
  withListenOptions,
} from './program/options';
import { addReconcileCommands } from './program/reconcile-commands';
import { addRelocateCommands } from './program/relocate-commands';
import { addReturnCommands } from './program/return-commands';
import { addShipmentCommands } from './program/shipment-commands';
import { addStockCommands } from './program/stock-commands';
import { addStoreCommands } from './program/store-commands';
import { addWebhookCommands } from './program/webhook-commands';
import { SERVICE_NAMES } from './settings';

// `program/` declares each command's arguments and help, and `commands/` carries it out.
const sanad = new Command('sanad')
  .description('Order management for Salla merchants')
  .showHelpAfterError('(add --help for usage)');

withListenOptions(sanad.command('up').description('run every service on this machine'))
  .addOption(dataOption())
  .addOption(busOption().default('embedded'))
  .option('--kafka-port <port>', "the local Kafka's port, when KAFKA_BROKERS is not set", port, 4702)
  .option('--demo', 'use a data folder of its own, and a simulated Salla with one store')
  .action(lazy(() => import('./commands/up.js'), 'up'));

withListenOptions(
  sanad.command('serve').description('run one service, with its settings from the environment'),
)
  .addArgument(new Argument('<service>').choices(SERVICE_NAMES))
  .addOption(busOption().default('kafka'))
  .action(lazy(() => import('./commands/serve.js'), 'serve'));

withApiOptions(
  sanad.command('status').description('show each service, and what is waiting or parked'),
).action(lazy(() => import('./commands/status.js'), 'showStatus'));

withApiOptions(sanad.command('doctor').description('name what is misconfigured, and the fix')).action(
  lazy(() => import('./doctor/doctor.js'), 'doctor'),
);

sanad
  .command('kafka-permissions')
  .description('give Sanad and its partners their permissions on KAFKA_BROKERS, as its administrator')
  .action(lazy(() => import('./commands/kafka-permissions.js'), 'grantKafkaPermissions'));

const stores = sanad.command('stores').description('connect and inspect stores');
addStoreCommands(stores);
addBackfillCommands(sanad);

const orders = sanad.command('orders').description('refresh or export orders');
storeCommand(orders, 'refresh', 'read one from Salla now')
  .addArgument(orderArgument())
  .action(lazy(() => import('./commands/orders-refresh.js'), 'refreshOrder'));
addBooksCommands(sanad, orders);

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
  .action(lazy(() => import('./commands/simulator.js'), 'simulate'));

const events = sanad.command('events').description('read the bus, or have a store published again');
storeCommand(events, 'republish', "publish a store's current state again, for a new consumer").action(
  lazy(() => import('./commands/republish.js'), 'republish'),
);
events
  .command('tail')
  .description('print decoded events as JSON lines, and wait for more')
  .option('--topic <topic>', 'the topic', 'sanad.orders.events')
  .option('--store <id>', 'only this store')
  .addOption(orderInAnyStoreOption())
  .option('--from-now', 'skip the events that are already there')
  .option('--no-follow', 'stop at the end of the topic')
  .addOption(dataOption())
  .addOption(demoOption())
  .addOption(
    new Option('--bus <bus>', 'read the bus at KAFKA_BROKERS or DATABASE_URL instead').choices([
      'embedded',
      'kafka',
    ]),
  )
  .action(lazy(() => import('./commands/events-tail.js'), 'tailEvents'));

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
groupCommands(sanad);

// `sanad events tail | head` is not a failure.
process.stdout.on('error', () => process.exit());

sanad.parseAsync().catch((error: unknown) => {
  printFailure(error);
  process.exit(1);
});
