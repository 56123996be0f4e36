import type { Money } from '@sanad/contracts';
import type { OperationView, PaymentsView } from '@sanad/orders';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines, printTable } from '../print';
import { instantOf } from '../typed-time';
import { moneyFor, type Signed } from './order-actions';

export interface PaymentOptions extends Signed {
  amount?: string;
  method?: string;
  reference?: string;
  paidAt?: string;
}

export const moneyText = (money: Money | null | undefined): string =>
  money ? `${money.currency} ${money.amount}` : 'unknown';

export const OPERATION_HEADER = ['ID', 'ORDER', 'KIND', 'STATE', 'AMOUNT', 'VIA', 'DETAIL'];

export const operationRow = ({ id, order_id, kind, state, amount, via, provider, detail }: OperationView) => [
  id,
  order_id,
  kind,
  state,
  moneyText(amount),
  provider ?? via,
  detail,
];

export const recordRefundCommand = (orderId: string, amount: string): string =>
  `sanad refund ${orderId} --amount ${amount} --paid REFERENCE --reason WHY`;

/** What a person must do about a refund, or a part of one, that is left to record. */
export const howToRecord = ({ id, order_id, amount }: OperationView): string[] => [
  `${moneyText(amount)} is left to record. Pay it to the customer yourself, then run:`,
  `  ${recordRefundCommand(order_id, amount.amount)}`,
  `If it will not be paid, run "sanad refund cancel ${id} --reason WHY".`,
];

function noteOn({ set_aside, reversed, restores, reason }: PaymentsView['entries'][number]): string | null {
  const notes = [
    reversed && 'Reversed',
    restores && `Restores ${restores}`,
    set_aside ? `Set aside. ${set_aside}` : reason,
  ];
  return notes.filter(Boolean).join('. ') || null;
}

function printPayments(payments: PaymentsView, { json }: StoreOptions): void {
  if (json) return printJson(payments);
  const { state, captured, refunded, refundable, cod, entries, operations } = payments;
  printLines([
    `${state}: ${moneyText(captured)} captured, ${moneyText(refunded)} refunded, and ${moneyText(refundable)} can be refunded.`,
    cod &&
      `Cash on delivery of ${moneyText(cod.amount)} is ${cod.state}. ${moneyText(cod.remitted)} has been remitted.`,
  ]);
  if (entries.length > 0)
    printTable(
      ['ENTRY', 'AT', 'KIND', 'AMOUNT', 'METHOD', 'SOURCE', 'REFERENCE', 'NOTE'],
      entries.map((entry) => [
        entry.id,
        entry.occurred_at,
        entry.kind,
        moneyText(entry.amount),
        entry.method,
        entry.source,
        entry.reference,
        noteOn(entry),
      ]),
    );
  const unpaid = operations.filter((operation) => operation.state !== 'succeeded');
  if (unpaid.length > 0) printTable(OPERATION_HEADER, unpaid.map(operationRow));
  printLines(unpaid.filter((operation) => operation.state === 'to_record').flatMap(howToRecord));
}

export async function showPayments(orderId: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printPayments(await api.call('GET', `${path}/orders/${orderId}/payments`), options);
}

export async function recordPayment(orderId: string, options: PaymentOptions): Promise<void> {
  const { api, store, path } = await storeClient(options);
  const { reference, method, actor } = options;
  const paid_at = instantOf(options.paidAt, store.timezone);
  const amount = await moneyFor(api, `${path}/orders/${orderId}`, options.amount);
  printPayments(
    await api.call('POST', `${path}/orders/${orderId}/payments`, {
      amount,
      reference,
      method,
      paid_at,
      actor,
    }),
    options,
  );
}

export async function correctEntry(
  route: 'reversal' | 'restore',
  orderId: string,
  entryId: string,
  options: PaymentOptions,
): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor } = options;
  printPayments(
    await api.call('POST', `${path}/orders/${orderId}/payments/${entryId}/${route}`, { reason, actor }),
    options,
  );
}
