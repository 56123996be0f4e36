import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CommandOptions } from '../commands/order-actions';
import { lazy } from './lazy';
import {
  againOption,
  lineOption,
  lineUnits,
  noFollowOption,
  orderArgument,
  overrideOption,
  parseId,
  parseOrderName,
  storeCommand,
  wholeNumber,
  withReason,
  withReasonAndVersion,
  withReshipOptions,
} from './options';

const commandEach = lazy(() => import('../commands/order-actions.js'), 'commandEach');
const settleRequest = lazy(() => import('../commands/order-actions.js'), 'settleRequest');

const ORDERS = [
  '<orders...>',
  'their numbers or ids',
  (name: string, names: string[] = []) => [...names, parseOrderName(name)],
] as const;

function coordinates(text: string): CommandOptions['coordinates'] {
  const [, lat, lng] = /^(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (!lat || !lng)
    throw new InvalidArgumentError('Write the latitude and the longitude, such as 24.69,46.68.');
  return { lat: Number(lat), lng: Number(lng) };
}

function fieldValue(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Write the field and its value, such as location=500100.');
  return [...earlier, [name, value]];
}

const withAddress = (command: Command): Command =>
  command
    .option('--country <name>', 'its code or name')
    .option('--city <name>', 'in Arabic or English')
    .option('--district <name>', 'in Arabic or English')
    .option('--street <name>', 'or its number')
    .option('--address-line <text>', 'the address as one line')
    .option('--postal-code <code>', 'five digits in Saudi Arabia')
    .option('--short-address <code>', 'the National Address code, such as RRRD2929')
    .option('--building-number <number>', 'four digits in Saudi Arabia')
    .option('--additional-number <number>', 'four digits in Saudi Arabia')
    .option('--coordinates <lat,lng>', "Salla's orders need them", coordinates);

function addOrderCommands(sanad: Command): void {
  const command = (name: string, description: string): Command =>
    withReasonAndVersion(storeCommand(sanad, name, description));

  storeCommand(sanad, 'commands', 'list what an order allows now, and why it does not allow the rest')
    .addArgument(orderArgument())
    .action(lazy(() => import('../commands/handling.js'), 'showCommands'));
  storeCommand(
    sanad,
    'handling',
    "show an order's holds, fulfillments, parcels, reships, returns and requests",
  )
    .addArgument(orderArgument())
    .action(lazy(() => import('../commands/handling.js'), 'showHandling'));

  command('hold', 'hold an order; a warehouse that has it is asked to stop')
    .addArgument(orderArgument())
    .addOption(againOption())
    .action((id: string, options: CommandOptions) => commandEach('hold', [id], options));
  command('release', 'release orders from hold')
    .argument(...ORDERS)
    .option('--hold <id>', 'only this hold', parseId)
    .action((ids: string[], options: CommandOptions) => commandEach('release', ids, options));
  command('fulfill', 'send the warehouse older orders, or confirm ones that are paid at the door')
    .argument(...ORDERS)
    .option('--from <location>', 'where they are, if Salla does not show their branch', parseId)
    .action((ids: string[], options: CommandOptions) => commandEach('fulfill', ids, options));
  command('cancel', 'cancel an order, or some of its units, and wait for the outcome')
    .addArgument(orderArgument())
    .addOption(lineOption('only these'))
    .addOption(overrideOption())
    .addOption(noFollowOption())
    .addOption(againOption())
    .action(lazy(() => import('../commands/order-actions.js'), 'cancelOrder'));
  withAddress(command('change-address', "replace an order's whole address, and wait for the outcome"))
    .addArgument(orderArgument())
    .addOption(overrideOption())
    .addOption(noFollowOption())
    .action(lazy(() => import('../commands/order-actions.js'), 'changeAddress'));

  command('command', 'give an order a command that "sanad commands" lists')
    .argument('<command>', 'its name')
    .addArgument(orderArgument())
    .option('--set <field=value>', 'a field of the request; give it once for each', fieldValue)
    .addOption(overrideOption())
    .addOption(againOption())
    .action(lazy(() => import('../commands/declared-command.js'), 'giveCommand'));

  const request = sanad.command('request').description("an order's pending cancel or address change");
  withReason(storeCommand(request, 'withdraw', 'withdraw it, if it has not been sent to Salla'))
    .addArgument(orderArgument())
    .action((id: string, options: CommandOptions) => settleRequest('withdraw', id, options));
  withReason(storeCommand(request, 'review', 'say what became of one whose outcome is unknown'))
    .addArgument(orderArgument())
    .addOption(new Option('--applied', "Salla's dashboard shows it").conflicts('unapplied'))
    .option('--unapplied', 'it does not')
    .action((id: string, options: CommandOptions) => settleRequest('review', id, options));

  const reship = sanad.command('reship').description('ship units again, at no charge');
  withReshipOptions(
    withAddress(
      withReasonAndVersion(
        storeCommand(reship, 'order', "to the order's address, unless another is given", true),
      ),
    ),
  )
    .addArgument(orderArgument())
    .addOption(lineOption('only these, and not all that has left'))
    .addOption(againOption())
    .action(lazy(() => import('../commands/order-actions.js'), 'reshipOrder'));
  withReason(storeCommand(reship, 'withdraw', 'withdraw what has not left of one'))
    .addArgument(orderArgument())
    .argument('<reship>', 'its id, from "sanad handling"', parseId)
    .action(lazy(() => import('../commands/order-actions.js'), 'withdrawReship'));
}

function addWarehouseCommands(sanad: Command): void {
  const fulfillments = sanad
    .command('fulfillments')
    .description('what the warehouses have been asked to ship');
  storeCommand(fulfillments, 'list', 'list them, newest first', true)
    .option('--location <id>', "only this location's", parseId)
    .option('--state <state>', 'only those in this state, such as stopping')
    .action(lazy(() => import('../commands/fulfillments.js'), 'listFulfillments'));
  storeCommand(fulfillments, 'status', 'show what waits for each location, and whether it answers').action(
    lazy(() => import('../commands/fulfillments.js'), 'showQueues'),
  );
  withReasonAndVersion(
    storeCommand(fulfillments, 'override', "rule on a warehouse's excess, or answer a stop for it"),
  )
    .argument('<id>', 'which one', parseId)
    .addOption(
      new Option('--ruling <ruling>', '"stopped" is for a warehouse that cannot answer')
        .choices(['accept_excess', 'dismiss_excess', 'stopped'])
        .makeOptionMandatory(),
    )
    .addOption(overrideOption('the reason code').makeOptionMandatory())
    .action(lazy(() => import('../commands/fulfillments.js'), 'overrideFulfillment'));

  storeCommand(sanad, 'warehouse', 'run the reference warehouse, which ships nothing, for a test store')
    .requiredOption('--location <id>', 'the location that it answers for', parseId)
    .option('--own-labels', "make up a waybill for every parcel, and never wait for Salla's")
    .option(
      '--missing <item=units>',
      'pick this item or SKU short by so many; give it once for each',
      lineUnits,
    )
    .option('--step-seconds <seconds>', 'how long each step takes', wholeNumber(0, 86_400), 0)
    .option('--kafka <brokers>', 'take the commands from these brokers, and not from the API')
    .action(lazy(() => import('../commands/warehouse.js'), 'runWarehouse'));
}

export function addHandlingCommands(sanad: Command): void {
  addOrderCommands(sanad);
  addWarehouseCommands(sanad);
}
