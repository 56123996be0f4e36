// Sends every write route one valid request twice, with no Idempotency-Key, and measures what the second one does.
import { orderCommands } from '@sanad/contracts';
import { eventually } from '@sanad/testing';
import { readFileSync } from 'node:fs';
import { openBus } from '../support/bus';
import { Depot, NEW_ADDRESS, units } from '../support/depot';
import { Effects } from '../support/effects';
import { Merchant, WHY } from '../support/merchant';
import { outsideServer } from '../support/outside-server';
import { Packer } from '../support/packer';
import { Channel, sar } from '../support/placement';
import { allowLosses, Books } from '../support/reconciling';
import { DATES, JEDDAH, Mover, RIYADH } from '../support/relocation';
import { World } from '../support/salla';
import { ADMIN_KEY } from '../support/sanad';
import { hoursAgo, Shipper } from '../support/shipping';
import { basket, Shop } from '../support/stock';

const STORE = '/v1/stores/{store}';

/** The routes on which a second request is meant to act, and why that is right. */
const ACTS_AGAIN = {
  [`POST ${STORE}/reservations`]: 'Two equal baskets are two customers. PUT takes an id of the caller’s',
  [`POST ${STORE}/reservations/{id}/extend`]: 'It asks for time from now, so repeats do not add up',
  [`POST ${STORE}/keys`]: 'A secret is shown once, so a caller who lost the reply needs another',
  [`POST ${STORE}/users/{id}/invitation`]: 'A link is shown once, and the new one replaces the old',
  'POST /v1/sign-in-links': 'A link is shown once, and works once',
  'POST /v1/session': 'Each browser has a session of its own',
  'POST /v1/services/{service}/dead-letters/{id}/replay': 'It tries a message that is still parked',
  [`POST ${STORE}/erasures`]: 'It also erases the orders that the customer has placed since',
  'POST /v1/alerts/test': 'It tests the channels as they are now',
  [`POST ${STORE}/republication`]: 'It is for a consumer that starts now, and changes no order or balance',
  [`POST ${STORE}/reconciliations`]: 'It checks the store as it is now',
  [`POST ${STORE}/stock/reconciliations`]: 'It checks the ledger as it is now',
  [`POST ${STORE}/orders/{id}/refresh`]: 'It reads Salla as it is now',
  [`POST ${STORE}/shipments/{id}/refresh`]: 'It reads Salla as it is now',
  [`POST ${STORE}/stock/sweep`]: 'It reads Salla as it is now',
};

const WRITE_ROUTES = Object.entries(JSON.parse(readFileSync('contracts/openapi.json', 'utf8')).paths).flatMap(
  ([path, operations]) =>
    Object.keys(operations)
      .filter((method) => method !== 'get')
      .map((method) => `${method.toUpperCase()} ${path}`),
);

/** The most specific, since `reservations/{id}/{step}` also matches `reservations/{id}/extend`. */
const routeOf = (method, url) =>
  WRITE_ROUTES.filter((route) =>
    new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]+')}$`).test(`${method} ${url.split('?')[0]}`),
  ).sort((a, b) => a.split('{').length - b.split('{').length)[0];

// The scenarios run side by side, so each takes about as long as all of them.
jest.setTimeout(300_000);

let world, sanad, effects;
beforeAll(async () => {
  const env = {
    SANAD_RELOCATION_SETTLE_SECONDS: '3',
    SANAD_READ_BACK_SECONDS: '1',
    SANAD_PROVIDER_TIMEOUT_SECONDS: '2',
    // No process dies here, and a short lease would lapse while all the scenarios share the processor.
    SANAD_LEASE_SECONDS: '30',
    SANAD_RECONCILE_SECONDS: '3600',
    SANAD_ALERT_WEBHOOK_URL: await outsideServer(() => ({})),
    SANAD_ALERT_SECONDS: '3600',
    SANAD_WEBHOOK_NETWORKS: '127.0.0.1',
  };
  world = await World.start({ env, pageCacheSeconds: 1 });
  ({ sanad } = world);
  await allowLosses(sanad);
  effects = await Effects.in(world);
});

/** By route: what its second requests did. */
const secondEffects = new Map();

/**
 * Gives the way to send a store's requests twice, as `twice('POST /path', body)`, which resolves to the first reply's body.
 * A `body` that is a function is made anew for each request. `until` waits for what the first has set going.
 */
const twiceFor =
  ({ id }) =>
  async (request, body = undefined, { until = undefined, headers = {} } = {}) => {
    const [method, path] = request.split(' ');
    const url = path?.startsWith('/v1/') ? path : `/v1/stores/${id}${path ?? ''}`;
    const ask = async () => sanad.api(url, { method, headers, body: await (body?.call ? body() : body) });
    let first = await ask();
    while (first.body?.code === 'stale_version' && body.call) first = await ask();
    expect([request, first.status < 300 || first.body]).toEqual([request, true]);
    await until?.(first.body);

    const route = routeOf(method, url);
    const again = async () => expect([request, (await ask()).status < 500]).toEqual([request, true]);
    const changes = route in ACTS_AGAIN ? await again().then(() => []) : await effects.of(id, again);
    secondEffects.set(route, [...(secondEffects.get(route) ?? []), ...changes]);
    return first.body;
  };

/** At the order's newest version each time, as the CLI sends it. The same version twice would prove less. */
const commandOn =
  (shop, order, terms = {}) =>
  async () => ({ ...WHY, ...terms, expected_version: (await shop.get(`/orders/${order.id}`)).version });

const reaches = (shop, path, expected) =>
  eventually(async () => {
    const found = await shop.get(path);
    expect(found).toMatchObject(expected);
    return found;
  });

const COD = { payment: { method: 'cod' } };
const FILE = { headers: { 'content-type': 'application/octet-stream' } };

describe('sends twice', () => {
  it.concurrent('the steps of a relocation that Salla does not answer', async () => {
    const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
    const twice = twiceFor(mover);
    mover.meets('server_error');
    const { id } = await mover.start(order, { items: units({ 1: 1 }) });
    await mover.comesTo({ id }, { state: 'exception' });
    const waiting = await mover.start(order, { items: units({ 1: 2 }) });
    await twice(`POST /relocations/${waiting.id}/cancel`, WHY);
    await twice(`POST /relocations/${id}/review`, { moved: false, ...WHY });
    await twice(`POST /relocations/${id}/retry`, WHY, { until: (retry) => mover.outcome(retry) });
  });

  it.concurrent('the close of a relocation', async () => {
    const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
    mover.meets('server_error');
    const { id } = await mover.comesTo(await mover.start(order), { state: 'exception' });
    await mover.fix({ id }, 'review', { moved: false });
    await twiceFor(mover)(`POST /relocations/${id}/close`, WHY);
  });

  it.concurrent('a relocation, its acknowledgement and its compensation', async () => {
    const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
    const twice = twiceFor(mover);
    const until = (relocation) => mover.outcome(relocation);
    await twice('PUT /systems/erp', {});
    const move = { source: RIYADH, destination: JEDDAH, items: units({ 1: 1 }), ...WHY };
    const { id, operation_key } = await twice(`POST /orders/${order.id}/relocations`, move, { until });
    await twice('POST /relocations/acknowledgements', { operation_key, system: 'erp' });
    await twice(`POST /relocations/${id}/compensate`, WHY, { until });
    await twice('DELETE /systems/erp');
  });

  it.concurrent('a drain, and the steps of a backfill', async () => {
    const [mover, order] = await Mover.with(world, [[[DATES, 3]]]);
    const twice = twiceFor(mover);
    const until = async () => mover.outcome((await mover.all('/relocations'))[0]);
    await eventually(async () => {
      expect((await mover.does('/drains?preview=true', { branch: RIYADH, ...WHY })).moves).toHaveLength(1);
    });
    await twice('POST /drains', { branch: RIYADH, ...WHY }, { until });
    await twice(`POST /orders/${order.id}/refresh`);
    // A backfill that Salla keeps failing stays open for its steps.
    world.hooks.set(mover.id, ({ path }) => (path === '/orders' ? 'server_error' : undefined));
    const { id } = await twice('POST /backfills', {});
    for (const step of ['pause', 'resume', 'cancel']) await twice(`POST /backfills/${id}/${step}`);
    world.hooks.delete(mover.id);
  });

  it.concurrent('the actions on discrepancies', async () => {
    const shop = await Channel.with(sanad);
    const [twice, books] = [twiceFor(shop), new Books(sanad, shop.id)];
    await twice('PUT /deadlines', { reservation_release: 1, stock: 1 });
    const openAfterRun = (count) =>
      eventually(async () => {
        await books.run();
        const found = await books.all('kind=reservation_orphaned');
        expect(found).toHaveLength(count);
        return found;
      });
    const orphanReservations = async (count) => {
      for (const order of await Promise.all(Array.from({ length: count }, () => shop.place(COD)))) {
        await shop.comesTo(order, { states: { commercial: 'confirmed' } });
        await books.losing('stock', () => shop.orders(order, 'cancel'));
      }
      return openAfterRun(count);
    };
    const leaving = (count) => ({ until: () => openAfterRun(count) });
    for (const root of ['/v1/discrepancies', `/v1/stores/${shop.id}/discrepancies`]) {
      const [fixed, accepted] = await orphanReservations(3);
      const onCause = (action, terms, options = {}) => {
        const path = `${root}/causes/${fixed.cause}/${action}`;
        // With a new preview each time, as the CLI sends it.
        return twice(
          `POST ${path}`,
          async () => {
            const { body } = await sanad.api(`${path}?preview=true`, { method: 'POST', body: terms });
            return { ...terms, preview_id: body.preview_id };
          },
          options,
        );
      };
      await twice(`POST ${root}/${fixed.id}/assign`, { assignee: 'Sara' });
      await twice(`POST ${root}/${fixed.id}/comment`, { text: 'Looking' });
      await onCause('assign', { assignee: 'Omar' });
      await onCause('comment', { text: 'One cause' });
      await twice(`POST ${root}/${accepted.id}/accept`, { expected_version: accepted.version, ...WHY });
      await twice(`POST ${root}/${fixed.id}/fix`, { expected_version: fixed.version }, leaving(1));
      await onCause('fix', {}, leaving(0));
      await orphanReservations(1);
      await onCause('accept', WHY);
    }
    await twice('POST /reconciliations', {});
  });

  it.concurrent('a refund and its steps', async () => {
    const shop = await Merchant.connected(world);
    const [twice, order] = [twiceFor(shop), await shop.sells()];
    const refund = (amount, state) =>
      twice(`POST /orders/${order.id}/refunds`, commandOn(shop, order, { amount: sar(amount) }), {
        until: (body) => shop.outcome({ body }, { state }),
      });
    const paid = await refund('25', 'succeeded');
    const reference = { system: 'erp', type: 'note', id: 'N-1' };
    const query = new URLSearchParams(reference);
    for (const subject of [`/refunds/${paid.id}`, `/orders/${order.id}`]) {
      await twice(`POST ${subject}/references`, reference);
      await twice(`DELETE ${subject}/references?${query}`);
    }
    await twice('PUT /command-policy', { refund_approval_above: sar('1') });
    await twice(`POST /refunds/${(await refund('10', 'awaiting_approval')).id}/cancel`, WHY);
    const keyOf = async (role) => ({
      authorization: `Bearer ${(await shop.does('/keys', { name: role, role })).secret}`,
    });
    const { id } = await shop.orders(order, 'refunds', { amount: sar('11') }, await keyOf('agent'));
    await twice(`POST /refunds/${id}/approve`, WHY, {
      headers: await keyOf('finance'),
      until: (body) => shop.outcome({ body }, { state: 'succeeded' }),
    });
  });

  it.concurrent('the review of a refund that Salla does not answer', async () => {
    const shop = await Merchant.connected(world);
    const order = await shop.sells();
    shop.meets('server_error');
    const { id } = await shop.outcome(await shop.refunds(order, '30'), { state: 'unknown' });
    await twiceFor(shop)(`POST /refunds/${id}/review`, { succeeded: true, ...WHY });
  });

  it.concurrent('payments that people record, and cash on delivery', async () => {
    const shop = await Merchant.connected(world);
    const [twice, order] = [twiceFor(shop), await shop.sells({ paymentMethod: 'bank' })];
    const path = `/orders/${order.id}/payments`;
    const [entry] = (await shop.get(path)).entries;
    await twice(`POST ${path}/${entry.id}/reversal`, WHY);
    await twice(`POST ${path}/${entry.id}/restore`, WHY);
    await twice(`POST ${path}`, { amount: sar('5'), reference: 'TRF-1' });
    await twice(`POST /orders/${order.id}/refunds`, {
      amount: sar('5'),
      paid: { reference: 'TRF-2' },
      ...WHY,
    });
  });

  it.concurrent('the books', async () => {
    const twice = twiceFor(await Shop.open(sanad));
    await twice('PUT /books/accounts', { sales: '7000' });
    await twice('POST /books/closings', { month: '2026-03' });
  });

  it.concurrent("a carrier's statements, and the erasure of a customer", async () => {
    const shop = await Merchant.connected(world);
    const twice = twiceFor(shop);
    await twice('PUT /cod/policy', { overdue_days: 9 });
    const waybill = async () =>
      (await shop.ships(await shop.sells({ paymentMethod: 'cod', status: 'completed' }))).number;
    const until = ({ id }) => reaches(shop, `/cod/statements/${id}`, { state: 'matched' });
    await twice(
      'POST /cod/statements',
      { lines: [{ waybill: await waybill(), amount: '100.00' }] },
      { until },
    );
    await twice('POST /cod/statement-files?name=a.csv', `Waybill,Amount\n${await waybill()},100.00\n`, {
      ...FILE,
      until,
    });
    const customer = { id: 'c-1', name: 'Huda' };
    const other = await Channel.with(sanad);
    const order = await other.place({ ...COD, customer });
    await other.orders(order, 'cancel');
    await other.ends(order, 'cancelled');
    await twiceFor(other)('POST /erasures', { customer_id: customer.id, ...WHY });
  });

  it.concurrent("an order of another channel, and its provider's answers", async () => {
    const shop = await Channel.with(sanad);
    const twice = twiceFor(shop);
    await twice('PUT /placement-policy', { hold_seconds: 600 });
    const lines = [{ item: 'dates', quantity: 1, unit_price: sar('50.00') }];
    const placed = await twice('POST /orders', { currency: 'SAR', lines, reference: 'N-1', ...COD });
    await twice('PUT /systems/erp', { orders: true });
    await twice('POST /acknowledgements', {
      acknowledgements: [{ system: 'erp', order_id: placed.id, version: 1 }],
    });

    const order = await shop.place();
    const [operation] = (await shop.comesTo(order, { operations: [{}] }, '/payments')).operations;
    await shop.orders(order, 'cancel');
    const report = {
      order_id: order.id,
      operation_id: operation.id,
      kind: 'authorize',
      amount: operation.amount,
    };
    const operationsAre = (...states) =>
      reaches(shop, `/orders/${order.id}/payments`, { operations: states.map((state) => ({ state })) });
    const declineVoid = async () => {
      const { id, kind, amount } = (await shop.get(`/orders/${order.id}/payments`)).operations.at(-1);
      await shop.reports({ order_id: order.id, operation: { id, kind, amount } }, { outcome: 'declined' });
      await shop.comesTo(order, { next_actions: ['resume'] }, '/placement');
    };
    const reports = [{ ...report, outcome: 'succeeded' }];
    await twice('POST /payment-providers/default/reports', { reports }, { until: declineVoid });
    const until = () => operationsAre('succeeded', 'declined', 'unknown');
    await twice(`POST /orders/${order.id}/resume`, WHY, { until });
    const unanswered = (await until()).operations.at(-1);
    await twice(`POST /payment-operations/${unanswered.id}/review`, { succeeded: true, ...WHY });
  });

  it.concurrent('the commands on an order that has not left', async () => {
    const depot = await Depot.ofChannel(sanad);
    const twice = twiceFor(depot);
    await twice('PUT /fulfillment-policy', { confirm_cod: true });
    const lines = [{ item: 'dates', quantity: 6, unit_price: sar('10.00') }];
    const order = await depot.place({ lines, ...COD });
    await depot.comesTo(order, { states: { commercial: 'confirmed' } });
    const command = (name, terms) =>
      twice(`POST /orders/${order.id}/${name}`, commandOn(depot, order, terms));
    await command('hold');
    await command('release');
    await command('cancel', { lines: units({ 1: 1 }) });
    await command('address-change', NEW_ADDRESS);
    await command('fulfill');
    const { fulfillment } = await depot.gets(order, 'release');
    const reports = [{ fulfillment_id: fulfillment.id, revision: fulfillment.revision, type: 'accepted' }];
    await twice('POST /warehouses/main/reports', { reports });
    const { requests } = await command('cancel');
    await twice(`POST /orders/${order.id}/requests/${requests.at(-1).id}/withdraw`, WHY);
    const ruling = commandOn(depot, order, { ruling: 'stopped', override: 'warehouse_error' });
    await twice(`POST /fulfillments/${fulfillment.id}/override`, ruling);
  });

  it.concurrent('a reship, and the steps of a return', async () => {
    const depot = await Depot.ofChannel(sanad);
    const twice = twiceFor(depot);
    const lines = [{ item: 'dates', quantity: 6, unit_price: sar('10.00') }];
    const order = await depot.place({ lines, payment: { method: 'mada', paid: { reference: 'P-1' } } });
    await depot.ships(order);
    const terms = commandOn(depot, order, { lines: units({ 1: 1 }) });
    const { reships } = await twice(`POST /orders/${order.id}/reships`, terms);
    await twice(`POST /orders/${order.id}/reships/${reships[0].id}/withdraw`, WHY);
    const open = async () => `/returns/${(await twice(`POST /orders/${order.id}/returns`, terms)).id}`;
    await twice(`POST ${await open()}/reject`, WHY);
    await twice(`POST ${await open()}/withdraw`, WHY);
    const path = await open();
    await twice(`POST ${path}/approve`, {});
    await twice(`POST ${path}/receive`, { location: 'main' });
    await twice(`POST ${path}/inspect`, { lines: [{ id: '1', restock: 1 }] });
    await twice(`POST ${path}/settle`, { resolution: 'replace' });
    await twice('POST /stock/movements', {
      item: 'dates',
      location: 'main',
      delta: 2,
      reason: 'return',
      order_id: order.id,
    });
  });

  it.concurrent('the review of an address change that Salla does not answer', async () => {
    const depot = await Depot.ofSalla(world, { automation: { fulfillment: false } });
    const order = await depot.sells(1);
    depot.meets('server_error');
    await depot.orders(order, 'address-change', NEW_ADDRESS);
    const { requests } = await depot.stands(order, { requests: [{ waits_for: 'person' }] });
    await twiceFor(depot)(`POST /orders/${order.id}/requests/${requests[0].id}/review`, {
      applied: true,
      ...WHY,
    });
  });

  it.concurrent('movements and counts', async () => {
    const shop = await Shop.open(sanad, { locations: ['main', 'north'] });
    const twice = twiceFor(shop);
    await twice('PUT /stock/items/dates', { sku: 'DATES' });
    await twice('POST /stock/movements', {
      item: 'dates',
      location: 'main',
      delta: 10,
      reason: 'receipt',
      reference: 'GRN-1',
    });
    await twice('POST /stock/transfers', {
      item: 'dates',
      from: 'main',
      to: 'north',
      quantity: 1,
      reference: 'TR-1',
    });
    await twice('PUT /stock/policy', { safety_stock: 1 });
    const count = (quantity) => ({ lines: basket({ dates: quantity }), reference: `count-${quantity}` });
    await twice('POST /stock/counts', count(8));
    await twice('POST /stock/count-files?location=main', 'SKU,Quantity\nDATES,7\n', FILE);
    for (const [verdict, quantity] of Object.entries({ reject: 900_000, approve: 800_000 }))
      await twice(
        `POST /stock/counts/${(await shop.does('/stock/counts', count(quantity))).id}/${verdict}`,
        {},
      );
    await twice('POST /stock/reconciliations');
  });

  it.concurrent('the steps of a reservation', async () => {
    const shop = await (await Shop.open(sanad)).stock({ dates: 10 });
    const twice = twiceFor(shop);
    await twice('POST /reservations', { lines: basket({ dates: 1 }) });
    await twice('PUT /reservations/r', { lines: basket({ dates: 3 }) });
    await twice('POST /reservations/r/extend', { ttl_seconds: 3_600 });
    for (const step of ['allocate', 'pick', 'ship', 'return'])
      await twice(`POST /reservations/r/${step}`, { lines: basket({ dates: 1 }) });
    await twice('POST /reservations/r/release', WHY);
  });

  it.concurrent("what settles a difference from Salla's stock", async () => {
    const depot = await Depot.ofSalla(world, { automation: { fulfillment: false } });
    const twice = twiceFor(depot);
    const order = await depot.sells(1);
    await reaches(depot, `/stock/orders/${order.id}`, { lines: [{ location: RIYADH }] });
    await twice(`PUT /stock/orders/${order.id}/lines/1`, { item: '9002' });
    await depot.does('', { stock_owner: 'ledger' }, 'PATCH');
    for (const location of [RIYADH, JEDDAH])
      await depot.does('/stock/movements', { item: '9001', location, delta: 5, reason: 'receipt' });
    const { changes } = await twice('POST /stock/anchor', { item: '9001', location: RIYADH });
    expect(changes).toHaveLength(1);
    await depot.does('', { automation: { stock: true } }, 'PATCH');
    await twice('POST /stock/pushes', { item: '9001', location: JEDDAH });
    await twice('POST /stock/sweep');
  });

  it.concurrent("a shipment's observations and corrections", async () => {
    const shipper = await Shipper.open(world, { on: false });
    const [twice, parcel] = [twiceFor(shipper.store), await shipper.parcel()];
    const path = `/shipments/${parcel.id}`;
    const scan = { type: 'picked_up', occurred_at: hoursAgo(0) };
    await twice(`POST ${path}/observations`, { source: 'driver', ...scan });
    await twice('POST /shipping/observations', {
      source: 'carrier',
      observations: [{ waybill: parcel.number, ...scan }],
    });
    await twice('POST /shipping/manifests', {
      id: 'M-1',
      occurred_at: hoursAgo(0),
      parcels: [{ waybill: parcel.number }],
    });
    const { correction } = await twice(`POST ${path}/corrections`, {
      occurred_at: hoursAgo(0.01),
      actor: 'Omar',
      reviewed_by: 'Sara',
      ...WHY,
    });
    await twice(`POST ${path}/observations/${correction.observation_id}/review`, {
      verdict: 'reject',
      actor: 'Sara',
      ...WHY,
    });
    await twice(`POST ${path}/sync`, {}, { until: () => shipper.syncs(parcel, 'observed_succeeded') });
    await twice(`POST ${path}/refresh`);
    await twice(`POST ${path}/references`, { system: 'erp', type: 'note', id: 'N-1' });
    await twice(`DELETE ${path}/references?system=erp&type=note&id=N-1`);
  });

  it.concurrent('the review of a label, and the settings of shipping', async () => {
    const bus = await openBus(sanad);
    const packer = await Packer.at(world, bus, { on: false });
    const twice = twiceFor(packer.store);
    packer.postsMeet('server_error');
    const parcel = await packer.ready().finally(() => bus.close());
    await packer.label(parcel, 'unknown');
    await twice(`POST /shipping/parcels/${parcel.id}/review`, { outcome: 'not_issued', ...WHY });
    await twice('PUT /shipping/policy', { tolerance_seconds: 60 });
    await twice('PUT /carriers/aramex', { preset: 'aramex', secret: 'the-secret-of-a-carrier' });
    await twice('POST /carriers/aramex/trial', { payload: '{}' });
    await twice('DELETE /carriers/aramex/secret');
  });

  it.concurrent("a store's connection and settings", async () => {
    const store = world.addStore();
    const twice = twiceFor(store);
    await twice('POST /v1/stores', { id: store.id, name: 'A' });
    const { access_token, refresh_token } = store.grant();
    await twice(
      'PUT /tokens',
      { access_token, refresh_token, sole_holder: true },
      { until: () => world.swept(store) },
    );
    // It makes a call for each event, which may outlast a request on a busy machine.
    await eventually(() => twice('POST /subscriptions'));
    await twice('PATCH', { name: 'B' });
    await twice('POST /locations', { id: 'north', name: 'North' });
    await twice('PUT /status-map', { closed: ['delivered'] });
    await twice('PUT /relocation-policy', { retries: 1 });
    await twice('POST /republication');
  });

  it.concurrent('users, keys and sessions', async () => {
    const shop = await Shop.open(sanad);
    const twice = twiceFor(shop);
    const user = await twice('POST /users', { name: 'Sara', role: 'agent' });
    await twice(`PUT /users/${user.id}/role`, { role: 'finance' });
    await twice(`DELETE /keys/${(await twice('POST /keys', { user_id: user.id })).id}`, {});
    await twice(`POST /users/${user.id}/invitation`, {});
    await twice(`DELETE /users/${user.id}/invitation`);
    const admin = await shop.does('/keys', { name: 'Admin', role: 'admin' });
    const { path } = await shop.does(`/users/${user.id}/invitation`, {}, 'POST', {
      authorization: `Bearer ${admin.secret}`,
    });
    const key = await twice(
      'POST /v1/invitations/accept',
      { token: path.split('#')[1] },
      { headers: { authorization: '' } },
    );
    await twice(`POST /keys/${key.id}/verify`, {});
    await twice(`DELETE /users/${user.id}`, {});
    await twice('POST /restore-confirmation', { erasures_repeated: true });
    await twice('POST /v1/recovery/nothing-lost', { until: hoursAgo(0) });
    await twice('POST /v1/sign-in-links');
    const headers = { 'x-requested-with': 'sanad' };
    await twice('POST /v1/session', { key: ADMIN_KEY }, { headers });
    await twice('DELETE /v1/session', undefined, { headers });
    await twice('POST /v1/alerts/test');
  });

  it.concurrent('webhooks out', async () => {
    const shop = await Shop.open(sanad);
    const twice = twiceFor(shop);
    // It answers 404, so its deliveries stay pending.
    const url = await outsideServer(() => undefined);
    const path = `/webhooks/${(await twice('POST /webhooks', { url, types: ['stock.*'] })).id}`;
    await twice(`POST ${path}/secret`);
    await shop.stock({ dates: 1 });
    const { data } = await reaches(shop, `${path}/deliveries`, { data: [{ attempts: [{}] }] });
    await twice(`PATCH ${path}`, { paused: true });
    await twice(`POST ${path}/deliveries/${data[0].position}/skip`, WHY);
    await twice(`POST ${path}/replay`, { since: hoursAgo(1) });
    await twice(`DELETE ${path}`);
  });

  it.concurrent('dead letters, and the erasure of a store', async () => {
    const shop = await Shop.open(sanad);
    const twice = twiceFor(shop);
    const booking = { system: 'erp', version: 1, reference: null };
    await shop.publish(orderCommands, [{ type: 'order.acknowledge', order_id: '1', booking }]);
    const root = '/v1/services/orders/dead-letters';
    const { id } = await eventually(async () => {
      const letter = (await sanad.all(root)).find(({ store_id }) => store_id === shop.id);
      expect(letter).toBeDefined();
      return letter;
    });
    await twice(`POST ${root}/${id}/replay`);
    await twice(`POST ${root}/${id}/discard`, WHY);
    await twice('PUT /erasure', undefined, {
      until: () => reaches(shop, '/erasure', { state: 'completed' }),
    });
    await eventually(() => twice('DELETE /erasure'));
  });

  it.concurrent("a reservation's commands on the bus, each under a new event id", async () => {
    const shop = await (await Shop.open(sanad)).stock({ dates: 10 });
    const lines = basket({ dates: 2 });
    const steps = ['allocate', 'pick', 'ship', 'return'].map((step) => [
      step,
      { lines: basket({ dates: 1 }) },
    ]);
    for (const [action, terms] of [['reserve', { lines }], ...steps, ['release', { reason: 'gone' }]]) {
      const send = () => shop.command([action, { id: 'r', ...terms }]);
      await send();
      const changes = await effects.of(shop.id, () => send().then(() => effects.settled(shop.id)));
      expect([action, changes.filter((change) => !change.includes('sanad.inventory.commands'))]).toEqual([
        action,
        [],
      ]);
    }
    expect(await shop.get('/reservations/r')).toMatchObject({ lines: [{ shipped: 1, returned: 1 }] });
  });
});

it('has sent every write route of the OpenAPI document', () => {
  expect(WRITE_ROUTES.filter((route) => !secondEffects.has(route))).toEqual([]);
  expect(Object.keys(ACTS_AGAIN).filter((route) => !WRITE_ROUTES.includes(route))).toEqual([]);
});

it('finds no second effect, except where one is meant', () => {
  expect([...secondEffects].filter(([, changes]) => changes.length > 0)).toEqual([]);
});
