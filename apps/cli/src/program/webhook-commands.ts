import { type Command, Option } from 'commander';
import { lazy } from './lazy';
import {
  againOption,
  dataOption,
  demoOption,
  httpUrl,
  orderOption,
  parseId,
  storeCommand,
  withReason,
} from './options';

export function addWebhookCommands(sanad: Command): void {
  const webhooks = sanad
    .command('webhooks')
    .description("post a store's events to a partner; or act as Salla");
  const withId = (name: string, description: string): Command =>
    storeCommand(webhooks, name, description).argument('<id>', 'from "sanad webhooks list"', parseId);

  storeCommand(webhooks, 'list', "list a store's, and how far behind each is", true).action(
    lazy(() => import('../commands/webhooks.js'), 'listWebhooks'),
  );
  storeCommand(webhooks, 'add', 'add one, and show its secret this once')
    .argument('<url>')
    .option('--types <types...>', "only these, such as 'order.*' or stock.changed")
    .option('--location <id>', "this location's warehouse commands, in place of the store's events")
    .addOption(againOption())
    .action(lazy(() => import('../commands/webhooks.js'), 'addWebhook'));
  withId('set', 'change one, and try what is pending at once')
    .option('--to <url>', 'its new URL')
    .addOption(new Option('--pause', 'send nothing until it is resumed').conflicts('resume'))
    .option('--resume')
    .action(lazy(() => import('../commands/webhooks.js'), 'setWebhook'));
  withId('rotate', 'give one a new secret; the old one signs too for a day')
    .addOption(againOption())
    .action(lazy(() => import('../commands/webhooks.js'), 'rotateSecret'));
  withId('remove', 'remove one').action(lazy(() => import('../commands/webhooks.js'), 'removeWebhook'));
  withId('deliveries', 'list its newest 50')
    .option('--state <state>', 'pending, delivered, skipped or expired')
    .addOption(orderOption())
    .action(lazy(() => import('../commands/webhooks.js'), 'listDeliveries'));
  withReason(withId('skip', 'give up a delivery that holds up its order'))
    .argument('<position>', 'from "sanad webhooks deliveries"', parseId)
    .action(lazy(() => import('../commands/webhooks.js'), 'skipDelivery'));
  withId('replay', 'send everything since a time again')
    .requiredOption('--since <time>', "an RFC 3339 time, or the store's day")
    .addOption(againOption())
    .action(lazy(() => import('../commands/webhooks.js'), 'replayWebhook'));

  webhooks
    .command('send')
    .description('act as Salla: sign saved payloads and post them to ingress, byte for byte')
    .argument('<files...>')
    .addOption(dataOption())
    .addOption(demoOption())
    .option('--url <url>', 'the ingress of a Sanad elsewhere; set SALLA_WEBHOOK_SECRET too', httpUrl)
    .action(lazy(() => import('../commands/webhooks-send.js'), 'sendWebhooks'));
}
