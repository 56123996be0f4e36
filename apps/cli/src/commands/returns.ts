import type { LineUnits } from '@sanad/contracts';
import type { InspectedLine, ReturnView, SettleReturn } from '@sanad/contracts/api';
import { connectToStore, type StoreClient, type StoreOptions } from '../api/connect';
import { connectToOrder, findOrderById, orderNumbersIn } from '../api/find-order';
import { printJson, printLines, printProducts, printTable } from '../print';
import { withHints } from '../print-failure';
import { RETURN_HEADER, returnRows } from './handling';
import { commandTerms, optionalMoney, type OrderCommandOptions, type ReasonOptions } from './order-terms';
import { moneyText, recordRefundCommand } from './payments';

export interface ReturnOptions extends OrderCommandOptions {
  state?: ReturnView['state'];
  from?: string;
  collect?: string;
  line?: LineUnits[];
  undelivered?: boolean;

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

async function printReturn(api: StoreClient, view: ReturnView, { json }: StoreOptions): Promise<void> {
  if (json) {
    printJson(view);
    return;
  }
  const { state, refund_id, reship_id, next_actions } = view;
  const order = await findOrderById(api, view.order_id);
  printTable(
    RETURN_HEADER,
    returnRows([view], () => order.number),
  );
  printLines([
    ...(next_actions.includes('settle') ? refundLines(view) : []),
    refund_id && `Its refund is ${refund_id}. "sanad refund list" shows how that stands.`,
    reship_id && `Its replacement is the reship ${reship_id}.`,
    next_actions.length > 0 &&
      `${state === 'completed' ? 'To correct it' : 'Next'}: ${next_actions.join(', ')}.`,
  ]);
  printProducts(order.lines.filter((line) => view.lines.some(({ id }) => id === line.id)));
}

export async function listReturns(options: ReturnOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const all = await api.all('GET /returns', { query: { state: options.state } });
  if (options.json) printJson(all);
  else if (all.length === 0) console.log('No returns.');
  else printTable(RETURN_HEADER, returnRows(all, await orderNumbersIn(api, all)));
}

export async function showReturn(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  await printReturn(api, await api.call('GET /returns/{id}', { id }), options);
}

export async function openReturn(name: string, options: ReturnOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const { line: lines, undelivered } = options;
  const body = { ...(await commandTerms(api, order.id, options)), lines, undelivered };
  await printReturn(api, await api.call('POST /orders/{id}/returns', { id: order.id, body }), options);
}

export async function decideReturn(
  decision: 'approve' | 'reject' | 'withdraw',
  id: string,
  options: ReasonOptions,
): Promise<void> {
  const { api } = await connectToStore(options);
  const body = { reason: options.reason, actor: options.actor };
  await printReturn(api, await api.call(`POST /returns/{id}/${decision}`, { id, body }), options);
}

export async function receiveReturn(
  id: string,
  options: ReturnOptions & { location: string },
): Promise<void> {
  const { api } = await connectToStore(options);
  const { reason, actor, location, line: lines, inspect } = options;
  const body = { reason, actor, location, lines, inspect };
  await printReturn(api, await api.call('POST /returns/{id}/receive', { id, body }), options);
}

export async function settleReturn(
  id: string,
  resolution: SettleReturn['resolution'],
  options: ReturnOptions,
): Promise<void> {
  if (options.alreadyRefunded !== undefined && resolution !== 'refund')
    throw new Error('--already-refunded goes with the resolution refund');
  const { api } = await connectToStore(options);
  const { order_id } = await api.call('GET /returns/{id}', { id });
  const body = {
    reason: options.reason,
    actor: options.actor,
    resolution,
    already_refunded: await optionalMoney(api, order_id, options.alreadyRefunded),
    location: options.from,
    collect: await optionalMoney(api, order_id, options.collect),
    override: options.override,
  };
  const settled = await withHints(api.call('POST /returns/{id}/settle', { id, body }), {
    earlier_refund_unclear: 'Run this command again with --already-refunded AMOUNT, or --already-refunded 0',
    cannot_send: `Record it with "${recordRefundCommand(order_id, 'AMOUNT')}", then settle the return again`,
  });
  await printReturn(api, settled, options);
}

export async function inspectReturn(id: string, options: ReturnOptions): Promise<void> {
  const lines = new Map<string, InspectedLine>();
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
  const { api } = await connectToStore(options);
  const body = { reason: options.reason, actor: options.actor, lines: [...lines.values()] };
  await printReturn(api, await api.call('POST /returns/{id}/inspect', { id, body }), options);
}
