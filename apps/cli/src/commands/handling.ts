import type { LineUnits } from '@sanad/contracts';
import type { FulfillmentView, HandlingView, OrderLine } from '@sanad/contracts/api';
import type { StoreOptions } from '../api/connect';
import { connectToOrder, type OrderNumbers } from '../api/find-order';
import { printJson, printLines, printProducts, printSection, printTable, type Row } from '../print';
import { describeState } from '../print-failure';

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

export const fulfillmentRows = (fulfillments: FulfillmentView[], numberOf: OrderNumbers): Row[] =>
  fulfillments.map(
    ({ id, order_id, location, state, awaits, lines, shipped, reship_id, stop_reason, short, excess }) => {
      const notes = [
        reship_id && 'A reship',
        stop_reason,
        short.length > 0 && `Short of ${unitsCell(short) ?? ''}`,
        excess.length > 0 &&
          `Reported ${unitsCell(excess) ?? ''} too many. Resolve it with "sanad fulfillments override"`,
      ];
      const note = notes.filter(Boolean).join('. ') || null;
      return [id, numberOf(order_id), location, state, awaits, unitsCell(lines), unitsCell(shipped), note];
    },
  );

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

export const returnRows = (returns: HandlingView['returns'], numberOf: OrderNumbers): Row[] =>
  returns.map(({ id, order_id, state, lines, received, restocked, written_off, resolution, reason }) => [
    id,
    numberOf(order_id),
    state,
    ...[lines, received, restocked, written_off].map(unitsCell),
    resolution,
    reason,
  ]);

export function printHandling(
  view: HandlingView,
  { json }: StoreOptions,
  orderLines: OrderLine[] = [],
): void {
  if (json) return printJson(view);
  const { order_id, version, status, states, not_released, holds, fulfillments, reships, requests } = view;
  const number = view.reference ?? order_id;
  printLines([
    `Order ${number}: ${describeState({ version, status, states })}.`,
    not_released && `Nothing new goes to a warehouse. ${not_released}.`,
    view.cancelled_units.length > 0 && `Cancelled in Sanad alone: ${unitsCell(view.cancelled_units) ?? ''}.`,
  ]);
  printSection(
    ['HOLD', 'KIND', 'SINCE', 'BY', 'REASON'],
    holds.map(({ id, kind, placed_at, actor, reason }) => [id, kind, placed_at, actor, reason]),
  );
  printSection(
    FULFILLMENT_HEADER,
    fulfillmentRows(fulfillments, () => number),
  );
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
  printSection(
    RETURN_HEADER,
    returnRows(view.returns, () => number),
  );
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
  printProducts(orderLines);
}

export async function showHandling(name: string, options: StoreOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  printHandling(await api.call('GET /orders/{id}/handling', { id: order.id }), options, order.lines);
}

export async function showCommands(name: string, options: StoreOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const view = await api.call('GET /orders/{id}/commands', { id: order.id });
  if (options.json) {
    printJson(view);
    return;
  }
  printLines([`Order ${order.number} is at version ${view.version}.`]);
  printTable(
    ['COMMAND', 'ALLOWED', 'WHY NOT'],
    view.commands.map(({ command, allowed, overridable, why_not }) => [
      command,
      allowed ? 'yes' : overridable ? 'by override' : 'no',
      why_not,
    ]),
  );
}
