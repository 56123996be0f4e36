import { type Command, Option } from 'commander';
import type { ReasonOptions } from '../commands/order-terms';
import type { RefundOptions } from '../commands/refunds';
import { lazy } from './lazy';
import {
  actorOption,
  againOption,
  amountOption,
  lineOption,
  noFollowOption,
  orderArgument,
  parseId,
  storeCommand,
  withFileOptions,
  withReason,
  withReasonAndVersion,
  yesOption,
} from './options';

const correctEntry = lazy(() => import('../commands/payments.js'), 'correctEntry');
const settleRefund = lazy(() => import('../commands/refunds.js'), 'settleRefund');

export function addMoneyCommands(sanad: Command): void {
  const payments = sanad.command('payments').description("an order's payments journal");
  storeCommand(payments, 'show', 'show its entries and totals', true)
    .addArgument(orderArgument())
    .action(lazy(() => import('../commands/payments.js'), 'showPayments'));
  storeCommand(payments, 'record', 'record a bank transfer, or another payment that Sanad did not ask for')
    .addArgument(orderArgument())
    .addOption(amountOption().makeOptionMandatory())
    .requiredOption('--reference <text>', "the bank's; the same one is recorded once")
    .option('--method <slug>', 'how it was paid', 'bank')
    .option('--paid-at <time>', 'the day or time at which it was paid (default: now)')
    .addOption(actorOption())
    .action(lazy(() => import('../commands/payments.js'), 'recordPayment'));
  for (const [name, route, description] of [
    ['reverse', 'reversal', 'take back an entry that is wrong; this moves no money'],
    ['restore', 'restore', 'book again an entry from Salla or a delivery that was reversed by mistake'],
  ] as const)
    withReason(storeCommand(payments, name, description))
      .addArgument(orderArgument())
      .argument('<entry>', "the entry's id", parseId)
      .action((orderId: string, entryId: string, options: ReasonOptions) =>
        correctEntry(route, orderId, entryId, options),
      );

  const refund = sanad.command('refund').description('give money back');
  withReasonAndVersion(
    storeCommand(refund, 'order', 'refund an amount or some units, and wait for the outcome', true),
  )
    .addArgument(orderArgument())
    .addOption(amountOption().conflicts('line'))
    .addOption(lineOption('with their share of discount, shipping and tax'))
    .addOption(new Option('--no-shipping', 'with --line: leave out shipping and fees').conflicts('amount'))
    .option('--paid <reference>', 'only record it: it has been paid already')
    .option('--paid-at <time>', 'with --paid: the day or time at which it was paid (default: now)')
    .option('--in-salla', "with --paid: it was made in Salla's dashboard")
    .option(
      '--method <slug>',
      'with --paid: how it was paid, such as cash or tabby_installment (default: bank)',
    )
    .option('--key <key>', 'an idempotency key: each key is one refund, however often it is sent')
    .addOption(againOption().conflicts(['key', 'paid']))
    .addOption(noFollowOption())
    .addOption(yesOption())
    .action(lazy(() => import('../commands/refunds.js'), 'refundOrder'));
  storeCommand(refund, 'list', 'list the refunds, newest first')
    .option('--state <state>', 'only those in this state, such as unknown or to_record')
    .action(lazy(() => import('../commands/refunds.js'), 'listRefunds'));
  const settling = (action: 'approve' | 'review' | 'cancel', description: string): Command =>
    withReason(storeCommand(refund, action, description))
      .argument('<id>', 'which one', parseId)
      .action((id: string, options: RefundOptions) => settleRefund(action, id, options));
  settling('approve', "approve another person's that is above the store's threshold");
  settling('cancel', 'withdraw one that awaits approval, is left to record, or has not been sent to Salla');
  settling('review', 'say what became of one whose outcome is unknown')
    .addOption(new Option('--succeeded', 'it was paid').conflicts('failed'))
    .option('--failed', 'it was not')
    .option('--reference <text>', 'its id at Salla or the provider');

  const cod = sanad.command('cod').description('cash on delivery');
  withFileOptions(
    storeCommand(cod, 'import', "match a carrier's statement by waybill, and list what does not agree"),
  )
    .argument('<file>', 'CSV or XLSX')
    .option('--amount-column <header>', 'the column that holds what was collected')
    .option(
      '--reference <text>',
      "the carrier's number for this payout, if an earlier one had the same lines",
    )
    .option('--preview', 'only say how the file is read')
    .addOption(actorOption())
    .action(lazy(() => import('../commands/cod.js'), 'importStatement'));
  storeCommand(cod, 'list', 'list the orders whose cash is in one state', true)
    .addOption(
      new Option('--state <state>', 'which')
        .choices(['due', 'collected', 'remitted', 'overdue', 'has_remittance', 'before_connection'])
        .default('collected'),
    )
    .action(lazy(() => import('../commands/cod.js'), 'listCod'));

  storeCommand(
    sanad,
    'provider',
    'run the reference payment provider, which moves no money, for a test store',
  )
    .option('--id <id>', 'the provider that it answers as', parseId, 'reference')
    .option('--kafka <brokers>', "take every store's commands from these brokers, and not from the API")
    .action(lazy(() => import('../commands/provider.js'), 'runProvider'));
}
