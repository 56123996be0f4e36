import { orderCommands } from '@sanad/contracts';
import { eventually } from '@sanad/testing';
import { Depot } from '../support/depot';
import { Channel } from '../support/placement';
import { allowLosses, Books } from '../support/reconciling';
import { DATES, JEDDAH, QUICK, RIYADH, until } from '../support/relocation';
import { World } from '../support/salla';
import { hoursAgo, Shipper } from '../support/shipping';

let world, sanad;
beforeAll(async () => {
  const env = {
    ...QUICK,
    SANAD_SALLA_TIMEOUT_SECONDS: '7',
    SANAD_SWEEP_SECONDS: '4',
    SANAD_STOCK_SWEEP_SECONDS: '2',
    SANAD_RECONCILE_SECONDS: '2',
    SANAD_PROVIDER_TIMEOUT_SECONDS: '2',
    SANAD_PROVIDER_CHECK_SECONDS: '1',
    SANAD_PAYMENT_SWEEP_SECONDS: '10',
    SANAD_READ_BACK_SECONDS: '2',
  };
  world = await World.start({ env, pageCacheSeconds: 1.5 });
  ({ sanad } = world);
  await allowLosses(sanad);
});

afterEach(() => world.uninstallStores());

const ITEM = String(DATES.id);
const COD = { payment: { method: 'cod' } };
const OWN_LABEL = { tracking_number: 'T-1', carrier: 'Own' };
const READINGS = { stockTakenAt: 'creation', cancelledOrder: 'restocks' };
const SOLD = { status: 'in_progress', namesBranch: true };

const withBooks = (shop) => [shop, new Books(sanad, shop.id ?? shop.store.id)];
const sallaStore = async () =>
  withBooks(await Depot.ofSalla(world, { automation: { fulfillment: false }, readings: READINGS }));
const values = ({ sides }) => sides.map(({ source, value }) => `${source}: ${value}`);

describe('across the services, it finds', () => {
  it.concurrent(
    'an order whose stock was never reserved, and refuses the fix once the facts have changed',
    async () => {
      const [shop, books] = await sallaStore();
      const { order, first } = await books.losing('stock', async () => {
        const sold = await shop.sells(2, SOLD);
        const found = await books.finds({
          kind: 'reservation_differs',
          severity: 'serious',
          owner: 'reconciliation',
          subject: `order:${sold.id}`,
        });
        shop.store.change(sold, { lines: [{ ...sold.lines[0], quantity: 3 }] });
        await shop.comesTo(sold, { lines: [{ quantity: 3 }] });
        return { order: sold, first: found };
      });
      expect(values(first)).toEqual(['orders: line 1: 2 held, 0 shipped', 'ledger: line 1: never told']);
      expect(first.proposed_fix).toMatchObject({ mode: 'on_request', permission: 'stock.manage' });

      const { status, body } = await books.tries('fix', first);
      expect([status, body.code, values(body.current)[0]]).toEqual([
        409,
        'facts_changed',
        'orders: line 1: 3 held, 0 shipped',
      ]);
      expect(
        (await books.tries('fix', body.current, {}, await shop.keyFor('Agent', 'agent'))).body.detail,
      ).toMatch(/lacks.*stock.manage/);
      expect(await shop.level(ITEM, RIYADH)).toMatchObject({ reserved: 0 });

      const supervisor = await shop.keyFor('Supervisor', 'supervisor');
      const twice = await Promise.all([1, 2].map(() => books.tries('fix', body.current, {}, supervisor)));
      expect(twice.map((reply) => reply.status).sort()).toEqual([200, 409]);
      expect(await books.clears(first)).toEqual(['opened', 'changed', 'fixed', 'closed']);
      expect(await shop.level(ITEM, RIYADH)).toMatchObject({ reserved: 3 });
      expect(await shop.all(`/orders/${order.id}/audit`)).toContainEqual(
        expect.objectContaining({ action: 'retold.inventory', actor: 'Supervisor' }),
      );

      await books.losing('stock', async () => {
        shop.store.change(order, { status: 'canceled' });
        await shop.comesTo(order, { status: 'cancelled' });
      });
      await eventually(async () =>
        expect(await books.all('kind=reservation_differs')).toMatchObject([
          { id: first.id, times_opened: 2 },
        ]),
      );
    },
  );

  it.concurrent('shipped units that the ledger has not booked', async () => {
    const [shop, books] = await sallaStore();
    const order = await shop.sells(2, SOLD);
    await shop.reaches(ITEM, { reserved: 2 }, RIYADH);
    await books.losing('stock', async () => {
      shop.store.change(order, { status: 'shipped' });
      await shop.comesTo(order, { status: 'shipped' });
      await world.idle(shop.store);
    });
    const found = await books.finds({ kind: 'shipped_differs', severity: 'serious' });
    expect(values(found)).toEqual(['orders: line 1: 0 held, 2 shipped', 'ledger: line 1: 2 held, 0 shipped']);
    await books.fixes(found);
    await books.clears(found);
    expect(await shop.level(ITEM, RIYADH)).toMatchObject({ on_hand: 8, reserved: 0 });
  });

  it.concurrent('a reservation that outlives its order', async () => {
    const [shop, books] = withBooks(await Channel.with(sanad));
    const order = await shop.place(COD);
    await shop.comesTo(order, { states: { commercial: 'confirmed' } });
    await books.allows({ reservation_release: 1, stock: 1 });
    await books.losing('stock', () => shop.orders(order, 'cancel'));
    const found = await books.finds({ kind: 'reservation_orphaned', order_id: order.id });
    await books.fixes(found);
    await books.clears(found);
    await shop.comesTo(order, { status: 'cancelled' });
    expect(await shop.level('dates')).toMatchObject({ reserved: 0 });
  });

  it.concurrent("an order's copy of its reservation that is behind, and repairs it by itself", async () => {
    const [shop, books] = withBooks(await Channel.with(sanad));
    const order = await books.losing('reservations', async () => {
      const placed = await shop.place(COD);
      await shop.reaches('dates', { reserved: 2 });
      return placed;
    });
    await shop.comesTo(order, { states: { commercial: 'confirmed' } });
    const [found, ...others] = await books.all('state=any');
    expect([found, others]).toMatchObject([{ kind: 'reservation_copy_behind', severity: 'warning' }, []]);
    expect((await books.clears(found)).sort()).toEqual(['closed', 'fixed', 'opened']);
    expect(await shop.level('dates')).toMatchObject({ reserved: 2 });
  });

  it.concurrent(
    "an order's copy of its shipment that is behind, in a full run, and repairs it by itself",
    async () => {
      const [shop, books] = withBooks(await Depot.ofChannel(sanad));
      const order = await shop.place(COD);
      const shipmentId = await shop.ships(order);
      await shop.comesTo(order, { states: { shipping: 'in_transit' } });
      // Once nothing marks the order, no routine run looks at it.
      const marked =
        'SELECT FROM marks WHERE store_id = $1 AND (changed_at IS NOT NULL OR differs OR awaits IS NOT NULL)';
      await until(async () => {
        await sanad.settled();
        const { services } = (await sanad.api('/v1/status')).body;
        expect(services.find(({ name }) => name === 'reconciliation').consumer).toMatchObject({ lag: 0 });
        expect(await sanad.sql('reconciliation', marked, [shop.id])).toEqual([]);
      });
      await books.losing('shipments', () => shop.scans(shipmentId, 'delivered'));
      expect([await books.run('changed'), await books.all('state=any')]).toMatchObject([{ compared: 0 }, []]);

      expect(await books.run('full')).toMatchObject({ state: 'completed', compared: 1 });
      const [found] = await books.all('state=any');
      expect(found).toMatchObject({
        kind: 'shipment_copy_behind',
        subject: `order:${order.id}:shipment:${shipmentId}`,
      });
      await books.clears(found);
      await shop.comesTo(order, { status: 'delivered' });
    },
  );

  it.concurrent(
    'an order that has gone out twice, which a person accepts until its facts change',
    async () => {
      const [shop, books] = await sallaStore();
      const order = await shop.sells(2, SOLD);
      const ship = () => shop.store.shipping.label(order, { status: 'shipped' });
      const [, second] = [ship(), ship()];
      const found = await books.finds({
        kind: 'shipped_excess',
        detail: expect.stringContaining('2 more of line 1'),
      });
      expect((await books.tries('fix', found)).body.code).toBe('by_hand');
      expect((await books.tries('accept', found, { reason: 'Written off' })).body.state).toBe('accepted');
      expect([await books.run(), await books.all()]).toMatchObject([{ state: 'completed' }, []]);

      const third = ship();
      await eventually(async () =>
        expect(await books.all()).toMatchObject([
          { id: found.id, detail: expect.stringContaining('4 more') },
        ]),
      );
      for (const parcel of [second, third]) shop.store.shipping.move(parcel, 'cancelled');
      expect((await books.clears(found)).slice(0, 3)).toEqual(['opened', 'accepted', 'reopened']);
    },
  );

  it.concurrent('a dispatch that never reached its shipment', async () => {
    const [shop, books] = withBooks(await Depot.ofChannel(sanad));
    const order = await shop.place(COD);
    const command = await shop.gets(order, 'release');
    await books.losing('parcels', () => shop.says(command, ['shipped', OWN_LABEL]));
    const found = await books.finds({ kind: 'dispatch_unrecorded', severity: 'serious' });
    await books.fixes(found);
    await books.clears(found);
    expect(await shop.all('/shipments')).toMatchObject([{ has_left: true, pickup_source: 'warehouse' }]);
  });

  it.concurrent(
    'a pickup that the warehouse has not dispatched, and does not also call the warehouse late',
    async () => {
      const [shop, books] = withBooks(await Depot.ofChannel(sanad));
      const command = await shop.gets(await shop.place(COD), 'release');
      await shop.says(command, ['packed', OWN_LABEL]);
      const [{ id }] = await eventually(
        async () => (expect(await shop.all('/shipments')).toHaveLength(1), shop.all('/shipments')),
      );
      await shop.scans(id, 'picked_up');
      await books.allows({ dispatch_report: 1 });
      const found = await books.finds({
        kind: 'pickup_undispatched',
        proposed_fix: expect.objectContaining({ mode: 'by_hand' }),
      });
      expect(values(found)).toEqual(['carrier: collected', 'warehouse: packed']);
      await books.allows({ dispatch_report: 1, picking: 1 });
      await books.finds({ id: found.id });
      await shop.says(command, ['shipped', OWN_LABEL]);
      await books.clears(found);
    },
  );

  it.concurrent('a relocation that one of two systems has not booked', async () => {
    const [shop, books] = await sallaStore();
    for (const system of ['erp', 'wms']) await shop.does(`/systems/${system}`, {}, 'PUT');
    const order = await shop.sells(2, SOLD);
    await shop.reaches(ITEM, { reserved: 2 }, RIYADH);
    const { id, operation_key } = await shop.does(`/orders/${order.id}/relocations`, {
      source: RIYADH,
      destination: JEDDAH,
      reason: 'closer',
    });
    await until(async () => expect((await shop.get(`/relocations/${id}`)).missing).toEqual(['erp', 'wms']));
    const acknowledges = (system) => shop.does('/relocations/acknowledgements', { operation_key, system });
    await acknowledges('wms');
    await books.allows({ acknowledgement: 1 });
    const found = await books.finds({
      kind: 'relocation_unacknowledged',
      title: expect.stringContaining('system erp'),
    });

    await books.fixes(found);
    const sent = await shop.events('relocation.confirmed');
    expect(sent.map(({ data }) => data.relocation.operation_key)).toEqual([operation_key, operation_key]);
    await acknowledges('erp');
    await books.clears(found);
  });

  it.concurrent(
    'a live order that the ERP has not booked, and then a version that it has missed',
    async () => {
      const [shop, books] = withBooks(await Channel.with(sanad));
      const earlier = await shop.place(COD);
      await shop.does('/systems/erp', { orders: true }, 'PUT');
      const order = await shop.place(COD);
      for (const item of [earlier, order]) await shop.comesTo(item, { states: { commercial: 'confirmed' } });
      await books.allows({ acknowledgement: 1 });
      const found = await books.finds({
        kind: 'order_unacknowledged',
        subject: `order:${order.id}:system:erp`,
      });

      await books.fixes(found);
      const { data: again } = (await shop.events('order.')).at(-1);
      expect(again).toMatchObject({
        order_id: order.id,
        changed: [],
        order: { states: { commercial: 'confirmed' } },
      });
      const booking = {
        system: 'erp',
        order_id: order.id,
        version: again.aggregate_version,
        reference: 'SO/2026/0042',
      };
      const refusalOf = async (more) =>
        (await shop.send('/acknowledgements', { acknowledgements: [{ ...booking, ...more }] })).body.detail;
      expect(await refusalOf({ version: 99 })).toMatch(/version 99 is past/);
      expect(await refusalOf({ system: 'crm' })).toMatch(/crm is not registered/);
      expect(await refusalOf({ order_id: '1' })).toMatch(/no order 1/);
      await shop.does('/acknowledgements', { acknowledgements: [booking, { ...booking, version: 1 }] });
      await books.clears(found);
      expect(await shop.get(`/orders/${encodeURIComponent('so/2026/0042')}/explanation`)).toMatchObject({
        order_id: order.id,
      });

      const { version } = await shop.orders(order, 'hold');
      await eventually(async () =>
        expect(values((await books.all())[0])).toEqual([
          `orders: version ${version}`,
          `erp: version ${booking.version}`,
        ]),
      );
      const blank = { acknowledgement: null, payment: null, fulfillment: null };
      await shop.publish(orderCommands, [
        {
          type: 'order.acknowledge',
          order_id: order.id,
          ...blank,
          booking: { system: 'erp', version, reference: null },
        },
      ]);
      await books.clears(found);
    },
  );

  it.concurrent(
    'a workflow that passes its deadline with no event, and the command that it proposes clears it',
    async () => {
      const [shop, books] = withBooks(await Channel.with(sanad));
      await books.allows({ hold: 5 });
      const order = await shop.place(COD);
      await shop.comesTo(order, { states: { commercial: 'confirmed' } });
      await shop.orders(order, 'hold');
      const found = await books.finds({
        kind: 'workflow_overdue',
        severity: 'warning',
        title: expect.stringContaining('release it from hold'),
      });
      expect(await shop.cli(...found.proposed_fix.command.split(' ').slice(1))).toMatchObject({ code: 0 });
      await books.clears(found);
    },
  );
});

describe('an owner finds', () => {
  it.concurrent('an order that Salla no longer has', async () => {
    const [shop, books] = await sallaStore();
    const order = await shop.sells(2, SOLD);
    await shop.reaches(ITEM, { reserved: 2 }, RIYADH);
    let isHidden = true;
    const stored = shop.store.orders.get.bind(shop.store.orders);
    shop.store.orders.get = (id) => (isHidden ? undefined : stored(id));
    await shop.does(`/orders/${order.id}/refresh`);
    const found = await books.finds({ kind: 'missing_in_salla', owner: 'orders' });
    isHidden = false;
    await books.fixes(found);
    await books.clears(found);
  });

  it.concurrent('a refund that Salla accepted and does not show', async () => {
    const [shop, books] = await sallaStore();
    const order = await shop.sells(2, SOLD);
    shop.store.payments.refund = () => undefined;
    const { total } = await shop.comesTo(order, { states: { payment: 'captured' } });
    await shop.orders(order, 'refunds', { amount: total });
    const found = await books.finds({ kind: 'refund_not_in_salla', severity: 'serious' });
    expect(values(found)).toEqual([`journal: refund SAR ${total.amount}`, 'salla: paid, and not refunded']);
    expect(await shop.cli(...found.proposed_fix.command.split(' ').slice(1))).toMatchObject({ code: 0 });
    await books.clears(found);
    await shop.comesTo(order, { states: { payment: 'captured' } });
  });

  it.concurrent('a capture that its provider denies', async () => {
    const [shop, books] = withBooks(await Channel.with(sanad));
    const order = await shop.place();
    await shop.answers(order, 'payment.authorize');
    const capture = await eventually(async () => {
      const command = (await shop.all('/payment-providers/default/commands'))[0];
      expect(command.operation.kind).toBe('capture');
      return command;
    });
    await shop.reports(capture);
    await shop.comesTo(order, { states: { payment: 'captured' } });
    await shop.answers(order, 'payment.query', { outcome: 'failed' });
    const found = await books.finds({ kind: 'provider_differs', severity: 'serious' });
    expect(values(found)).toEqual(['journal: capture SAR 100.00', 'default: failed']);

    expect(await shop.cli(...found.proposed_fix.command.split(' ').slice(1))).toMatchObject({ code: 0 });
    const [again] = await eventually(async () => {
      const commands = await shop.all('/payment-providers/default/commands');
      expect(commands).toMatchObject([{ operation: { kind: 'capture' } }]);
      return commands;
    });
    expect(again.operation.id).not.toBe(capture.operation.id);
    await shop.reports(again);
    await shop.answers(order, 'payment.query');
    await books.clears(found);
    await shop.comesTo(order, { payments: { captured: { amount: '100.00' } } });

    // The provider finds the first capture after all, and says so twice.
    for (const report of [capture, capture]) await shop.reports(report);
    await books.finds({ kind: 'overpaid', detail: expect.stringContaining('SAR 100.00 more') });
  });

  it.concurrent(
    "a quantity that differs from Salla's, and writes nothing there until a person asks",
    async () => {
      const [shop, books] = await sallaStore();
      await shop.does('', { stock_owner: 'ledger' }, 'PATCH');
      shop.store.stock.queueMs = 100;
      await shop.does('/stock/sweep');
      shop.store.stock.set(DATES, Number(RIYADH), 7);
      const found = await books.finds({
        kind: 'stock_difference',
        owner: 'inventory',
        subject: `stock:${RIYADH}:${ITEM}`,
      });
      expect([values(found), shop.store.stock.accepted]).toEqual([
        ['salla: 7 available', 'ledger: 10 available'],
        [],
      ]);
      await books.fixes(found);
      await books.clears(found);
      await eventually(() => expect(shop.store.stock.quantityOf(DATES, RIYADH)).toBe(10));
    },
  );

  it.concurrent('a pickup time that was replaced in Salla, by the read that follows each write', async () => {
    const [shop, books] = withBooks(await Shipper.open(world));
    const parcel = await shop.parcel();
    await shop.observe(parcel, 'carrier', 3);
    await shop.syncs(parcel, 'observed_succeeded');
    const written = parcel.actual_picked_up_at;
    parcel.actual_picked_up_at = '2020-01-01 10:00:00';
    // A day passes.
    const due = `UPDATE reads SET due_at = now() + interval '2 seconds' WHERE store_id = $1 AND due_at > now() + interval '23 hours' RETURNING id`;
    expect(await sanad.sql('shipments', due, [shop.store.id])).toEqual([{ id: String(parcel.id) }]);
    const found = await books.finds({ kind: 'time_not_written', owner: 'shipments' });
    expect(values(found)).toEqual([`shipments: picked_up ${hoursAgo(3)}`, 'salla: 2020-01-01 10:00:00']);
    await books.fixes(found);
    await books.clears(found);
    expect(parcel.actual_picked_up_at).toBe(written);
  });

  it.concurrent('a pickup that its carrier has never scanned', async () => {
    const [shop, books] = withBooks(await Shipper.open(world, { on: false }));
    await shop.register('smsa', { preset: 'smsa' });
    const parcel = await shop.parcel();
    await shop.observe(parcel, 'warehouse', 3);
    await shop.does('/shipping/policy', { pickup_limit_seconds: 3_600 }, 'PUT');
    const found = await books.finds({ kind: 'pickup_unconfirmed' });
    expect(values(found)).toEqual(['warehouse: picked_up', 'carrier: no scan']);
    await shop.observe(parcel, 'carrier', 2, { type: 'in_transit' });
    await books.clears(found);
  });

  it.concurrent('a finding whose event is lost, which a run reads from its owner', async () => {
    const [shop, books] = withBooks(await Channel.with(sanad));
    const order = await shop.place({ payment: { method: 'bank' } });
    const overpay = (reference, amount) =>
      shop.does(`/orders/${order.id}/payments`, { reference, amount: { amount, currency: 'SAR' } });
    const { entries } = await books.losing('findings', () => overpay('B1', '130.00'));
    await books.run('changed');
    const found = await books.finds({ kind: 'overpaid', owner: 'orders' });
    await books.losing('findings', () =>
      shop.does(`/orders/${order.id}/payments/${entries[0].id}/reversal`, { reason: 'Mistyped' }),
    );
    expect(await books.all()).toHaveLength(1);
    await books.run('changed');
    expect(await books.all('state=closed')).toMatchObject([{ id: found.id }]);
  });
});

it.concurrent(
  'works through a cause after a preview, and leaves out what has changed or come since',
  async () => {
    const [shop, books] = withBooks(await Channel.with(sanad));
    await shop.does('/systems/erp', { orders: true }, 'PUT');
    const place = async () => shop.comesTo(await shop.place(COD), { states: { commercial: 'confirmed' } });
    const orders = await Promise.all([place(), place(), place()]);
    await books.allows({ acknowledgement: 1 });
    await eventually(async () => expect(await books.all()).toHaveLength(3));
    await books.run('changed');
    const cli = (...args) => shop.cli('discrepancies', ...args);
    const [{ cause, ...group }] = JSON.parse((await cli('--json', '--lang', 'ar')).stdout);
    expect(group).toMatchObject({
      count: 3,
      severity: 'serious',
      oldest: { title: 'لم يؤكد النظام erp استلام آخر تحديث للطلب' },
    });
    expect(await shop.cli('reconcile')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/serious +3 +order_unacknowledged/),
    });

    expect((await cli('assign', '--cause', cause, '--to', 'Night desk')).stdout).toMatch(
      /3 are open in all.\nNothing was changed/,
    );
    await cli('assign', '--cause', cause, '--to', 'Night desk', '--yes');
    const mine = await books.all('assignee=Night desk');
    expect(mine).toHaveLength(3);
    await cli('comment', mine[0].id, '--text', 'The ERP is being upgraded');
    expect((await cli('show', mine[0].id)).stdout).toMatch(
      /assigned +cli +Night desk\n.*commented +cli +The ERP is being upgraded/,
    );

    const path = `/discrepancies/causes/${cause}/fix`;
    expect((await shop.send(path)).body.errors).toMatchObject([{ field: 'preview_id' }]);
    const { preview_id, count } = await shop.does(`${path}?preview=true`);
    expect(
      (await shop.send(path.replace('fix', 'accept'), { preview_id, reason: 'Another action' })).body.code,
    ).toBe('preview_needed');
    await Promise.all([shop.orders(orders[0], 'hold'), place()]);
    await eventually(async () => expect(await books.all()).toHaveLength(4));
    expect([count, await shop.does(path, { preview_id })]).toMatchObject([
      3,
      { done: 2, remaining: 0, refused: [{ code: 'facts_changed', current: { order_id: orders[0].id } }] },
    ]);
    expect((await shop.events('order.updated')).filter(({ data }) => data.changed.length === 0)).toHaveLength(
      2,
    );

    await books.run('changed');
    const agent = await new Depot(sanad, shop.id).keyFor('Agent', 'agent');
    expect((await books.tries('accept', (await books.all())[0], { reason: 'Mine' }, agent)).status).toBe(403);
    expect((await cli('accept', '--cause', cause, '--reason', 'Booked by hand', '--yes')).stdout).toContain(
      'Accepted 4 of 4.',
    );
    expect(await shop.cli('reconcile', '--full')).toMatchObject({
      code: 0,
      stdout: 'No discrepancy is open.\n',
    });
    const outsider = await Channel.with(sanad);
    expect((await outsider.get(`/discrepancies/${mine[0].id}`)).status).toBe(404);
  },
);

it.concurrent('names the orders that share a reference, and says when there is none', async () => {
  const shop = await Channel.with(sanad);
  const orders = [await shop.place({ ...COD, reference: 'A-1' }), await shop.place(COD)];
  await shop.does(`/orders/${orders[1].id}/references`, { system: 'erp', type: 'sales_order', id: 'a1' });
  expect(await shop.get('/orders/A-1/explanation')).toMatchObject({
    status: 409,
    candidates: orders.map(({ id }) => id),
  });
  expect(await shop.cli('explain', 'B/../2')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no order with the id, reference or tracking number B/../2'),
  });
  const inArabic = await sanad.api(`/v1/stores/${shop.id}/orders/${orders[0].id}/explanation`, {
    headers: { 'accept-language': 'ar-SA,en;q=0.8' },
  });
  expect(inArabic.body.summary).toMatch(/^الطلب A-1 .*يُدفع عند الاستلام/);
});

it.concurrent(
  'tells nobody to ship an order that has been refunded, and asks for the refund of a cancelled one',
  async () => {
    const [shop] = await sallaStore();
    const [refunded, cancelled] = [await shop.sells(1, SOLD), await shop.sells(1, SOLD)];
    const waitsFor = (order, ...steps) =>
      eventually(async () =>
        expect((await shop.get(`/orders/${order.id}/explanation`)).pending.map(({ step }) => step)).toEqual(
          steps,
        ),
      );
    await waitsFor(refunded, 'store_shipping');
    const [transaction] = shop.store.payments.transactionsOf(refunded);
    shop.store.payments.refund(transaction, transaction.halalas);
    shop.store.change(cancelled, { status: 'canceled' });
    await Promise.all([waitsFor(refunded, 'unbarring'), waitsFor(cancelled, 'refund')]);
  },
);

it.concurrent('reads the shipments whose outcome has been unknown longest before any other', async () => {
  const { store } = await Shipper.open(world, { on: false });
  await sanad.sql(
    'shipments',
    `INSERT INTO reads (store_id, kind, id, due_at, unknown_since) VALUES ($1, 'shipment', '1', now() - interval '1 day', NULL),
       ($1, 'shipment', '2', now(), now() - interval '1 hour'), ($1, 'shipment', '3', now(), now() - interval '2 hours')`,
    [store.id],
  );
  const read = () => world.callsOf(store).flatMap(({ path }) => /^\/shipments\/(\d)$/.exec(path)?.[1] ?? []);
  await eventually(() => expect(read()).toEqual(['3', '2', '1']));
});

it.concurrent(
  'asks for a cash order to be confirmed with its customer, if the store wants that',
  async () => {
    const shop = await Depot.ofChannel(sanad, { policy: { confirm_cod: true } });
    const order = await shop.comesTo(await shop.place(COD), { states: { commercial: 'confirmed' } });
    expect((await shop.get(`/orders/${order.id}/explanation`)).next_actions).toMatchObject([
      { description: expect.stringMatching(/^Ask the customer/) },
    ]);
  },
);
