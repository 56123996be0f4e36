#!/usr/bin/env node
import { messageOf } from '@sanad/telemetry';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { listDeadLetters, replayDeadLetters } from './commands/dead-letters';
import type { TailOptions } from './commands/events-tail';
import type { ServeOptions } from './commands/serve';
import { showStatus } from './commands/status';
import type { UpOptions } from './commands/up';
import { sendWebhooks } from './commands/webhooks-send';
import { SERVICE_NAMES, type ServiceName } from './settings';

function port(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number up to 65535.');
  return Number(text);
}

function httpUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('It must be an http or https URL.');
  return text.replace(/\/$/, '');
}

const dataOption = (): Option =>
  new Option('--data <dir>', 'the data folder (default: ~/.local/share/sanad)');
const busOption = (): Option =>
  new Option('--bus <bus>', 'what carries the events').choices(['embedded', 'kafka']);

function listening(command: Command): Command {
  return command
    .option('--port <port>', "the API's port", port, 4700)
    .option('--host <host>', "the API's address", '127.0.0.1')
    .option('--ingress-port <port>', 'the port for webhooks', port, 4701)
    .option('--ingress-host <host>', 'the address for webhooks', '127.0.0.1');
}

function callingApi(command: Command): Command {
  return command
    .addOption(dataOption())
    .option('--url <url>', 'the gateway of a Sanad elsewhere; set SANAD_ADMIN_KEY too', httpUrl)
    .option('--json', 'print JSON');
}

const sanad = new Command('sanad')
  .description('Order management for Salla merchants')
  .showHelpAfterError('(add --help for usage)');

// The commands that load Nest, TypeORM or kafkajs are imported when they run, so that the others start quickly.
listening(sanad.command('up').description('run every service on this machine'))
  .addOption(dataOption())
  .option('--public-url <url>', 'the address at which Salla reaches the ingress port', httpUrl)
  .addOption(busOption().default('embedded'))
  .option('--kafka-port <port>', "the local Kafka's port, when KAFKA_BROKERS is not set", port, 4702)
  .option('--demo', 'use a data folder of its own, and feed it sample orders')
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

sanad
  .command('events')
  .description('read the bus')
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

const deadLetters = sanad.command('dead-letters').description('parked webhooks and messages');
callingApi(deadLetters.command('list').description('list them, with their causes')).action(listDeadLetters);
callingApi(deadLetters.command('replay').description('try them again'))
  .argument('[ids...]')
  .option('--all', 'every parked one')
  .action(replayDeadLetters);

sanad
  .command('webhooks')
  .description('act as Salla')
  .command('send')
  .description('sign saved payloads and post them to ingress, byte for byte')
  .argument('<files...>')
  .addOption(dataOption())
  .option('--url <url>', 'the ingress of a Sanad elsewhere; set SALLA_WEBHOOK_SECRET too', httpUrl)
  .action(sendWebhooks);

// `sanad events tail | head` is not a failure.
process.stdout.on('error', () => process.exit());

sanad.parseAsync().catch((error: unknown) => {
  console.error(`sanad: ${messageOf(error)}`);
  process.exit(1);
});
