import type { LineUnits, Money } from '@sanad/contracts';
import type { OperationView, PaymentsView } from '@sanad/orders';
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines, printTable } from '../print';
import { moneyFor, type Signed, termsFor } from './order-actions';

export interface PaymentOptions extends Signed {
  amount?: string;
  method?: string;
  reference?: string;
  line?: LineUnits[];
  paid?: string;
  inSalla?: boolean;
  key?: string;
  yes?: boolean;
  follow?: boolean;
  state?: string;
  succeeded?: boolean;
  failed?: boolean;
}

const moneyText = (money: Money | null | undefined): string =>
  money ? `${money.currency} ${money.amount}` : 'unknown';

const OPERATION_HEADER = ['ID', 'ORDER', 'KIND', 'STATE', 'AMOUNT', 'VIA', 'DETAIL'];

const operationRow = ({ id, order_id, kind, state, amount, via, provider, detail }: OperationView) => [
  id,
  order_id,
  kind,
  state,
  moneyText(amount),
  provider ?? via,
  detail,
];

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
        entry.set_aside ? `Set aside. ${entry.set_aside}` : entry.reason,
      ]),
    );
  const unpaid = operations.filter((operation) => operation.state !== 'succeeded');
  if (unpaid.length > 0) printTable(OPERATION_HEADER, unpaid.map(operationRow));
}

export async function showPayments(orderId: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printPayments(await api.call('GET', `${path}/orders/${orderId}/payments`), options);
}

export async function recordPayment(orderId: string, options: PaymentOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reference, method, actor } = options;
  const amount = await moneyFor(api, `${path}/orders/${orderId}`, options.amount);
  printPayments(
    await api.call('POST', `${path}/orders/${orderId}/payments`, { amount, reference, method, actor }),
    options,
  );
}

export async function reverseEntry(orderId: string, entryId: string, options: PaymentOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor } = options;
  printPayments(
    await api.call('POST', `${path}/orders/${orderId}/payments/${entryId}/reversal`, { reason, actor }),
    options,
  );
}

function printRefund(refund: OperationView, { json }: StoreOptions): void {
  if (json) return printJson(refund);
  const { id, kind, amount, state, detail } = refund;
  printLines([
    `The ${kind} ${id} of ${moneyText(amount)}: ${state}${detail ? `. ${detail}` : ''}`,
    state === 'awaiting_approval' && `Another person must run "sanad refund approve ${id}".`,
    state === 'unknown' &&
      `Do not send it again. Once you know, run "sanad refund review ${id} --succeeded" or "--failed".`,
  ]);
}

/** Shows what it comes to, asks, and waits for the outcome. Exits 1 unless it was paid. */
export async function refundOrder(orderId: string, options: PaymentOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { line: lines, paid: reference, inSalla, key = randomUUID() } = options;
  if (inSalla && !reference) throw new Error('--in-salla goes with --paid');
  const paid = reference ? { reference, via: inSalla ? 'salla_dashboard' : 'outside' } : undefined;
  // The version is read before the preview, so that what is agreed to is what is sent.
  const body = {
    ...(await termsFor(api, `${path}/orders/${orderId}`, options)),
    amount: await moneyFor(api, `${path}/orders/${orderId}`, options.amount),
    lines,
    paid,
  };
  const refunds = `${path}/orders/${orderId}/refunds`;
  if (!options.yes) {
    const preview = await api.call<OperationView>('POST', `${refunds}?preview=true`, body);
    const parts = Object.entries<Money>({ ...preview.shares }).filter(
      ([, { amount }]) => Number(amount) !== 0,
    );
    const verb = paid ? 'record' : `send, through ${preview.provider ?? 'Salla'},`;
    const shares = parts.map(([part, { amount }]) => `${part} ${amount}`).join(', ');
    printLines([
      options.json
        ? JSON.stringify(preview)
        : `This would ${verb} a refund of ${moneyText(preview.amount)}: ${shares}.`,
    ]);
  }
  if (!(await goesAhead(options))) return;
  let refund = await api.call<OperationView>('POST', refunds, body, key);
  let lastShown = '';
  for (
    let waitMs = 100;
    options.follow && refund.state === 'pending';
    waitMs = Math.min(2_000, waitMs * 1.5)
  ) {
    if (refund.detail && refund.detail !== lastShown && !options.json) {
      lastShown = refund.detail;
      printLines([lastShown]);
    }
    await setTimeout(waitMs);
    refund = await api.call('GET', `${path}/refunds/${refund.id}`);
  }
  printRefund(refund, options);
  if (options.follow && refund.state !== 'succeeded') process.exitCode = 1;
}

export async function listRefunds(options: PaymentOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const refunds = await api.all<OperationView>(`${path}/refunds`, { state: options.state });
  if (options.json) printJson(refunds);
  else if (refunds.length === 0) console.log('There is none.');
  else printTable(OPERATION_HEADER, refunds.map(operationRow));
}

export async function settleRefund(
  action: 'approve' | 'review' | 'cancel',
  id: string,
  options: PaymentOptions,
): Promise<void> {
  const { reason, actor, succeeded = false, failed, reference } = options;
  if (action === 'review' && !succeeded && !failed) throw new Error('Say --succeeded or --failed');
  const { api, path } = await storeClient(options);
  const body = { reason, actor, ...(action === 'review' && { succeeded, reference }) };
  printRefund(await api.call('POST', `${path}/refunds/${id}/${action}`, body), options);
}
