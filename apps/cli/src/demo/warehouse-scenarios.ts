import type { HandlingView } from '@sanad/contracts/api';
import { CATALOGUE, MAIN_BRANCH, type SimulatedStore } from '@sanad/salla-simulator';
import type { StoreClient } from '../api/connect';
import { COLLECTED_ORDER, READDRESSED_ORDER, STUCK_ORDER, WAREHOUSE_ORDERS } from './scenarios';
import { unlessConflict, untilSteady } from './until-steady';

const NEW_ADDRESS = {
  country: 'SA',
  city: 'جدة',
  district: 'حي السلامة',
  street: 'شارع المثال',
  line: 'شارع المثال 7',
  postal_code: '23525',
  short_address: 'JESA1234',
  building_number: '1234',
  additional_number: '5678',
};
const COORDINATES = { lat: 21.59, lng: 39.15 };

const termsOf = (id: string) => ({
  id: BigInt(id),
  paymentMethod: 'mada',
  // Or the demo would wait 20 s for the next look through Salla's branch filter.
  namesBranch: true,
  lines: CATALOGUE.slice(1, 2).map((product) => ({ id: Number(id), product, quantity: 1 })),
});

const handlingOf = (api: StoreClient, id: string): Promise<HandlingView | null> =>
  api.call('GET /orders/{id}/handling', { id }).catch(() => null);

/** Two orders are paid for, and ship under Salla's labels. One has its address changed before the warehouse starts on it. */
export async function describeWarehouse(
  api: StoreClient,
  store: SimulatedStore,
  openWarehouses: () => void,
): Promise<void> {
  await api.call('PATCH /', { body: { automation: { fulfillment: true, status: true } } });
  await api.call('PUT /command-policy', { body: { address_change: true } });
  for (const id of WAREHOUSE_ORDERS) store.place(termsOf(id));

  // The order gains versions while it is being read, and a command that names an old one is refused.
  await untilSteady(async () => {
    const handling = await handlingOf(api, READDRESSED_ORDER);
    if (!handling?.fulfillments.length) return false;
    if (handling.requests.length > 0) return true;
    const terms = { expected_version: handling.version, reason: 'The customer has moved', actor: 'demo' };
    const body = { ...terms, address: NEW_ADDRESS, coordinates: COORDINATES };
    return api
      .call('POST /orders/{id}/address-change', { id: READDRESSED_ORDER, body })
      .then(Boolean, unlessConflict);
  });
  openWarehouses();
  await untilSteady(async () =>
    (await Promise.all(WAREHOUSE_ORDERS.map((id) => handlingOf(api, id)))).every(
      (handling) => handling?.states.fulfillment === 'fulfilled',
    ),
  );
}

/** The carrier refuses a label once, which holds its order until a person asks again. */
export async function describeRefusedLabel(api: StoreClient, store: SimulatedStore): Promise<void> {
  store.labelling.refusal = 'رصيد محفظة الشحن غير كافٍ';
  store.place({ ...termsOf(STUCK_ORDER), customerName: 'نورة القحطاني' });
  await untilSteady(async () => Boolean((await handlingOf(api, STUCK_ORDER))?.holds.length));
  store.labelling.refusal = null;
}

/** One unit comes back and is restocked, and waits for somebody to refund or replace it. */
export async function describeReturn(api: StoreClient): Promise<void> {
  if ((await handlingOf(api, COLLECTED_ORDER))?.returns.length) return;
  const { version, lines } = await api.call('GET /orders/{id}', { id: COLLECTED_ORDER });
  const [line, actor] = [lines[0]?.id ?? '', 'demo'];
  const terms = { expected_version: version, reason: 'It was not what the customer expected', actor };
  const { id } = await api.call('POST /orders/{id}/returns', {
    id: COLLECTED_ORDER,
    body: {
      ...terms,
      lines: [{ id: line, quantity: 1 }],
    },
  });
  await api.call('POST /returns/{id}/approve', { id, body: { actor } });
  await api.call('POST /returns/{id}/receive', { id, body: { actor, location: String(MAIN_BRANCH) } });
  await api.call('POST /returns/{id}/inspect', { id, body: { actor, lines: [{ id: line, restock: 1 }] } });
}
