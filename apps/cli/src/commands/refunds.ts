import type { LineUnits, Money } from '@sanad/contracts';
import type { OperationView, PaidAlready, RefundView } from '@sanad/contracts/api';
import { parseAmount, sumOf, toMoney } from '@sanad/money';
import { setTimeout } from 'node:timers/promises';
import { goesAhead } from '../agrees';
import { connectToStore, type StoreClient, type StoreOptions } from '../api/connect';
import { connectToOrder, orderNumbersIn } from '../api/find-order';
import { printJson, printLines, printTable } from '../print';
import { withHints } from '../print-failure';
import { instantOf } from '../typed-time';
import { commandTerms, optionalMoney, type OrderCommandOptions } from './order-terms';
import { howToRecord, moneyText, OPERATION_HEADER, operationRows } from './payments';

export interface RefundOptions extends OrderCommandOptions {
  amount?: string;
  method?: string;
  reference?: string;
  paidAt?: string;
  line?: LineUnits[];
  shipping?: boolean;
  paid?: string;
  inSalla?: boolean;
  key?: string;
  yes?: boolean;
  follow?: boolean;
  state?: OperationView['state'];
  succeeded?: boolean;
  failed?: boolean;
}

const partsOf = (refund: RefundView): OperationView[] => [refund, ...refund.other_parts];

function addUp(amounts: Money[], currency: string): Money {
  const minor = sumOf(amounts.map(({ amount }) => parseAmount(amount, currency).minor));
  return toMoney({ minor, currency });
}

const totalText = (parts: OperationView[], currency: string): string =>
  moneyText(
    addUp(
      parts.map(({ amount }) => amount),
      currency,
    ),
  );

function sharesText(parts: OperationView[], currency: string): string {
  const shares = parts.flatMap((part) => Object.entries<Money>({ ...part.shares }));
  return [...new Set(shares.map(([name]) => name))]
    .flatMap((name) => {
      const { amount } = addUp(
        shares.flatMap(([other, money]) => (other === name ? money : [])),
        currency,
      );
      return Number(amount) === 0 ? [] : `${name} ${amount}`;
    })
    .join(', ');
}

const routeText = ({ via, provider }: OperationView): string =>
  via === 'outside' ? 'by hand' : `through ${provider ?? 'Salla'}`;

function previewLines(preview: RefundView, isPaid: boolean): string[] {
  // A record completes one part. The others were sent before.
  const parts = isPaid ? [preview] : partsOf(preview);
  const { currency } = preview.amount;
  const what = `a refund of ${totalText(parts, currency)}: ${sharesText(parts, currency)}.`;
  if (isPaid) return [`This would record ${what}`];
  if (parts.length === 1) return [`This would send, ${routeText(preview)}, ${what}`];
  return [
    `This would make, in ${parts.length} parts, ${what}`,
    ...parts.map(
      (part) =>
        `  ${moneyText(part.amount)} ${routeText(part)}${part.via === 'outside' ? ': Sanad cannot send it, so you pay it and record that' : ''}`,
    ),
  ];
}

function printRefund(refund: RefundView, { json }: StoreOptions): void {
  if (json) return printJson(refund);
  const parts = partsOf(refund);
  const outcome = ({ state, detail }: OperationView): string => `${state}${detail ? `. ${detail}` : ''}`;
  const inState = (wanted: OperationView['state']) => parts.filter(({ state }) => state === wanted);
  const { id, kind, amount } = refund;
  printLines([
    ...(parts.length === 1
      ? [`The ${kind} ${id} of ${moneyText(amount)}: ${outcome(refund)}`]
      : [
          `The refund of ${totalText(parts, amount.currency)} has ${parts.length} parts, and ${totalText(inState('succeeded'), amount.currency)} has been paid:`,
          ...parts.map(
            (part) => `  ${part.id} of ${moneyText(part.amount)} ${routeText(part)}: ${outcome(part)}`,
          ),
        ]),
    // One approval covers every part.
    refund.state === 'awaiting_approval' && `Another person must run "sanad refund approve ${id}".`,
    ...inState('unknown').map(
      (part) =>
        `Do not send it again. Once you know, run "sanad refund review ${part.id} --succeeded" or "--failed".`,
    ),
    ...inState('to_record').flatMap(howToRecord),
  ]);
}

/** Waits until no part is pending. Each read also brings the parts that were added just before sending. */
async function follow(api: StoreClient, asked: RefundView, { json }: StoreOptions): Promise<RefundView> {
  const shown = new Set<string>();
  let refund = asked;
  for (let waitMs = 100; ; waitMs = Math.min(2_000, waitMs * 1.5)) {
    const pending = partsOf(refund).filter(({ state }) => state === 'pending');
    if (pending.length === 0) return refund;
    for (const { detail } of pending) {
      if (!detail || json || shown.has(detail)) continue;
      shown.add(detail);
      printLines([detail]);
    }
    await setTimeout(waitMs);
    refund = await api.call('GET /refunds/{id}', { id: refund.id });
  }
}

/** Shows what it comes to, asks, and waits for the outcome. Exits 1 unless all of it was paid. */
export async function refundOrder(name: string, options: RefundOptions): Promise<void> {
  const { api, store, order } = await connectToOrder(name, options);
  const { line: lines, paid: reference, inSalla, method, key } = options;
  if (inSalla && !reference) throw new Error('--in-salla goes with --paid');
  if (method && !reference) throw new Error('--method goes with --paid');
  if (options.paidAt && !reference) throw new Error('--paid-at goes with --paid');
  const paid_at = instantOf(options.paidAt, store.timezone);
  const paid: PaidAlready | undefined = reference
    ? { reference, method, paid_at, via: inSalla ? 'salla_dashboard' : 'outside' }
    : undefined;
  // The version is read before the preview, so that what is agreed to is what is sent.
  const body = {
    ...(await commandTerms(api, order.id, options)),
    amount: await optionalMoney(api, order.id, options.amount),
    lines,
    ...(options.shipping === false && { include_shipping: false }),
    paid,
  };
  const post = (preview?: true, idempotencyKey?: string): Promise<RefundView> =>
    withHints(
      api.call('POST /orders/{id}/refunds', { id: order.id, query: { preview }, body, idempotencyKey }),
      {
        cannot_send: 'To record it, run this command again with --paid REFERENCE',
      },
    );
  if (!options.yes) {
    const preview = await post(true);
    printLines(options.json ? [JSON.stringify(preview)] : previewLines(preview, paid !== undefined));
  }
  if (!(await goesAhead(options))) return;
  const asked = await post(undefined, key);
  const refund = options.follow && !paid ? await follow(api, asked, options) : asked;
  printRefund(refund, options);
  const awaited = paid ? [refund] : partsOf(refund);
  if (options.follow && awaited.some(({ state }) => state !== 'succeeded')) process.exitCode = 1;
}

export async function listRefunds(options: RefundOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const refunds = await api.all('GET /refunds', { query: { state: options.state } });
  if (options.json) printJson(refunds);
  else if (refunds.length === 0) console.log('No refunds.');
  else printTable(OPERATION_HEADER, operationRows(refunds, await orderNumbersIn(api, refunds)));
}

export async function settleRefund(
  action: 'approve' | 'review' | 'cancel',
  id: string,
  options: RefundOptions,
): Promise<void> {
  const { reason, actor, succeeded = false, failed, reference } = options;
  if (action === 'review' && !succeeded && !failed) throw new Error('Say --succeeded or --failed');
  const { api } = await connectToStore(options);
  const body = { reason, actor, ...(action === 'review' && { succeeded, reference }) };
  printRefund(await api.call(`POST /refunds/{id}/${action}`, { id, body }), options);
}
