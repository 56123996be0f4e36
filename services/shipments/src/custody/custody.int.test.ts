import { parcelSignals, shipmentEvents } from '@sanad/contracts';
import { startServiceForTest, TEST_KEYS } from '@sanad/service-testing';
import { shipmentsService } from '../shipments.service';

const SETTINGS = { readBackMs: 20_000, recheckMs: 3_600_000, leaseMs: 5_000 };
const STORE = '/v1/stores/1001';
const NOW = Math.floor(Date.now() / 1_000) * 1_000;
const hoursAgo = (hours) => new Date(NOW - hours * 3_600_000).toISOString();

let shipments;
beforeAll(async () => {
  shipments = await startServiceForTest((services) => shipmentsService(SETTINGS, TEST_KEYS, services));
  await shipments.saveStore();
});
afterAll(() => shipments.stop());

const sallaReports = (id, status, stamp) =>
  shipments.deliver(parcelSignals, {
    type: 'shipments.seen',
    store_id: '1001',
    order_id: id,
    call: null,
    sightings: [
      {
        ...{ id, order_id: id, is_read: false, stamp, is_return: false, status, created_at: hoursAgo(10) },
        ...{ carrier_id: '7', carrier_name: 'SMSA', shipping_number: `W${id}`, tracking_number: `W${id}` },
        ...{ branch_id: null, lines: null, history: [] },
      },
    ],
  });
const reportPickup = (id, source, occurred_at) =>
  shipments.request('POST', `${STORE}/shipments/${id}/observations`, {
    source,
    type: 'picked_up',
    occurred_at,
  });
const read = async (id) => (await shipments.request('GET', `${STORE}/shipments/${id}`)).body;

it('publishes one version for a signal that is delivered twice, and none for an older one', async () => {
  await shipments.redeliver(await sallaReports('1', 'created', hoursAgo(5)));
  await sallaReports('1', 'created', hoursAgo(6));
  const events = await shipments.published(shipmentEvents);
  expect(events.filter(({ order_id }) => order_id === '1')).toMatchObject([{ shipment_version: 1 }]);
});

it('keeps a pickup that arrives before its shipment, and applies it then', async () => {
  expect((await reportPickup('2', 'warehouse', hoursAgo(3))).body.state).toBe('waiting');
  await sallaReports('2', 'created', hoursAgo(5));
  expect(await read('2')).toMatchObject({ status: 'in_transit', picked_up_at: hoursAgo(3) });
  expect((await shipments.request('GET', `${STORE}/shipping/waiting`)).body.data).toEqual([]);
});

it("takes the carrier's time over the warehouse's when both arrive at once, and shows the conflict", async () => {
  await sallaReports('3', 'created', hoursAgo(5));
  await Promise.all([reportPickup('3', 'warehouse', hoursAgo(4)), reportPickup('3', 'carrier', hoursAgo(2))]);
  expect(await read('3')).toMatchObject({ picked_up_at: hoursAgo(2), conflicts: [{ open: true }] });
});

it('refuses a correction from before the shipment existed, with a reason and the field', async () => {
  await sallaReports('4', 'created', hoursAgo(5));
  const correction = { occurred_at: hoursAgo(20), actor: 'Noura', reason: 'From the manifest' };
  expect(await shipments.request('POST', `${STORE}/shipments/4/corrections`, correction)).toMatchObject({
    status: 422,
    body: { reason: 'correction_impossible', field: 'occurred_at' },
  });
  expect((await read('4')).picked_up_at).toBeNull();
});
