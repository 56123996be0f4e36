import { CATALOGUE, COURIERS } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { randomUUID } from 'node:crypto';
import { openBus } from '../support/bus';
import { Packer, RECEIVER, sar } from '../support/packer';
import { World } from '../support/salla';
import { everythingPrinted } from '../support/sanad';
import { hoursAgo, inRiyadh } from '../support/shipping';

let world, bus;
beforeAll(async () => {
  world = await World.start({ env: { SANAD_READ_BACK_SECONDS: '1' } });
  bus = await openBus(world.sanad);
});
afterAll(() => bus.close());

const open = (readings = {}, on = false) => Packer.at(world, bus, { readings, on });
const saying = (text) => ({ detail: expect.stringContaining(text) });
const becomes = (parcel, status) => eventually(() => expect(parcel.status).toBe(status));
const firstBought = (shop) => eventually(() => shop.bought[0] ?? Promise.reject(new Error('none is bought')));

const JEDDAH = {
  ...{ country: 'SA', city: 'جدة', district: 'السلامة', street: 'Sari', line: '7 Private Lane' },
  ...{ postal_code: '23525', short_address: 'JESA1234', building_number: '1234', additional_number: '5678' },
};

const IN_JEDDAH = { lat: 21.5, lng: 39.1 };

/** One order in two parcels that hold the same. */
function halves(shop, changes = {}) {
  const order = shop.order({ lines: [{ id: 1, product: CATALOGUE[0], quantity: 2 }] });
  const lines = shop.pack(order).lines.map((line) => ({ ...line, quantity: 1 }));
  return [0, 1].map(() => shop.pack(order, { is_whole_order: false, lines, ...changes }));
}

// The longest come first, since only some run at a time.
it.concurrent('says that it cannot tell, and asks again only after a person has looked', async () => {
  const shop = await open();
  shop.postsMeet('server_error');
  const parcel = await shop.ready();
  await shop.label(parcel, 'unknown', { tracking_number: null });
  await shop.say('ready', parcel, { try: 2 });
  await shop.label(parcel, 'unknown', { try: 2 });
  await shop.finds('label_unknown', 'labels_failing');
  const review = (body) => shop.asks(`/shipping/parcels/${parcel.id}/review`, { reason: 'Looked', ...body });
  expect((await review({ outcome: 'issued', shipment_id: '1' })).status).toBe(422);
  expect((await review({ outcome: 'not_issued' })).body.state).toBe('refused');
  expect((await review({ outcome: 'not_issued' })).status).toBe(409);
  expect([shop.writes().length, await shop.findings()]).toEqual([1, []]);
  await shop.say('ready', parcel, { try: 3 });
  await shop.label(parcel, 'issued', { try: 3 });
  expect(shop.bought).toHaveLength(1);
});

it.concurrent('lets a person choose between two labels that both came after a lost reply', async () => {
  const shop = await open();
  const order = shop.order();
  shop.postsMeet(() => shop.store.shipping.label(order) && 'reply_lost');
  const parcel = await shop.ready(order);
  await shop.label(parcel, 'unknown', saying('several new shipments'));
  const [{ id, number }] = shop.bought;
  const choice = { outcome: 'issued', shipment_id: String(id), reason: 'Looked' };
  expect(await shop.does(`/shipping/parcels/${parcel.id}/review`, choice)).toMatchObject({
    state: 'issued',
    tracking_number: number,
  });
  await shop.finds();
});

it.concurrent('sends one probe while the carrier issues nothing, and the rest once it does', async () => {
  const shop = await open();
  const { labelling } = shop.store;
  labelling.carrierIsDown = true;
  const first = await shop.ready();
  await shop.label(first, 'pending', saying('yet to issue its waybill'));
  const later = [await shop.ready(), await shop.ready(), await shop.ready()];
  await eventually(async () => {
    const details = await Promise.all(later.map(async (item) => (await shop.label(item, 'pending')).detail));
    expect([
      details.filter((detail) => /waits for its turn/.test(detail)).length > 1,
      shop.bought.length,
    ]).toEqual([true, 2]);
  });
  labelling.carrierIsDown = false;
  for (const stuck of [...shop.bought]) labelling.issue(stuck);
  for (const parcel of [first, ...later]) await shop.label(parcel, 'issued');
  expect(shop.bought).toHaveLength(4);
});

it.concurrent("goes on with a store's other carriers while one of them issues nothing", async () => {
  const shop = await open();
  const { labelling, shipping } = shop.store;
  const { id } = shipping.label(shop.order(), { courier: COURIERS.aramex });
  await eventually(() => shop.get(`/shipments/${id}`));
  labelling.carrierIsDown = true;
  const stuck = await shop.ready();
  await shop.label(stuck, 'pending', saying('yet to issue its waybill'));
  expect(
    await world.sanad.sql('shipments', 'SELECT FROM label_queues WHERE store_id = $1', [shop.store.id]),
  ).toEqual([]);
  labelling.carrierIsDown = false;
  await shop.label(await shop.ready(), 'issued');
  await shop.label(stuck, 'pending');
  labelling.issue(shop.bought[0]);
  await shop.label(stuck, 'issued');
});

it.concurrent('queues behind one probe with a finding, and then drains at the pace that is set', async () => {
  const shop = await open();
  await shop.does('/shipping/policy', { label_drain_per_minute: 120 }, 'PUT');
  const reads = [];
  world.hooks.set(shop.store.id, ({ path, query }) =>
    path === '/shipments' ? reads.push(query.order_id) && 'server_error' : undefined,
  );
  const parcels = [await shop.ready(), await shop.ready()];
  await shop.finds('labels_failing');
  // A read is tried five times. The first of each of these two may have begun before any had failed.
  const early = parcels.map(({ order }) => String(order.id));
  const isEarly = (id, at) =>
    early.includes(id) && reads.slice(0, at).filter((read) => read === id).length < 5;
  const probes = () => reads.filter((id, at) => !isEarly(id, at));
  for (let more = 0; more < 4; more++) parcels.push(await shop.ready());
  await eventually(() => expect(probes().length).toBeGreaterThanOrEqual(5));
  expect([new Set(probes().slice(0, 5)).size, shop.writes()]).toEqual([1, []]);
  world.hooks.delete(shop.store.id);
  for (const parcel of parcels) await shop.label(parcel, 'issued');
  const sent = shop.writes().map(({ at }) => at);
  expect(sent).toHaveLength(6);
  expect(sent[5] - sent[0]).toBeGreaterThanOrEqual(4 * 500);
  await shop.finds();
  expect(
    await world.sanad.sql('shipments', 'SELECT FROM label_queues WHERE store_id = $1', [shop.store.id]),
  ).toEqual([]);
});

describe("a label's link", () => {
  const trackingReads = (shop) => world.callsOf(shop.store).filter(({ path }) => path.endsWith('/tracking'));
  const LINK = { url: expect.stringMatching(/\.pdf$/) };

  it.concurrent.each(['bought', 'adopted'])('is read from the tracking of one that is %s', async (how) => {
    const shop = await open({ labelActionNeedsValue: false });
    const order = shop.order();
    if (how === 'adopted') shop.store.shipping.label(order);
    // Enough to exhaust the retries of two reads.
    let failures = 10;
    world.hooks.set(shop.store.id, ({ path }) =>
      path.endsWith('/tracking') && failures-- > 0 ? 'server_error' : undefined,
    );
    await shop.label(await shop.ready(order), 'issued', LINK);
    expect(order.parcels).toHaveLength(1);
  });

  it.concurrent("is shown only to a role that may see the receiver's details", async () => {
    const shop = await open({ labelLinkIn: 'shipment' });
    const parcel = await shop.ready();
    await shop.label(parcel, 'issued', LINK);
    const shownTo = async (role) => {
      const { secret } = await shop.does('/keys', { name: role, role });
      const headers = { authorization: `Bearer ${secret}` };
      return (await world.sanad.api(`/v1/stores/${shop.store.id}/shipping/parcels/${parcel.id}`, { headers }))
        .body;
    };
    expect([await shownTo('agent'), await shownTo('viewer')]).toMatchObject([
      LINK,
      { state: 'issued', url: null },
    ]);
  });

  it.concurrent('costs no further call if the shipment has it', async () => {
    const shop = await open({ labelLinkIn: 'shipment' });
    await shop.label(await shop.ready(), 'issued', LINK);
    expect(trackingReads(shop)).toEqual([]);
  });

  it.concurrent.each([undefined, 'server_error'])(
    'is done without if tracking has none (%s)',
    async (fault) => {
      const shop = await open({ labelLinkIn: 'neither' });
      world.hooks.set(shop.store.id, ({ path }) => (path.endsWith('/tracking') ? fault : undefined));
      await shop.label(await shop.ready(), 'issued', { url: null });
      await shop.finds();
    },
  );
});

it.concurrent('buys one label whatever becomes of the reply', async () => {
  const shop = await open();
  for (const fault of ['reply_lost', 'cut_off', 'rate_limited']) {
    shop.postsMeet(fault);
    const parcel = await shop.ready();
    const { tracking_number } = await shop.label(parcel, 'issued');
    expect(parcel.order.parcels.map(({ number }) => number)).toEqual([tracking_number]);
  }
  await shop.finds();
});

it.concurrent(
  'gives the cause of a refusal without the customer, and asks again on a higher try',
  async () => {
    const shop = await open();
    shop.store.labelling.refusal = `No credit to ship to ${RECEIVER.name} on +${RECEIVER.phone}`;
    const parcel = await shop.ready();
    await shop.label(parcel, 'refused', saying('No credit to ship to … on'));
    shop.store.labelling.refusal = null;
    await shop.say('ready', parcel);
    await shop.say('ready', parcel, { try: 2 });
    await shop.label(parcel, 'issued', { try: 2 });
    expect(shop.writes()).toHaveLength(2);
  },
);

it.concurrent.each(['total', 'cash_on_delivery'])(
  'labels a whole order and follows it to its pickup, with the sum in %s',
  async (sumToCollectIn) => {
    const shop = await open({ sumToCollectIn });
    const parcel = await shop.ready(shop.order({ id: 3_440_000_000_000_000_123n, paymentMethod: 'cod' }));
    const { tracking_number, shipment_id, url } = await shop.label(parcel, 'issued', { carrier: 'سمسا' });
    expect(url).toContain(shop.bought[0].number);
    await shop.say('ready', parcel, { tracking_number });
    await shop.say('shipped', parcel, { tracking_number });
    await shop.say('void', parcel);
    const left = {
      status: 'in_transit',
      ready_at: hoursAgo(1),
      picked_up_at: hoursAgo(0),
      pickup_source: 'warehouse',
    };
    await shop.reaches({ id: shipment_id }, left);
    const labels = await world.sanad.tail('--topic', 'sanad.internal.labels', '--store', shop.store.id);
    expect(labels.map(({ data }) => `${data.label_version} ${data.label.state}`)).toEqual([
      '1 pending',
      '2 issued',
    ]);
    expect([(await shop.shipmentsOf(parcel)).length, shop.writes().length]).toEqual([1, 1]);
  },
);

it.concurrent("adopts the store's own label if it fits, and never cancels it", async () => {
  const shop = await open();
  const [order, moved] = [shop.order(), shop.order()];
  const [{ id }] = [order, moved].map((item) => shop.store.shipping.label(item));
  const parcel = await shop.ready(order);
  await shop.label(parcel, 'issued', { shipment_id: String(id) });
  await shop.say('void', parcel);
  await shop.label(await shop.ready(order), 'issued', { shipment_id: String(id) });
  await shop.label(await shop.ready(moved, { ship_to: JEDDAH }), 'refused', saying('another address'));
  expect(shop.writes()).toEqual([]);
});

it.concurrent.each([true, false])(
  'buys a label for each half in turn, if reads show external_id: %s',
  async (showsExternalId) => {
    const shop = await open({ showsExternalId });
    await shop.does('/shipping/policy', { courier_id: String(COURIERS.dhl.id), cod_per_parcel: true }, 'PUT');
    shop.postsMeet('reply_lost', 'reply_lost');
    const parcels = halves(shop, { collect: sar(6_613) });
    for (const parcel of parcels) await shop.say('ready', parcel);
    const numbers = [];
    for (const parcel of parcels) numbers.push((await shop.label(parcel, 'issued')).tracking_number);
    expect(shop.bought).toMatchObject(
      numbers.map((number) => ({
        number,
        collects: 6_613,
        courier: COURIERS.dhl,
        contents: [{ quantity: 1 }],
      })),
    );
  },
);

it.concurrent('refuses, with the cause, a label that could not be right', async () => {
  const shop = await open();
  const [half] = halves(shop, { collect: sar(100) });
  await shop.say('ready', half);
  await shop.label(half, 'refused', saying('courier_id'));
  await shop.does('/shipping/policy', { courier_id: String(COURIERS.dhl.id) }, 'PUT');
  await shop.say('ready', half, { try: 2 });
  await shop.label(half, 'refused', saying('cod_per_parcel'));
  await shop.label(
    await shop.ready(undefined, { location: 'shed' }),
    'refused',
    saying('no branch in Salla'),
  );
  expect(shop.writes()).toEqual([]);
  const partlyPaid = await shop.ready(shop.order({ paymentMethod: 'cod' }), { collect: sar(100) });
  await shop.label(partlyPaid, 'refused', saying('does not show 1.00 SAR to collect'));
  await becomes(shop.bought[0], 'cancelled');
});

it.concurrent.each([
  [{}, IN_JEDDAH, 'issued', null, ['created']],
  [
    { labelAddress: 'of_order' },
    IN_JEDDAH,
    'refused',
    expect.stringContaining('another address'),
    ['cancelled'],
  ],
  [{}, null, 'refused', expect.stringContaining('ship_to.geo_coordinates'), []],
])(
  'takes a reship to its new address or nowhere, under %j at %j',
  async (readings, coordinates, state, detail, bought) => {
    const shop = await open(readings);
    const order = shop.order();
    shop.store.shipping.label(order);
    const reship = await shop.ready(order, { is_whole_order: false, ship_to: JEDDAH, coordinates });
    await shop.label(reship, state, { detail });
    await eventually(() => expect(shop.bought.map(({ status }) => status)).toEqual(bought));
  },
);

it.concurrent('withdraws a request that the pause has held, and takes a void that comes first', async () => {
  const shop = await open();
  await shop.does('', { writes_paused: true }, 'PATCH');
  const [withdrawn, relabelled, kept, early] = [
    await shop.ready(),
    await shop.ready(),
    await shop.ready(),
    shop.pack(),
  ];
  await shop.label(kept, 'pending', saying('paused'));
  await shop.say('void', early);
  await shop.say('ready', early);
  await shop.say('void', withdrawn);
  await shop.say('ready', relabelled, { tracking_number: 'OWN-1' });
  await shop.label(relabelled, 'issued', { shipment_id: relabelled.id });
  expect(shop.writes()).toEqual([]);
  await shop.does('', { writes_paused: false }, 'PATCH');
  await shop.label(kept, 'issued');
  for (const parcel of [withdrawn, early]) await shop.label(parcel, 'voided');
  const unsettled = `SELECT FROM remote_writes WHERE store_id = $1 AND due_at IS NOT NULL`;
  await eventually(async () =>
    expect(await world.sanad.sql('shipments', unsettled, [shop.store.id])).toEqual([]),
  );
  expect(shop.bought.map(({ order }) => order)).toEqual([kept.order]);
});

it.concurrent.each([
  ['void', {}, 'voided'],
  ['ready', { tracking_number: 'OWN-2' }, 'issued'],
])('cancels a label that lands after %s %j', async (type, changes, state) => {
  const shop = await open();
  shop.store.labelling.carrierIsDown = true;
  const parcel = await shop.ready();
  const late = await firstBought(shop);
  await shop.say(type, parcel, changes);
  await shop.label(parcel, state);
  shop.store.labelling.issue(late);
  await shop.reaches(late, { status: 'cancelled' });
  await shop.label(parcel, state, { tracking_number: changes.tracking_number ?? null });
});

it.concurrent(
  'sends a void again once reads prove it missing, before the next parcel gets its label',
  async () => {
    const shop = await open();
    shop.postsMeet(undefined, 'server_error', 'reply_lost');
    const first = await shop.ready();
    await shop.label(first, 'issued');
    await shop.say('void', first);
    await shop.label(await shop.ready(first.order), 'issued');
    expect(shop.writes().map(({ path }) => path.split('/').at(-1))).toEqual([
      'actions',
      'cancel',
      'cancel',
      'actions',
    ]);
    expect(shop.bought.map(({ status }) => status)).toEqual(['cancelled', 'created']);
    // The first left after all.
    await shop.say('shipped', first, { tracking_number: shop.bought[0].number });
    await shop.reaches(shop.bought[0], { status: 'exception', has_left: true });
    await shop.finds('shipped_on_void_label');
  },
);

it.concurrent('raises a finding while Salla keeps a voided label', async () => {
  const shop = await open({ appCancelsLabels: false });
  const parcel = await shop.ready();
  await shop.label(parcel, 'issued');
  await shop.say('void', parcel);
  await shop.finds('label_not_voided');
  expect(shop.writes()).toHaveLength(2);
  shop.store.shipping.move(shop.bought[0], 'cancelled');
  await shop.finds();
});

it.concurrent("follows the warehouse's own label to delivery, and never asks or tells Salla", async () => {
  const shop = await open({}, true);
  const smsa = await shop.register('smsa', { preset: 'smsa', timezone: 'Asia/Riyadh' });
  const parcel = await shop.ready(undefined, { tracking_number: '2900-0001' });
  await shop.label(parcel, 'issued', { shipment_id: parcel.id, tracking_number: '2900-0001' });
  await shop.say('void', parcel);
  await shop.reaches(parcel, { status: 'cancelled', salla_status: null });
  await shop.say('shipped', parcel, { shipped_at: hoursAgo(0.5) });
  await smsa([{ AWB: '29000001', Scans: [{ ScanType: 'DL', ScanDateTime: inRiyadh(hoursAgo(0)) }] }]);
  await shop.reaches(parcel, {
    ...{ status: 'delivered', picked_up_at: hoursAgo(0.5), branch_id: parcel.location },
    lines: parcel.lines.map(({ id, quantity }) => ({ line_id: id, quantity })),
    pickup_sync: { state: 'not_sent' },
  });
  for (const fix of ['sync', 'refresh'])
    expect((await shop.asks(`/shipments/${parcel.id}/${fix}`)).status).toBe(409);
  expect(world.callsOf(shop.store).filter(({ path }) => path.startsWith('/shipments/'))).toEqual([]);
  expect(shop.writes()).toEqual([]);
});

it.concurrent('gives a shipment of its own no waybill until the warehouse gives one', async () => {
  const shop = await open();
  const other = await shop.ready({ ...shop.order(), id: randomUUID() }, { is_salla_order: false });
  await shop.label(other, 'pending', { shipment_id: other.id, tracking_number: null });
  await shop.say('shipped', other, { tracking_number: 'OWN-3' });
  await shop.label(other, 'issued', { tracking_number: 'OWN-3' });
  const byHand = shop.pack();
  await shop.say('shipped', byHand);
  await shop.reaches(byHand, { status: 'in_transit', shipping_number: null });
  expect(shop.writes()).toEqual([]);
});

it.concurrent.each(['before', 'after'])(
  "joins its own shipment to Salla's of that waybill, told of %s",
  async (when) => {
    const shop = await open();
    const parcel = shop.pack(undefined, { tracking_number: 'OWN 4' });
    const send = () => shop.parcel({ number: 'own-4', createdAt: Date.now() }, parcel.order);
    const early = when === 'before' && (await send());
    await shop.say('shipped', parcel, { shipped_at: hoursAgo(0.5) });
    await shop.label(parcel, 'issued');
    const id = String((early || (await send())).id);
    await shop.label(parcel, 'issued', { shipment_id: id });
    expect(await shop.shipmentsOf(parcel)).toMatchObject([{ id, picked_up_at: hoursAgo(0.5), flags: [] }]);
    expect((await shop.get(`/shipments/${parcel.id}`)).id).toBe(id);
    await eventually(async () => {
      const events = await world.sanad.all(`/v1/stores/${shop.store.id}/events`);
      const last = new Map(
        events.flatMap(({ data: { shipment } }) => (shipment ? [[shipment.id, shipment]] : [])),
      );
      expect([...last.values()].filter(({ has_left }) => has_left)).toMatchObject([{ id }]);
    });
  },
);

it("has left no customer's details in shipments, stores, the feed or the log", async () => {
  const kept = await Promise.all([
    world.sanad.sql('shipments', 'SELECT * FROM parcels'),
    world.sanad.sql('shipments', 'SELECT * FROM remote_writes'),
    // A refusal is kept as Salla worded it.
    world.sanad.sql('stores', `SELECT * FROM attempts WHERE outcome::text NOT LIKE '%No credit%'`),
  ]);
  expect(kept[0].length).toBeGreaterThan(0);
  expect(kept[0].filter(({ sealed_contact }) => sealed_contact)).toEqual([]);
  const feeds = await Promise.all(
    [...new Set(kept[0].map(({ store_id }) => store_id))].map((id) =>
      world.sanad.all(`/v1/stores/${id}/events`),
    ),
  );
  const text = JSON.stringify([kept, feeds]) + everythingPrinted();
  expect([RECEIVER.name, RECEIVER.phone, JEDDAH.line].filter((detail) => text.includes(detail))).toEqual([]);
});
