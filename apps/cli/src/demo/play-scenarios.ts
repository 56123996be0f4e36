import type { RelocationView } from '@sanad/contracts/api';
import {
  CATALOGUE,
  DAY_MS,
  MAIN_BRANCH,
  type SallaSimulator,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { GatewayClient, type StoreClient } from '../api/connect';
import { describeCarriers, shipLastWeek } from './carrier-scenarios';
import { cancelAfterTransfer, placeByPhone } from './channel-scenario';
import {
  refundPartly,
  refuseCashParcel,
  removePaidLine,
  stockForPaymentScenarios,
} from './payment-scenarios';
import { describePickup } from './pickup-scenario';
import { describeDeadLetter, oversell, stockScarcely } from './problem-scenarios';
import {
  COLLECTED_ORDER,
  HEALED_ORDER,
  JEDDAH,
  JUMBLED_ORDER,
  PAST_ORDERS,
  RELOCATED_ORDER,
  SCENARIOS,
  UNMOVED_ORDER,
  WAYBILL,
} from './scenarios';
import { stockForTraffic } from './traffic';
import { untilSteady } from './until-steady';
import { describeRefusedLabel, describeReturn, describeWarehouse } from './warehouse-scenarios';

const HOUR_MS = 3_600_000;
const UNITS = 40;

/** Not the same product, or one move would look like evidence of the other. */
const MOVED = new Map([
  [RELOCATED_ORDER, CATALOGUE[0]],
  [UNMOVED_ORDER, CATALOGUE[2]],
]);

/** What happens in the store before the app is installed. Sanad hears the webhooks of the last twelve hours. */
export async function playPast(
  { webhooks }: SallaSimulator,
  store: SimulatedStore,
  connectedAt: number,
): Promise<void> {
  const start = Math.floor(connectedAt / HOUR_MS) * HOUR_MS - 12 * HOUR_MS;
  for (const product of CATALOGUE) for (const { id } of store.branches) store.stock.set(product, id, UNITS);
  stockForTraffic(store);
  store.addHistory(PAST_ORDERS, start - 730 * DAY_MS, start);
  for (const [position, { id, paymentMethod, statuses, mishap }] of SCENARIOS.entries()) {
    const [status, ...later] = statuses;
    const placedAt = start + position * HOUR_MS;
    const jumbled = Number(mishap === 'jumbled');
    Object.assign(webhooks.mishaps, { repeated: jumbled, delayed: jumbled, dropped: 0 });
    const product = MOVED.get(id);
    const moved = product && { lines: [{ id: Number(id), product, quantity: 2 }] };
    const order = store.place({
      id: BigInt(id),
      paymentMethod,
      status,
      placedAt,
      updatedAt: placedAt,
      ...moved,
    });
    webhooks.mishaps.dropped = Number(mishap === 'dropped');
    for (const next of later) {
      if (!jumbled) await webhooks.settled();
      store.change(order, { status: next, updatedAt: order.updatedAt + HOUR_MS });
    }
    await webhooks.settled();
    if (id === COLLECTED_ORDER) store.shipping.label(order, { number: WAYBILL, status: order.status });
  }

  shipLastWeek(store, start);
  stockScarcely(store);
  stockForPaymentScenarios(store);
}

export async function isQuiet(api: StoreClient): Promise<boolean> {
  const { services } = await new GatewayClient(api.connection).call('GET /v1/status');
  return services.every(
    (service) => 'outbox' in service && service.outbox.pending === 0 && !service.consumer?.lag,
  );
}

/** What happens once the store's history and stock are in. A start that was cut short plays it again, so each step can be repeated. */
export async function playPresent(
  api: StoreClient,
  store: SimulatedStore,
  ingressUrl: string,
  openWarehouses: () => void,
): Promise<void> {
  await untilSteady(async () => {
    const { data } = await api.call('GET /backfills');
    return (
      data.every(({ state, details_pending }) => state !== 'running' && details_pending === 0) &&
      (await api.all('GET /stock')).some(({ reserved }) => reserved > 0) &&
      isQuiet(api)
    );
  });
  oversell(store);
  await Promise.all([removePaidLine(api, store), refuseCashParcel(api, store)]);
  await describeReturn(api);
  await describeCarriers(api, store);
  await describePickup(api, ingressUrl, store);
  // Nothing plays this ERP, so it never books a relocation.
  await api.call('PUT /systems/{id}', { id: 'erp' });
  await api.call('PUT /deadlines', { body: { acknowledgement: 1 } });
  await relocate(api, RELOCATED_ORDER);
  const phoneOrderId = await placeByPhone(api);
  await cancelAfterTransfer(api);
  await describeWarehouse(api, store, openWarehouses);
  await relocate(api, UNMOVED_ORDER);
  await Promise.all([JUMBLED_ORDER, HEALED_ORDER].map((orderId) => refundPartly(api, orderId)));
  await describeRefusedLabel(api, store);
  await untilSteady(async () => {
    const relocations = await api.all('GET /relocations');
    const { waiting } = await api.call('GET /orders/{id}/placement', { id: phoneOrderId });
    return (
      waiting.length === 0 &&
      relocations.every(
        ({ order_id, moved, reply }) => moved !== null || (order_id === UNMOVED_ORDER && reply),
      )
    );
  });
  await describeDeadLetter(api, store);
  await api.call('POST /reconciliations', { body: { actor: 'demo' } });
}

const relocate = (api: StoreClient, orderId: string): Promise<RelocationView> =>
  api.call('POST /orders/{id}/relocations', {
    id: orderId,
    body: {
      operation_key: `demo-${orderId}`,
      source: String(MAIN_BRANCH),
      destination: String(JEDDAH),
      reason: 'Jeddah can ship it today',
      actor: 'demo',
    },
  });
