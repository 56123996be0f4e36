import { toMoney } from '@sanad/money';
import {
  CATALOGUE,
  COURIERS,
  DAY_MS,
  MAIN_BRANCH,
  type SimulatedStore,
  totalsOf,
} from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';
import { JEDDAH } from './scenarios';

const HOUR_MS = 3_600_000;
const FIRST_ORDER = 2101;

/** Who carried each of last week's parcels, from where, and how many hours it waited. The last is waiting still. */
const PARCELS = [
  [COURIERS.smsa, MAIN_BRANCH, 2],
  [COURIERS.smsa, MAIN_BRANCH, 5],
  [COURIERS.smsa, JEDDAH, 4],
  [COURIERS.smsa, JEDDAH, 9],
  [COURIERS.aramex, MAIN_BRANCH, 3],
  [COURIERS.aramex, MAIN_BRANCH, 7],
  [COURIERS.aramex, JEDDAH, 8],
  [COURIERS.aramex, JEDDAH, 22],
  [COURIERS.aramex, MAIN_BRANCH, null],
] as const;

const waybillOf = (place: number): string => `29000000${FIRST_ORDER + place}`;

/** Orders that were paid at the door, or are to be. */
export function shipLastWeek(store: SimulatedStore, start: number): void {
  for (const [place, [courier, branch, hours]] of PARCELS.entries()) {
    const placedAt = start - 5 * DAY_MS + place * HOUR_MS;
    const order = store.addPast(placedAt, {
      id: BigInt(FIRST_ORDER + place),
      lines: CATALOGUE.slice(1, 2).map((product) => ({
        id: FIRST_ORDER + place,
        product,
        quantity: 1 + (place % 3),
      })),
      status: hours === null ? 'in_progress' : 'delivered',
      updatedAt: placedAt + 2 * DAY_MS,
      paymentMethod: 'cod',
      namesBranch: true,
      branch,
    });
    const status = hours === null ? 'created' : 'delivered';
    store.shipping.label(order, { courier, status, number: waybillOf(place), createdAt: placedAt });
  }
}

/** The carriers tell when they took those parcels, and pay over the cash of five, one of them short. */
export async function describeCarriers(api: StoreClient, store: SimulatedStore): Promise<void> {
  const orders = PARCELS.flatMap((_parcel, place) => store.orders.get(String(FIRST_ORDER + place)) ?? []);
  const observations = orders.flatMap(({ placedAt }, place) => {
    const [waybill, hours] = [waybillOf(place), PARCELS[place]?.[2]];
    const after = (waited: number): string => new Date(placedAt + (1 + waited) * HOUR_MS).toISOString();
    const ready = { waybill, type: 'ready', occurred_at: after(0) };
    return hours ? [ready, { waybill, type: 'picked_up', occurred_at: after(hours) }] : ready;
  });
  await api.call('POST /shipping/observations', { body: { source: 'carrier', observations } });
  const lines = orders.slice(0, 5).map((order, place) => ({
    waybill: waybillOf(place),
    ...toMoney({ minor: totalsOf(order).total - (place === 4 ? 1_500 : 0), currency: 'SAR' }),
  }));
  await api.call('POST /cod/statements', { body: { name: 'statement.xlsx', actor: 'demo', lines } });
}
