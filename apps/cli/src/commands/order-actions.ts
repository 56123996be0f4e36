import type { LineUnits } from '@sanad/contracts';
import type { HandlingView, ShippingAddress } from '@sanad/contracts/api';
import { setTimeout } from 'node:timers/promises';
import { connectToStore, type StoreClient } from '../api/connect';
import { connectToOrder, findExistingOrder, type FoundOrder } from '../api/find-order';
import { hasStatus } from '../api/route-client';
import { printable, printLines } from '../print';
import { printFailure } from '../print-failure';
import { commandTerms, optionalMoney, type OrderCommandOptions, type ReasonOptions } from './order-terms';
import { printHandling } from './handling';

export interface CommandOptions extends OrderCommandOptions {
  from?: string;
  collect?: string;
  line?: LineUnits[];
  hold?: string;
  follow?: boolean;
  applied?: boolean;
  unapplied?: boolean;
  coordinates?: { lat: number; lng: number };
  country?: string;
  city?: string;
  district?: string;
  street?: string;
  addressLine?: string;
  postalCode?: string;
  shortAddress?: string;
  buildingNumber?: string;
  additionalNumber?: string;
}

type Request = HandlingView['requests'][number];

function addressIn(options: CommandOptions): ShippingAddress | undefined {
  const { country, city, district, street } = options;
  const address = {
    country,
    city,
    district,
    street,
    line: options.addressLine,
    postal_code: options.postalCode,
    short_address: options.shortAddress,
    building_number: options.buildingNumber,
    additional_number: options.additionalNumber,
  };
  return Object.values(address).some((part) => part !== undefined) ? address : undefined;
}

/** An order that is refused does not stop the others. Exits 1 if any was refused. */
export async function commandEach(
  action: 'hold' | 'release' | 'fulfill',
  names: string[],
  options: CommandOptions,
): Promise<void> {
  if (names.length > 1 && (options.expectedVersion ?? options.hold) !== undefined)
    throw new Error('--expected-version and --hold go with one order');
  const { api, store } = await connectToStore(options);
  // Every name is looked up first, so that an ambiguous one stops the command before it has changed anything.
  const orders = new Map<string, FoundOrder>();
  for (const name of names) {
    const order = await findExistingOrder(api, store, name);
    orders.set(order.id, order);
  }
  for (const [at, { id, number, lines }] of [...orders.values()].entries()) {
    if (at > 0 && !options.json) console.log();
    try {
      const body = {
        ...(await commandTerms(api, id, options)),
        hold_id: options.hold,
        location: options.from,
      };
      printHandling(await api.call(`POST /orders/{id}/${action}`, { id, body }), options, lines);
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
      printFailure(error, orders.size > 1 ? printable(`order ${number}: `) : '');
      process.exitCode = 1;
    }
  }
}

const isUnderWay = ({ waits_for }: Request): boolean => waits_for !== null && waits_for !== 'person';

/** Waits while the warehouse or Salla has yet to answer the newest request. Exits 1 unless it was carried out. */
async function followRequest(
  api: StoreClient,
  order: FoundOrder,
  first: HandlingView,
  options: CommandOptions,
): Promise<void> {
  let view = first;
  const at = view.requests.length - 1;
  let request = view.requests[at] as Request;
  let lastShown = '';
  for (let waitMs = 100; options.follow && isUnderWay(request); waitMs = Math.min(2_000, waitMs * 1.5)) {
    const progress = `Waiting for ${request.waits_for === 'salla' ? 'Salla' : 'the warehouse'}. ${request.detail ?? ''}`;
    if (progress !== lastShown && !options.json) printLines([progress.trim()]);
    lastShown = progress;
    await setTimeout(waitMs);
    view = await api.call('GET /orders/{id}/handling', { id: order.id });
    request = view.requests[at] as Request;
  }
  printHandling(view, options, order.lines);
  if (request.waits_for === 'person' && !options.json)
    console.log(`\nOnce you know, run "sanad request review ${order.id} --applied" or "--unapplied".`);
  if (request.state === 'rejected' || (options.follow && request.state === 'pending')) process.exitCode = 1;
}

export async function cancelOrder(name: string, options: CommandOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const body = { ...(await commandTerms(api, order.id, options)), lines: options.line };
  await followRequest(
    api,
    order,
    await api.call('POST /orders/{id}/cancel', { id: order.id, body }),
    options,
  );
}

export async function changeAddress(name: string, options: CommandOptions): Promise<void> {
  const address = addressIn(options);
  if (!address) throw new Error('Give the whole new address: --city, --district, --street and so on');
  const { api, order } = await connectToOrder(name, options);
  const body = { ...(await commandTerms(api, order.id, options)), address, coordinates: options.coordinates };
  await followRequest(
    api,
    order,
    await api.call('POST /orders/{id}/address-change', { id: order.id, body }),
    options,
  );
}

/** An order has one pending request at most. */
export async function settleRequest(
  action: 'withdraw' | 'review',
  name: string,
  options: CommandOptions,
): Promise<void> {
  const { reason, actor, applied = false, unapplied } = options;
  if (action === 'review' && !applied && !unapplied) throw new Error('Say --applied or --unapplied');
  const { api, order } = await connectToOrder(name, options);
  const { requests } = await api.call('GET /orders/{id}/handling', { id: order.id });
  const pending = requests.find(({ state }) => state === 'pending');
  if (!pending) throw new Error(printable(`Order ${order.number} has no pending cancel or address change`));
  const path = { id: order.id, part: pending.id };
  const view =
    action === 'review'
      ? await api.call('POST /orders/{id}/requests/{part}/review', {
          ...path,
          body: { reason, actor, applied },
        })
      : await api.call('POST /orders/{id}/requests/{part}/withdraw', { ...path, body: { reason, actor } });
  printHandling(view, options, order.lines);
}

export async function reshipOrder(name: string, options: CommandOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const body = {
    ...(await commandTerms(api, order.id, options)),
    lines: options.line,
    location: options.from,
    address: addressIn(options),
    coordinates: options.coordinates,
    collect: await optionalMoney(api, order.id, options.collect),
  };
  printHandling(await api.call('POST /orders/{id}/reships', { id: order.id, body }), options, order.lines);
}

export async function withdrawReship(name: string, part: string, options: ReasonOptions): Promise<void> {
  const { api, order } = await connectToOrder(name, options);
  const body = { reason: options.reason, actor: options.actor };
  printHandling(
    await api.call('POST /orders/{id}/reships/{part}/withdraw', { id: order.id, part, body }),
    options,
    order.lines,
  );
}
