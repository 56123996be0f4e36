import { type Command, Option } from 'commander';
import type { LetterOptions } from '../commands/dead-letters';
import type { Action, DiscrepancyOptions } from '../commands/discrepancies';
import { OWNER_NAMES } from '../settings';
import { lazy } from './lazy';
import {
  actorOption,
  againOption,
  orderInAnyStoreOption,
  parseId,
  storeCommand,
  wholeNumber,
  withApiOptions,
  withReason,
  yesOption,
} from './options';

const settleDeadLetters = lazy(() => import('../commands/dead-letters.js'), 'settleDeadLetters');
const actOnDiscrepancies = lazy(() => import('../commands/discrepancies.js'), 'actOnDiscrepancies');

const languageOption = (): Option =>
  new Option('--lang <language>', 'English by default').choices(['en', 'ar']);

const rateOption = (perSecond: number): Option =>
  new Option('--rate <count>', 'at most this many in a second')
    .argParser(wholeNumber(1, 200))
    .default(perSecond);

/** For the operator these cover every store, unless one is named. */
const overStores = (parent: Command, name: string, description: string, isDefault = false): Command =>
  withApiOptions(parent.command(name, { isDefault }).description(description)).option(
    '--store <id>',
    "only this store's",
    parseId,
  );

const causeId = (text: string): string => text.split('.').map(parseId).join('.');

function addDiscrepancyCommands(sanad: Command): void {
  const discrepancies = sanad.command('discrepancies').description('what needs attention');
  const command = (name: string, description: string, isDefault = false): Command =>
    overStores(discrepancies, name, description, isDefault).addOption(languageOption());
  command('causes', 'show what is open by cause, the worst first', true).action(
    lazy(() => import('../commands/discrepancies.js'), 'showCauses'),
  );
  command('list', 'list them, newest first')
    .addOption(
      new Option('--state <state>', 'which')
        .choices(['open', 'accepted', 'explained', 'closed', 'any'])
        .default('open'),
    )
    .option('--cause <cause>', 'only those of this cause', causeId)
    .addOption(orderInAnyStoreOption())
    .option('--assignee <name>', "only this person's")
    .action(lazy(() => import('../commands/discrepancies.js'), 'listDiscrepancies'));
  command('show', 'show one, with both sides, its proposed fix and its history')
    .argument('<id>', 'which one', parseId)
    .action(lazy(() => import('../commands/discrepancies.js'), 'showDiscrepancy'));

  const acting = (action: Action, description: string): Command =>
    command(action, description)
      .argument('[id]', 'which one', parseId)
      .option('--cause <cause>', 'every open one of this cause instead, after a preview', causeId)
      .addOption(yesOption())
      .action((id: string | undefined, options: DiscrepancyOptions) =>
        actOnDiscrepancies(action, id, options),
      );
  const signed = (action: Action, description: string): Command =>
    acting(action, description).addOption(actorOption());
  const versionOption = (): Option =>
    new Option(
      '--expected-version <version>',
      'its version that this was decided on (default: the one that is shown)',
    ).argParser(wholeNumber(1, 1e9));
  signed('fix', 'apply the proposed fix')
    .option('--reason <text>', 'why, for the record')
    .addOption(versionOption())
    .addOption(rateOption(20));
  withReason(acting('accept', 'accept the difference as it is')).addOption(versionOption());
  signed('assign', 'give it to somebody').option('--to <name>', 'whom (default: nobody)');
  signed('comment', 'add a comment to its history')
    .requiredOption('--text <text>', 'one line')
    .addOption(againOption());
}

function addDeadLetterCommands(sanad: Command): void {
  const deadLetters = sanad.command('dead-letters').description('parked webhooks and messages');
  const command = (name: string, description: string, isDefault = false): Command =>
    overStores(deadLetters, name, description, isDefault)
      .addOption(new Option('--service <service>', "only this service's").choices(OWNER_NAMES))
      .option('--matching <text>', 'only those whose cause has this text');
  command('list', 'list them, with their causes', true).action(
    lazy(() => import('../commands/dead-letters.js'), 'listDeadLetters'),
  );
  command('show', 'show one, decoded')
    .argument('<id>', 'which one')
    .action(lazy(() => import('../commands/dead-letters.js'), 'showDeadLetter'));
  const settling = (action: 'replay' | 'discard', description: string): Command =>
    command(action, description)
      .argument('[ids...]')
      .option('--all', 'every parked one')
      .addOption(rateOption(50))
      .action((ids: string[], options: LetterOptions) => settleDeadLetters(action, ids, options));
  settling('replay', 'try them again; what waits behind each follows in order');
  withReason(settling('discard', 'give up on them; what waits behind each follows in order')).addOption(
    yesOption(),
  );
}

export function addReconcileCommands(sanad: Command): void {
  storeCommand(
    sanad,
    'explain',
    'say what happened to an order, what is pending, and what is safe to do next',
  )
    .argument('<order>', "its id or reference, a tracking number, or another system's reference")
    .addOption(languageOption())
    .action(lazy(() => import('../commands/explain.js'), 'explainOrder'));
  overStores(sanad, 'reconcile', 'compare the services now; exits 1 while a serious discrepancy is open')
    .option('--full', 'every order, and not only those that have changed or that differ')
    .addOption(languageOption())
    .action(lazy(() => import('../commands/reconcile.js'), 'reconcile'));
  addDiscrepancyCommands(sanad);
  addDeadLetterCommands(sanad);
  const alerts = sanad
    .command('alerts')
    .description('the messages that tell somebody of serious discrepancies');
  withApiOptions(
    alerts
      .command('list', { isDefault: true })
      .description('list the newest, and where each has been delivered'),
  ).action(lazy(() => import('../commands/alerts.js'), 'listAlerts'));
  withApiOptions(alerts.command('secret').description('print the secret that signs the webhook')).action(
    lazy(() => import('../commands/alerts.js'), 'printAlertSecret'),
  );
  withApiOptions(alerts.command('test').description('send a test message to each channel')).action(
    lazy(() => import('../commands/alerts.js'), 'testAlerts'),
  );
}
