import type { LineUnits } from '@sanad/contracts';
import type { ReturnView } from '@sanad/orders';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines, printTable } from '../print';
import { withHints } from '../print-failure';
import { RETURN_HEADER, returnRow } from './handling';
import { moneyFor, type Signed, termsFor } from './order-actions';
import { moneyText, recordRefundCommand } from './payments';

export interface ReturnOptions extends Signed {
  state?: string;
  line?: LineUnits[];
  undelivered?: boolean;
  location?: string;
  inspect?: boolean;
  restock?: LineUnits[];
  writeOff?: LineUnits[];
  alreadyRefunded?: string;
}

function refundLines({ worth, refund_due, earlier_refunds }: ReturnView): string[] {
  if (!refund_due) return [];
  const due = `A refund would be ${moneyText(refund_due)}.`;
  return [
    worth?.amount === refund_due.amount ? due : `What came back is worth ${moneyText(worth)}. ${due}`,
    ...(Number(earlier_refunds?.amount) > 0
      ? [
          `${moneyText(earlier_refunds)} of earlier refunds may have been for these units. Settle with --already-refunded AMOUNT to deduct what was, or 0.`,
        ]
      : []),
  ];
}

function printReturn(view: ReturnView, { json }: StoreOptions): void {
  if (json) return printJson(view);
  const { state, refund_id, reship_id, next_actions } = view;
  printTable(RETURN_HEADER, [returnRow(view)]);
  printLines([
    ...(next_actions.includes('settle') ? refundLines(view) : []),
    refund_id && `Its refund is ${refund_id}. "sanad refund list" shows how that stands.`,
    reship_id && `Its replacement is the reship ${reship_id}.`,
    next_actions.length > 0 &&
      `${state === 'completed' ? 'To correct it' : 'Next'}: ${next_actions.join(', ')}.`,
  ]);
}

export async function listReturns(options: ReturnOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const all = await api.all<ReturnView>(`${path}/returns`, { state: options.state });
  if (options.json) printJson(all);
  else if (all.length === 0) console.log('There is none.');
  else printTable(RETURN_HEADER, all.map(returnRow));
}

export async function showReturn(id: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printReturn(await api.call('GET', `${path}/returns/${id}`), options);
}

export async function openReturn(orderId: string, options: ReturnOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const { line: lines, undelivered } = options;
  const body = { ...(await termsFor(api, `${path}/orders/${orderId}`, options)), lines, undelivered };
  printReturn(await api.call('POST', `${path}/orders/${orderId}/returns`, body), options);
}

export async function stepReturn(
  step: string,
  id: string,
  options: Signed,
  more: object = {},
): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor } = options;
  printReturn(await api.call('POST', `${path}/returns/${id}/${step}`, { reason, actor, ...more }), options);
}

export function receiveReturn(id: string, options: ReturnOptions): Promise<void> {
  const { location, line: lines, inspect } = options;
  return stepReturn('receive', id, options, { location, lines, inspect });
}

export async function settleReturn(id: string, resolution: string, options: ReturnOptions): Promise<void> {
  if (options.alreadyRefunded !== undefined && resolution !== 'refund')
    throw new Error('--already-refunded goes with the resolution refund');
  const { api, path } = await storeClient(options);
  const { order_id } = await api.call<ReturnView>('GET', `${path}/returns/${id}`);
  const orderPath = `${path}/orders/${order_id}`;
  const terms = {
    resolution,
    already_refunded: await moneyFor(api, orderPath, options.alreadyRefunded),
    location: options.from,
    collect: await moneyFor(api, orderPath, options.collect),
    override: options.override,
  };
  await withHints(stepReturn('settle', id, options, terms), {
    earlier_refund_unclear: 'Run this command again with --already-refunded AMOUNT, or --already-refunded 0',
    cannot_send: `Record it with "${recordRefundCommand(order_id, 'AMOUNT')}", then settle the return again`,
  });
}

export async function inspectReturn(id: string, options: ReturnOptions): Promise<void> {
  const lines = new Map<string, Record<string, string | number>>();
  for (const [verdict, units = []] of [
    ['restock', options.restock],
    ['write_off', options.writeOff],
  ] as const) {
    for (const { id: line, quantity } of units) {
      if (lines.get(line)?.[verdict] !== undefined) throw new Error(`Line ${line} is given twice`);
      lines.set(line, { ...lines.get(line), id: line, [verdict]: quantity });
    }
  }
  if (lines.size === 0) throw new Error('Say --restock or --write-off');
  await stepReturn('inspect', id, options, { lines: [...lines.values()] });
}
