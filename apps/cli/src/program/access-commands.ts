import { Argument, type Command, Option } from 'commander';
import { lazy } from './lazy';
import { parseId, storeCommand, withApiOptions } from './options';

const ROLES = 'viewer, agent, warehouse, finance, supervisor, integrator or admin';
const userArgument = (): Argument => new Argument('<user>', 'their name or id');

const withLimits = (command: Command): Command =>
  command
    .option('--locations <ids...>', "a warehouse's locations")
    .option(
      '--sources <sources...>',
      'as whom it may report pickups: carrier, warehouse, driver or operator; or none',
    )
    .option('--providers <ids...>', 'the payment providers that it may act as; or none')
    .option('--systems <ids...>', 'the systems that it may acknowledge as; or none');

export function addAccessCommands(sanad: Command): void {
  withApiOptions(sanad.command('console'))
    .description('print a link that signs a browser in to the console, as the holder of your key')
    .action(lazy(() => import('../commands/access.js'), 'printSignInLink'));

  const users = sanad.command('users').description('the people who work on a store');
  storeCommand(users, 'list', 'list them', true).action(
    lazy(() => import('../commands/access.js'), 'listUsers'),
  );
  withLimits(storeCommand(users, 'add', 'add one; "sanad users invite" then lets them get a key'))
    .argument('<name>', 'as audit trails will show it')
    .requiredOption('--role <role>', ROLES)
    .action(lazy(() => import('../commands/access.js'), 'addUser'));
  storeCommand(users, 'invite', 'print a link with which one gets a key that nobody else sees')
    .addArgument(userArgument())
    .option('--withdraw', 'end the link that was made, and make no other')
    .action(lazy(() => import('../commands/access.js'), 'inviteUser'));
  users
    .command('accept')
    .description('accept an invitation, and show your key this once')
    .argument('<link>', 'as you were sent it')
    .option('--json', 'print JSON')
    .action(lazy(() => import('../commands/access.js'), 'acceptInvitation'));
  withLimits(storeCommand(users, 'set', "change one's role or its limits; what is not named stays"))
    .addArgument(userArgument())
    .option('--role <role>', ROLES)
    .action(lazy(() => import('../commands/access.js'), 'setRole'));
  storeCommand(users, 'remove', 'remove one, and revoke their keys')
    .addArgument(userArgument())
    .action(lazy(() => import('../commands/access.js'), 'removeUser'));

  const keys = sanad.command('keys').description("a store's API keys");
  storeCommand(keys, 'list', 'list them', true).action(
    lazy(() => import('../commands/access.js'), 'listKeys'),
  );
  withLimits(storeCommand(keys, 'add', 'issue one, and show it this once'))
    .addOption(
      new Option('--user <user>', 'for this user, by name or id').conflicts([
        'name',
        'role',
        'locations',
        'sources',
        'providers',
        'systems',
      ]),
    )
    .option('--name <name>', 'or else for the program of this name')
    .option('--role <role>', `the program's: ${ROLES}`)
    .action(lazy(() => import('../commands/access.js'), 'addKey'));
  storeCommand(keys, 'verify', 'confirm that an invited key is in the hands of the person it names')
    .argument('<id>', 'from "sanad keys list"', parseId)
    .action(lazy(() => import('../commands/access.js'), 'verifyKey'));
  storeCommand(keys, 'revoke', 'revoke one')
    .argument('<id>', 'from "sanad keys list"', parseId)
    .action(lazy(() => import('../commands/access.js'), 'revokeKey'));
}
