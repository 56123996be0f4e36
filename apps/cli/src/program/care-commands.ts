import { type Command, Option } from 'commander';
import { lazy } from './lazy';
import {
  actorOption,
  dataOption,
  orderOption,
  parseId,
  storeArgument,
  storeCommand,
  withApiOptions,
  withReason,
  yesOption,
} from './options';

function addRecoveryCommands(sanad: Command): void {
  const recovery = sanad
    .command('recovery')
    .description('resume after a restore or a failover of PostgreSQL');
  withApiOptions(recovery.command('show', { isDefault: true }).description('list what waits')).action(
    lazy(() => import('../commands/recovery.js'), 'showRecovery'),
  );
  withApiOptions(
    recovery.command('nothing-lost').description('undo every pause, after a failover that lost nothing'),
  )
    .addOption(actorOption())
    .addOption(yesOption())
    .action(lazy(() => import('../commands/recovery.js'), 'sayNothingLost'));
  withApiOptions(
    recovery.command('confirm').description("let a restored store's keys and webhooks work again"),
  )
    .addArgument(storeArgument())
    .option('--erasures-repeated', 'whoever was erased since the backup has been erased again')
    .addOption(actorOption())
    .addOption(yesOption())
    .action(lazy(() => import('../commands/recovery.js'), 'confirmRestore'));
}

/** Backups, keys and erasure. */
export function addCareCommands(sanad: Command, stores: Command): void {
  sanad
    .command('backup')
    .description('write a running Sanad to one file, which SANAD_BACKUP_PASSPHRASE encrypts')
    .argument('<file>', 'such as sanad-2027-01-31.tar')
    .addOption(dataOption())
    .action(lazy(() => import('../backup/backup.js'), 'backUp'));
  sanad
    .command('restore')
    .description('unpack a backup into an empty data folder, with its stores paused')
    .argument('<file>')
    .addOption(dataOption())
    .action(lazy(() => import('../backup/restore.js'), 'restore'));
  addRecoveryCommands(sanad);
  sanad
    .command('rotate-key')
    .description("replace the data folder's encryption key, while Sanad is stopped")
    .option('--finish', 'once it runs again: delete the previous key, if nothing needs it')
    .addOption(dataOption())
    .action(lazy(() => import('../commands/rotate-key.js'), 'rotateKey'));

  withReason(storeCommand(sanad, 'erase', "erase a customer's name, phone, e-mail and addresses"))
    .addOption(new Option('--customer <id>', "the orders' customer_id").argParser(parseId).conflicts('order'))
    .addOption(orderOption('only from this order, by its number or id'))
    .addOption(yesOption())
    .action(lazy(() => import('../commands/erase.js'), 'eraseDetails'));
  withApiOptions(
    stores.command('erase').description('delete all that Sanad holds of a store, and take no more'),
  )
    .argument('<id>', "the store's Salla merchant id", parseId)
    .option('--lift', 'let an erased store be connected again')
    .addOption(yesOption())
    .action(lazy(() => import('../commands/erase.js'), 'eraseStore'));
}
