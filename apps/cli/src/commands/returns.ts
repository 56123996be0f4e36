import type { LineUnits } from '@sanad/contracts';
import type { ReturnView } from '@sanad/orders';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines, printTable } from '../print';
import { RETURN_HEADER, returnRow } from './handling';
import { moneyFor, type Signed, termsFor } from './order-actions';

export interface ReturnOptions extends Signed {
  state?: string;
  line?: LineUnits[];
  undelivered?: boolean;
  location?: string;
  inspect?: boolean;
  restock?: LineUnits[];
  writeOff?: LineUnits[];
}

function printReturn(one: ReturnView, { json }: StoreOptions): void {
  if (json) return printJson(one);
  const { refund_due: due, refund_id, reship_id, next_actions } = one;
  printTable(RETURN_HEADER, [returnRow(one)]);
  printLines([
    next_actions.includes('settle') && due && `A refund would be ${due.currency} ${due.amount}.`,
    refund_id && `Its refund is ${refund_id}. "sanad refund list" shows how that stands.`,
    reship_id && `Its replacement is the reship ${reship_id}.`,
    next_actions.length > 0 && `Next: ${next_actions.join(', ')}.`,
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
  const { api, path } = await storeClient(options);
  const { order_id } = await api.call<ReturnView>('GET', `${path}/returns/${id}`);
  const collect = await moneyFor(api, `${path}/orders/${order_id}`, options.collect);
  await stepReturn('settle', id, options, {
    resolution,
    location: options.from,
    collect,
    override: options.override,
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
