import type { LineUnits, Money, Order } from '@sanad/contracts';
import type { HandlingView } from '@sanad/orders';
import { setTimeout } from 'node:timers/promises';
import { type ApiClient, ApiError, storeClient, type StoreOptions } from '../api-client';
import { printLines } from '../print';
import { printFailure } from '../print-failure';
import { printHandling } from './handling';

/** Who decides, why, and on which version of the order. */
export interface Signed extends StoreOptions {
  reason?: string;
  actor?: string;
  expectedVersion?: number;
  override?: string;
  from?: string;
  collect?: string;
}

export interface CommandOptions extends Signed {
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

/** What every command carries. Without `--expected-version`, the version is the one that the order has now. */
export async function termsFor(
  api: ApiClient,
  orderPath: string,
  { reason, actor, override, expectedVersion }: Signed,
) {
  const expected_version = expectedVersion ?? (await api.call<{ version: number }>('GET', orderPath)).version;
  return { reason, actor, override, expected_version };
}

/** The amount is in the order's currency. */
export async function moneyFor(
  api: ApiClient,
  orderPath: string,
  amount: string | undefined,
): Promise<Money | undefined> {
  if (amount === undefined) return undefined;
  const { total } = await api.call<Order>('GET', orderPath);
  if (!total) throw new Error("The order's total is not known yet");
  return { amount, currency: total.currency };
}

async function send(api: ApiClient, orderPath: string, action: string, options: Signed, more: object) {
  const body = { ...(await termsFor(api, orderPath, options)), ...more };
  return api.call<HandlingView>('POST', `${orderPath}/${action}`, body);
}

function addressIn(options: CommandOptions): object | undefined {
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

/** An order that is refused does not keep the others back. Exits 1 if any was. */
export async function commandEach(
  action: 'hold' | 'release' | 'fulfill',
  orderIds: string[],
  options: CommandOptions,
): Promise<void> {
  if (orderIds.length > 1 && (options.expectedVersion ?? options.hold) !== undefined)
    throw new Error('--expected-version and --hold go with one order');
  const { api, path } = await storeClient(options);
  for (const [at, id] of [...new Set(orderIds)].entries()) {
    if (at > 0 && !options.json) console.log();
    try {
      printHandling(
        await send(api, `${path}/orders/${id}`, action, options, {
          hold_id: options.hold,
          location: options.from,
        }),
        options,
      );
    } catch (error) {
      if (!(error instanceof ApiError) || ![404, 409].includes(error.status)) throw error;
      printFailure(error, orderIds.length > 1 ? `order ${id}: ` : '');
      process.exitCode = 1;
    }
  }
}

const isUnderWay = ({ waits_for }: Request): boolean => waits_for !== null && waits_for !== 'person';

/** Waits while the warehouse or Salla has yet to answer. Exits 1 unless it was carried out. */
async function sendRequest(
  action: string,
  orderId: string,
  options: CommandOptions,
  more: object,
): Promise<void> {
  const { api, path } = await storeClient(options);
  const orderPath = `${path}/orders/${orderId}`;
  let view = await send(api, orderPath, action, options, more);
  const at = view.requests.length - 1;
  let request = view.requests[at] as Request;
  let lastShown = '';
  for (let waitMs = 100; options.follow && isUnderWay(request); waitMs = Math.min(2_000, waitMs * 1.5)) {
    const news = `Waiting for ${request.waits_for === 'salla' ? 'Salla' : 'the warehouse'}. ${request.detail ?? ''}`;
    if (news !== lastShown && !options.json) printLines([news.trim()]);
    lastShown = news;
    await setTimeout(waitMs);
    view = await api.call('GET', `${orderPath}/handling`);
    request = view.requests[at] as Request;
  }
  printHandling(view, options);
  if (request.waits_for === 'person' && !options.json)
    console.log(`\nOnce you know, run "sanad request review ${orderId} --applied" or "--unapplied".`);
  if (request.state === 'rejected' || (options.follow && request.state === 'pending')) process.exitCode = 1;
}

export const cancelOrder = (orderId: string, options: CommandOptions): Promise<void> =>
  sendRequest('cancel', orderId, options, { lines: options.line });

export async function changeAddress(orderId: string, options: CommandOptions): Promise<void> {
  const address = addressIn(options);
  if (!address) throw new Error('Give the whole new address: --city, --district, --street and so on');
  await sendRequest('address-change', orderId, options, { address, coordinates: options.coordinates });
}

/** An order has one pending request at most. */
export async function settleRequest(
  action: 'withdraw' | 'review',
  orderId: string,
  options: CommandOptions,
): Promise<void> {
  const { reason, actor, applied = false, unapplied } = options;
  if (action === 'review' && !applied && !unapplied) throw new Error('Say --applied or --unapplied');
  const { api, path } = await storeClient(options);
  const { requests } = await api.call<HandlingView>('GET', `${path}/orders/${orderId}/handling`);
  const pending = requests.find(({ state }) => state === 'pending');
  if (!pending) throw new Error(`Order ${orderId} has no pending cancel or address change`);
  const body = { reason, actor, ...(action === 'review' && { applied }) };
  printHandling(
    await api.call('POST', `${path}/orders/${orderId}/requests/${pending.id}/${action}`, body),
    options,
  );
}

export async function reshipOrder(orderId: string, options: CommandOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const more = {
    lines: options.line,
    location: options.from,
    address: addressIn(options),
    coordinates: options.coordinates,
    collect: await moneyFor(api, `${path}/orders/${orderId}`, options.collect),
  };
  printHandling(await send(api, `${path}/orders/${orderId}`, 'reships', options, more), options);
}

export async function withdrawReship(orderId: string, id: string, options: Signed): Promise<void> {
  const { api, path } = await storeClient(options);
  const { reason, actor } = options;
  printHandling(
    await api.call('POST', `${path}/orders/${orderId}/reships/${id}/withdraw`, { reason, actor }),
    options,
  );
}
