import { Argument, type Command, Option } from 'commander';
import {
  addKey,
  addUser,
  listKeys,
  listUsers,
  printSignInLink,
  removeUser,
  revokeKey,
  setRole,
} from '../commands/access';
import { parseId, storeCommand, withApiOptions } from './options';

const ROLES = 'viewer, agent, warehouse, finance, supervisor, integrator or admin';
const userArgument = (): Argument => new Argument('<user>', 'their name or id');

const withLimits = (command: Command): Command =>
  command
    .option('--locations <ids...>', "a warehouse's locations")
    .option(
      '--sources <sources...>',
      'as whom it may report pickups: carrier, warehouse, driver or operator',
    );

export function addAccessCommands(sanad: Command): void {
  withApiOptions(sanad.command('console'))
    .description('print a link that signs a browser in to the console, as the holder of your key')
    .action(printSignInLink);

  const users = sanad.command('users').description('the people who work on a store');
  storeCommand(users, 'list', 'list them', true).action(listUsers);
  withLimits(storeCommand(users, 'add', 'add one; "sanad keys add --user" then gives them a key'))
    .argument('<name>', 'as audit trails will show it')
    .requiredOption('--role <role>', ROLES)
    .action(addUser);
  withLimits(storeCommand(users, 'set', "replace one's role, locations and sources"))
    .addArgument(userArgument())
    .requiredOption('--role <role>', ROLES)
    .action(setRole);
  storeCommand(users, 'remove', 'remove one, and revoke their keys')
    .addArgument(userArgument())
    .action(removeUser);

  const keys = sanad.command('keys').description("a store's API keys");
  storeCommand(keys, 'list', 'list them', true).action(listKeys);
  withLimits(storeCommand(keys, 'add', 'issue one, and show it this once'))
    .addOption(
      new Option('--user <user>', 'for this user, by name or id').conflicts([
        'name',
        'role',
        'locations',
        'sources',
      ]),
    )
    .option('--name <name>', 'or else for the program of this name')
    .option('--role <role>', `the program's: ${ROLES}`)
    .action(addKey);
  storeCommand(keys, 'revoke', 'revoke one')
    .argument('<id>', 'from "sanad keys list"', parseId)
    .action(revokeKey);
}
