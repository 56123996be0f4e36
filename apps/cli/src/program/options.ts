import type { LineUnits } from '@sanad/contracts';
import { parseDecimal } from '@sanad/tabular/typed-number';
import { messageOf } from '@sanad/telemetry/message-of';
import { withWesternDigits } from '@sanad/time';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { isValidId } from '../api/find-order';

/** Has commander show a parser's error as a usage error. */
export function asUsageError<T>(parse: (text: string) => T): (text: string) => T {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      throw new InvalidArgumentError(`${messageOf(error)}.`);
    }
  };
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
    return Number(text);
  };
}

export const port = wholeNumber(0, 65_535);

export function httpUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('It must be an http or https URL.');
  return text.replace(/(\/webhooks\/salla)?\/?$/, '');
}

export function parseId(text: string): string {
  const id = withWesternDigits(text);
  if (!isValidId(id)) throw new InvalidArgumentError('That is not an id.');
  return id;
}

export function lineUnits(text: string, earlier: LineUnits[] = []): LineUnits[] {
  const [, id, quantity] = /^(.+)=(-?\d+)$/.exec(withWesternDigits(text)) ?? [];
  if (id === undefined)
    throw new InvalidArgumentError("Write the line's id and its units, such as 123413414=2.");
  return [...earlier, { id, quantity: Number(quantity) }];
}

export const lineOption = (what: string): Option =>
  new Option('--line <line=units>', `${what}; give it once for each line`).argParser(lineUnits);

export const dataOption = (): Option =>
  new Option('--data <dir>', 'the data folder (default: ~/.local/share/sanad)');
export const demoOption = (): Option =>
  new Option('--demo', 'act on the demo, and not on the real Sanad').conflicts(['url', 'bus']);
export const busOption = (): Option =>
  new Option('--bus <bus>', 'what carries the events').choices(['embedded', 'kafka']);

export const actorOption = (): Option => new Option('--actor <name>', 'who says so').default('cli');
export const noFollowOption = (): Option => new Option('--no-follow', 'do not wait for the outcome');
export const againOption = (): Option =>
  new Option('--again', 'do it a second time, though the same was done a short while ago');
export const yesOption = (): Option => new Option('--yes', 'go ahead without asking');

const WHICH_STORE = 'the store (default: the only one)';
export const storeOption = (): Option => new Option('--store <id>', WHICH_STORE).argParser(parseId);
export const storeArgument = (): Argument => new Argument('[id]', WHICH_STORE).argParser(parseId);

/** An order's number may be any text, so only an empty one is refused here. */
export function parseOrderName(text: string): string {
  if (!/[\p{L}\p{N}]/u.test(text)) throw new InvalidArgumentError("Give the order's number or id.");
  return text.trim();
}

export const orderArgument = (): Argument =>
  new Argument('<order>', "the order's number or id").argParser(parseOrderName);

export const orderOption = (description = 'only this order, by its number or id'): Option =>
  new Option('--order <order>', description).argParser(parseOrderName);

export const orderInAnyStoreOption = (): Option =>
  orderOption('only this order, by its number or id; among several stores, a number needs --store');

export function withListenOptions(command: Command): Command {
  return command
    .option('--port <port>', "the API's port", port, 4700)
    .option('--host <host>', "the API's address", '127.0.0.1')
    .option('--ingress-port <port>', 'the port for webhooks', port, 4701)
    .option('--ingress-host <host>', 'the address for webhooks', '127.0.0.1')
    .option('--public-url <url>', 'the address at which Salla reaches the ingress port', httpUrl);
}

export function withApiOptions(command: Command): Command {
  return command
    .addOption(dataOption())
    .addOption(demoOption())
    .option('--url <url>', 'the gateway of a Sanad elsewhere; set SANAD_KEY or SANAD_ADMIN_KEY too', httpUrl)
    .option('--json', 'print JSON');
}

/** A subcommand that calls the API for one store. */
export const storeCommand = (
  parent: Command,
  name: string,
  description: string,
  isDefault = false,
): Command =>
  withApiOptions(parent.command(name, { isDefault }).description(description)).addOption(storeOption());

export const repeatable = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** The answers to what a file's reader may ask. */
export const withFileOptions = (command: Command): Command =>
  command
    .option('--column <column=header>', 'say which a column is, or "none"; may be repeated', repeatable)
    .option('--sheet <name>', 'read only this sheet; may be repeated', repeatable);

export const withReason = (command: Command): Command =>
  command.requiredOption('--reason <text>', 'why, for the record').addOption(actorOption());

export const withReasonAndVersion = (command: Command): Command =>
  withReason(command).option(
    '--expected-version <version>',
    "the order's version that this was decided on (default: the one that it has now)",
    wholeNumber(1, 1e9),
  );

export function amountOption(
  flags = '--amount <amount>',
  description = "in the order's currency, such as 129.50",
): Option {
  return new Option(flags, description).argParser(asUsageError((text) => parseDecimal(text, null)));
}

export const overrideOption = (description = 'pass a rule that allows it, with this reason code'): Option =>
  new Option('--override <code>', description).choices([
    'customer_request',
    'warehouse_error',
    'carrier_error',
    'goodwill',
    'other',
  ]);

/** What a reship takes, whether it is asked for or replaces a return. */
export const withReshipOptions = (command: Command): Command =>
  command
    .option('--from <location>', 'where from (default: where the order left from)', parseId)
    .addOption(
      amountOption('--collect <amount>', 'at the door, if nobody knows whether the order has been paid'),
    )
    .addOption(overrideOption());
