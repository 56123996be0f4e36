import type { Money } from '@sanad/contracts';
import type { OperationView, PaymentsView } from '@sanad/contracts/api';
import type { StoreOptions } from '../api/connect';
import { connectToOrder, type FoundOrder, type OrderNumbers } from '../api/find-order';
import { printJson, printLines, printTable, type Row } from '../print';
import { instantOf } from '../typed-time';
import { inOrderCurrency, type ReasonOptions } from './order-terms';

interface PaymentOptions extends StoreOptions {
  amount: string;
  method: string;
  reference: string;
  paidAt?: string;
  actor: string;
}

export const moneyText = (money: Money | null | undefined): string =>
  money ? `${money.currency} ${money.amount}` : 'unknown';

export const OPERATION_HEADER = ['ID', 'ORDER', 'KIND', 'STATE', 'AMOUNT', 'VIA', 'DETAIL'];

export const operationRows = (operations: OperationView[], numberOf: OrderNumbers): Row[] =>
  operations.map(({ id, order_id, kind, state, amount, via, provider, detail }) => [
    id,
    numberOf(order_id),
    kind,
    state,
    moneyText(amount),
    provider ?? via,
    detail,
  ]);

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

function printPayments(payments: PaymentsView, order: FoundOrder, { json }: StoreOptions): void {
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
  if (unpaid.length > 0)
    printTable(
      OPERATION_HEADER,
      operationRows(unpaid, () => order.number),
    );
  printLines(unpaid.filter((operation) => operation.state === 'to_record').flatMap(howToRecord));
}

export async function showPayments(name: string, options: StoreOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  printPayments(await api.call('GET /orders/{id}/payments', { id: order.id }), order, options);
}

export async function recordPayment(name: string, options: PaymentOptions): Promise<void> {
  const { api, store, order } = await connectToOrder(name, options);
  const { reference, method, actor } = options;
  const paid_at = instantOf(options.paidAt, store.timezone);
  const body = {
    amount: await inOrderCurrency(api, order.id, options.amount),
    reference,
    method,
    paid_at,
    actor,
  };
  printPayments(await api.call('POST /orders/{id}/payments', { id: order.id, body }), order, options);
}

export async function correctEntry(
  correction: 'reversal' | 'restore',
  name: string,
  entry: string,
  options: ReasonOptions,
): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const input = { id: order.id, entry, body: { reason: options.reason, actor: options.actor } };
  printPayments(await api.call(`POST /orders/{id}/payments/{entry}/${correction}`, input), order, options);
}
