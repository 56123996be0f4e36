import type { LineUnits } from '@sanad/contracts';
import type { CommandsView, FulfillmentView, HandlingView } from '@sanad/orders';
import { statesInWords, storeClient, type StoreOptions } from '../api-client';
import { printJson, printLines, printSection, printTable, type Row } from '../print';

/** In the form that `--line` takes, or null if there are none. */
export const unitsCell = (units: LineUnits[]): string | null =>
  units.map(({ id, quantity }) => `${id}=${quantity}`).join(' ') || null;

export const FULFILLMENT_HEADER = [
  'FULFILLMENT',
  'ORDER',
  'LOCATION',
  'STATE',
  'AWAITS',
  'LINES',
  'SHIPPED',
  'NOTE',
];

export function fulfillmentRow(one: FulfillmentView): Row {
  const notes = [
    one.reship_id && 'A reship',
    one.stop_reason,
    one.short.length > 0 && `Short of ${unitsCell(one.short) ?? ''}`,
    one.excess.length > 0 &&
      `Reported ${unitsCell(one.excess) ?? ''} too many. "sanad fulfillments override" rules on it`,
  ];
  const note = notes.filter(Boolean).join('. ') || null;
  return [
    one.id,
    one.order_id,
    one.location,
    one.state,
    one.awaits,
    unitsCell(one.lines),
    unitsCell(one.shipped),
    note,
  ];
}

export const RETURN_HEADER = [
  'RETURN',
  'ORDER',
  'STATE',
  'LINES',
  'RECEIVED',
  'RESTOCKED',
  'WRITTEN OFF',
  'RESOLUTION',
  'REASON',
];

export const returnRow = (one: HandlingView['returns'][number]): Row => [
  one.id,
  one.order_id,
  one.state,
  ...[one.lines, one.received, one.restocked, one.written_off].map(unitsCell),
  one.resolution,
  one.reason,
];

export function printHandling(view: HandlingView, { json }: StoreOptions): void {
  if (json) return printJson(view);
  const { order_id, version, status, states, not_released, holds, fulfillments, reships, requests } = view;
  printLines([
    `Order ${order_id}: ${statesInWords({ version, status, states })}.`,
    not_released && `Nothing new goes to a warehouse. ${not_released}.`,
    view.cancelled_units.length > 0 && `Cancelled in Sanad alone: ${unitsCell(view.cancelled_units) ?? ''}.`,
  ]);
  printSection(
    ['HOLD', 'KIND', 'SINCE', 'BY', 'REASON'],
    holds.map(({ id, kind, placed_at, actor, reason }) => [id, kind, placed_at, actor, reason]),
  );
  printSection(FULFILLMENT_HEADER, fulfillments.map(fulfillmentRow));
  printSection(
    ['PARCEL', 'OF', 'LINES', 'WAYBILL', 'CARRIER', 'SHIPPED', 'NOTE'],
    fulfillments.flatMap(({ id: fulfillmentId, parcels }) =>
      parcels.map(({ id, lines, tracking_number, carrier, shipped_at, label }) => [
        id,
        fulfillmentId,
        unitsCell(lines),
        tracking_number,
        carrier,
        shipped_at,
        label?.detail ?? null,
      ]),
    ),
  );
  printSection(
    ['RESHIP', 'LINES', 'BY', 'REASON'],
    reships.map(({ id, shares, actor, reason, withdrawn }) => [
      id,
      unitsCell(shares.flatMap(({ units }) => units)),
      actor,
      withdrawn ? `${reason} (withdrawn)` : reason,
    ]),
  );
  printSection(RETURN_HEADER, view.returns.map(returnRow));
  printSection(
    ['REQUEST', 'KIND', 'STATE', 'WAITS FOR', 'BY', 'REASON', 'DETAIL'],
    requests.map((request) => [
      request.id,
      request.kind,
      request.state,
      request.waits_for,
      request.actor,
      request.reason,
      request.detail,
    ]),
  );
}

export async function showHandling(orderId: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  printHandling(await api.call('GET', `${path}/orders/${orderId}/handling`), options);
}

export async function showCommands(orderId: string, options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const view = await api.call<CommandsView>('GET', `${path}/orders/${orderId}/commands`);
  if (options.json) {
    printJson(view);
    return;
  }
  printLines([`Order ${view.order_id} is at version ${view.version}.`]);
  printTable(
    ['COMMAND', 'ALLOWED', 'WHY NOT'],
    view.commands.map(({ command, allowed, overridable, why_not }) => [
      command,
      allowed ? 'yes' : overridable ? 'by override' : 'no',
      why_not,
    ]),
  );
}
