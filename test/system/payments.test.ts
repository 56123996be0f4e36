import { toMoney } from '@sanad/money';
import { sampleWebhook } from '@sanad/salla';
import { COURIERS, Random, refundedOf, SCOPES, totalsOf } from '@sanad/salla-simulator';
import { readTables, writeTable } from '@sanad/tabular';
import { anOrder, eventually, sized } from '@sanad/testing';
import { strFromU8, unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crashAt, expectReached, tally } from '../support/crashes';
import { HUNDRED, Merchant, WHY } from '../support/merchant';
import { Channel, sar } from '../support/placement';
import { daysAgo, riyadhDay, TIMEOUT_MS, World } from '../support/salla';
import { scratchFolder } from '../support/sanad';

let world;
beforeAll(async () => {
  world = await World.start({
    env: {
      SANAD_SALLA_TIMEOUT_SECONDS: '7',
      SANAD_PROVIDER_TIMEOUT_SECONDS: '3',
      SANAD_PAYMENT_SWEEP_SECONDS: '8',
    },
  });
});
afterEach(() => world.uninstallStores());

const NO_AMOUNTS = { refundedTransactions: 'absent', historyShowsRefunds: false };

const halalas = (minor) => toMoney({ minor, currency: 'SAR' });

describe('a paid Salla order', () => {
  it.concurrent(
    'that comes as ten webhooks and a read at once has one capture and one event, which its transaction matches',
    async () => {
      const shop = await Merchant.connected(world);
      const order = shop.store.addPast(Date.now() - 5_000, {
        paymentMethod: 'mada',
        status: 'in_progress',
        lines: HUNDRED,
      });
      const lines = [{ id: '1', productId: '9001', sku: 'A', name: 'A', quantity: 1, unitPriceMinor: 6_196 }];
      const [placedAt, updatedAt] = [order.placedAt, order.updatedAt].map((millis) =>
        new Date(millis).toISOString(),
      );
      const body = sampleWebhook(
        'order.created',
        anOrder({ storeId: shop.id, id: String(order.id), stage: 'in_progress', placedAt, updatedAt, lines }),
      );
      const replies = await Promise.all([
        ...Array.from({ length: 10 }, () => world.sanad.post(body)),
        shop.send(`/orders/${order.id}/refresh`),
      ]);
      expect(tally(replies.map(({ status }) => status))).toEqual({ 200: 11 });
      const [transaction] = shop.store.payments.transactionsOf(order);
      await eventually(async () =>
        expect(await shop.all('/references', `id=${transaction.id}`)).toMatchObject([
          { type: 'transaction', order_id: String(order.id) },
        ]),
      );
      const { entries, captured } = await shop.get(`/orders/${order.id}/payments`);
      expect([captured, entries.filter(({ kind }) => kind !== 'match').length]).toEqual([sar('100.00'), 1]);
      expect((await shop.events('order.')).filter(({ data }) => data.journal)).toHaveLength(1);
      expect(await world.sanad.everythingStored()).not.toContain('400000xxxxxx');
    },
  );

  it.concurrent.each(
    [
      { refundedTransactions: 'sum_by_transaction' },
      { refundedTransactions: 'absent', historyShowsRefunds: false },
      {},
      { refundedTransactions: 'without_amounts', paidAmountFallsAfterRefund: false },
      { partialRefundIsAnnounced: false },
    ].slice(0, sized(2, 5)),
  )("counts Sanad's refunds once, where Salla has %j", async (readings) => {
    const shop = await Merchant.connected(world, { readings });
    const order = await shop.sells();
    for (const [amount, refunded, state] of [
      ['20', '20.00', 'partially_refunded'],
      ['30', '50.00', 'partially_refunded'],
      ['50', '100.00', 'refunded'],
    ]) {
      await shop.outcome(await shop.refunds(order, amount), { state: 'succeeded' });
      await world.simulator.webhooks.settled();
      await world.sanad.settled();
      await shop.comesTo(order, { state, refunded: sar(refunded) }, '/payments');
    }
    expect(shop.paidBack(order)).toEqual([2_000, 3_000, 5_000]);
    expect(
      (await shop.get(`/orders/${order.id}/payments`)).entries.filter(({ kind }) => kind === 'refund'),
    ).toHaveLength(3);
    await shop.finds();
  });

  it.concurrent(
    'of 100 has one of two refunds of 60 refused, and shows both figures if Salla reports two',
    async () => {
      const shop = await Merchant.connected(world);
      const [ours, theirs] = [await shop.sells(), await shop.sells()];
      const replies = await Promise.all([shop.refunds(ours, '60'), shop.refunds(ours, '60')]);
      expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
      await shop.comesTo(ours, { payments: { refunded: sar('60.00') } });
      expect(shop.paidBack(ours)).toEqual([6_000]);

      const { payments } = shop.store;
      payments.refund(payments.transactionsOf(theirs)[0], 6_000);
      await shop.comesTo(theirs, { refunded: sar('60.00'), refundable: sar('40.00') }, '/payments');
      payments.refund(payments.transactionsOf(theirs)[0], 6_000);
      await shop.comesTo(theirs, { refunded: sar('60.00'), refundable: sar('0.00') }, '/payments');
      expect(await world.findings(shop.store)).toMatchObject([
        {
          kind: 'refund_amount_unknown',
          detail: expect.stringContaining('refunded SAR 120.00, and paid SAR 100.00'),
        },
      ]);
    },
  );

  it.concurrent("settles a partial refund whose reply was lost by the order's history", async () => {
    const shop = await Merchant.connected(world, { readings: { partialRefundIsAnnounced: false } });
    const order = await shop.sells();
    const [transaction] = shop.store.payments.transactionsOf(order);
    shop.store.payments.refund(transaction, 3_000);
    // The dashboard's refund of the same amount is no evidence of one that Salla never applied.
    shop.meets('server_error', 'reply_lost');
    const failed = await shop.refunds(order, '30');
    await shop.outcome(failed, { state: 'unknown' });
    await shop.does(`/refunds/${failed.body.id}/review`, { succeeded: false, ...WHY });
    await shop.outcome(await shop.refunds(order, '30'), { state: 'succeeded' });
    await shop.comesTo(order, { refunded: sar('60.00'), refunding: sar('0.00') }, '/payments');
    await shop.finds();
    expect([shop.paidBack(order), shop.puts.length]).toEqual([[3_000, 3_000], 2]);
  });

  it.concurrent.each([
    ['reply_lost', true, '30.00'],
    ['server_error', false, '0.00'],
  ])(
    'leaves a partial refund that met %s to a person if Salla lists no refunds, and never sends it again',
    async (fault, succeeded, refunded) => {
      const shop = await Merchant.connected(world, { readings: NO_AMOUNTS });
      const order = await shop.sells();
      shop.meets(fault);
      const refund = await shop.refunds(order, '30');
      await shop.outcome(refund, {
        state: 'unknown',
        detail: expect.stringContaining(succeeded ? 'is partial_refunded' : 'is paid'),
      });
      await shop.finds('payment_outcome_unknown');
      expect((await shop.refunds(order, '70.01')).body.code).toBe('exceeds_captured');
      const review = [
        'refund',
        'review',
        refund.body.id,
        succeeded ? '--succeeded' : '--failed',
        '--reason',
        'seen in the dashboard',
      ];
      expect((await shop.cli(...review)).code).toBe(0);
      await shop.comesTo(order, { refunded: sar(refunded), refunding: sar('0.00') }, '/payments');
      await shop.finds();
      expect(shop.puts).toHaveLength(1);
    },
  );

  it.concurrent(
    'confirms a whole refund by reading when its reply is lost, and frees one that Salla refuses',
    async () => {
      const shop = await Merchant.connected(world);
      const order = await shop.sells();
      shop.store.payments.balance = 0;
      await shop.outcome(await shop.refunds(order, '100'), {
        state: 'declined',
        detail: expect.stringContaining('422'),
      });
      shop.store.payments.balance = Infinity;
      shop.meets('reply_lost');
      await shop.outcome(await shop.refunds(order, '100'), { state: 'succeeded' });
      await shop.comesTo(order, { state: 'refunded', refunded: sar('100.00') }, '/payments');
      expect(shop.paidBack(order)).toEqual([10_000]);
    },
  );

  it.concurrent(
    'finds a refund whose webhook was lost, and sends none until its amount is known',
    async () => {
      const shop = await Merchant.connected(world, {
        readings: { ...NO_AMOUNTS, partialRefundIsAnnounced: false },
      });
      const order = await shop.sells();
      shop.store.payments.refund(shop.store.payments.transactionsOf(order)[0], 8_000);
      const refund = await shop.refunds(order, '50');
      if (refund.status === 201)
        await shop.outcome(refund, {
          state: 'failed',
          detail: expect.stringContaining('amount is not known'),
        });
      await shop.finds('refund_amount_unknown');
      await shop.orders(order, 'refunds', {
        amount: sar('80'),
        paid: { reference: 'D-1', via: 'salla_dashboard' },
        ...WHY,
      });
      const other = { lines: [{ id: String(order.lines[0].id), quantity: 1 }], paid: { reference: 'D-1' } };
      expect((await shop.send(`/orders/${order.id}/refunds`, { ...other, ...WHY })).text).toContain(
        'has been recorded with other lines',
      );
      await shop.comesTo(order, { refunded: sar('80.00'), refundable: sar('20.00') }, '/payments');
      await shop.finds();
      expect(shop.puts).toEqual([]);
    },
  );

  it.concurrent(
    'holds a refund while writes are paused, where it can be withdrawn, and fails one that lacks its scope',
    async () => {
      const shop = await Merchant.connected(world, {
        scopes: [...SCOPES.filter((scope) => !scope.startsWith('transactions')), 'transactions.read'],
      });
      const order = await shop.sells();
      await shop.does('', { writes_paused: true }, 'PATCH');
      const refund = await shop.refunds(order, '10');
      await shop.outcome(refund, { state: 'pending', detail: "The store's writes are paused" });
      expect(await shop.does(`/refunds/${refund.body.id.toUpperCase()}/cancel`, WHY)).toMatchObject({
        state: 'failed',
      });
      await shop.does('', { writes_paused: false }, 'PATCH');
      await shop.outcome(await shop.refunds(order, '10'), {
        state: 'failed',
        detail: expect.stringContaining('transactions.read_write'),
      });
      expect(shop.paidBack(order)).toEqual([]);
    },
  );

  it.concurrent(
    "keeps Salla's invoice number, and an ERP's references to it, its shipment and its refund",
    async () => {
      const shop = await Merchant.connected(world, { issuesInvoices: true });
      const order = await shop.sells({ status: 'completed' });
      await shop.comesTo(order, {
        invoices: [{ number: '1001', kind: 'invoice', total: sar('100.00') }],
      });
      const parcel = shop.store.shipping.label(order);
      const { body: refund } = await shop.refunds(order, '1');
      const subjects = { order: String(order.id), shipment: String(parcel.id), refund: refund.id };
      for (const [type, id] of Object.entries(subjects))
        for (let times = 0; times < 2; times++)
          await eventually(() =>
            shop.does(`/${type}s/${id}/references`, { system: 'erp', type: 'document', id: 'DOC-007' }),
          );
      expect((await shop.all('/references', 'id=doc 007&system=erp')).map(({ subject }) => subject)).toEqual(
        Object.entries(subjects).map(([type, id]) => ({ type, id })),
      );
      expect(await shop.all('/references', 'id=1001&type=invoice')).toMatchObject([
        { system: 'salla', order_id: String(order.id) },
      ]);
      const left = await shop.does(
        `/shipments/${parcel.id}/references?system=erp&type=document&id=DOC-007`,
        undefined,
        'DELETE',
      );
      expect(left.data).toMatchObject([{ type: 'waybill', id: parcel.number }]);
      const outsider = await Channel.with(world.sanad);
      expect(
        (await outsider.send(`/refunds/${refund.id}/references`, { system: 'a', type: 'b', id: 'c' })).status,
      ).toBe(404);
    },
  );
});

describe('cash on delivery', () => {
  it.concurrent(
    'is due, collected and remitted, and a statement lists what is short, missing, repeated and overdue',
    async () => {
      const shop = await Merchant.connected(world);
      const parcels = {};
      for (const name of ['missing', 'whole', 'short', 'twice', 'other', 'prepaid', 'due']) {
        const order = await shop.sells({
          paymentMethod: name === 'prepaid' ? 'mada' : 'cod',
          status: 'completed',
        });
        const courier = name === 'other' ? COURIERS.dhl : COURIERS.smsa;
        parcels[name] = {
          id: String(order.id),
          waybill: shop.store.shipping.label(order, { courier }).number,
        };
        if (name !== 'due') shop.store.change(order, { status: 'delivered' });
        await shop.comesTo(order, {
          payments: { cod: name === 'prepaid' ? null : { state: name === 'due' ? 'due' : 'collected' } },
        });
        await eventually(async () =>
          expect(await shop.all('/references', `id=${parcels[name].waybill}`)).toHaveLength(1),
        );
      }
      const rows = [
        ['whole', '100.00'],
        ['short', '90.00'],
        ['twice', '100.00'],
        ['twice', '100.00'],
        ['prepaid', '100.00'],
      ]
        .map(([name, amount]) => [parcels[name].waybill, amount])
        .concat([['WB-0404', '5.00']]);
      const imports = async (name, content) => {
        const { code, stdout } = await shop.cli('cod', 'import', shop.file(name, content), '--json');
        return { code, ...JSON.parse(stdout) };
      };
      const first = await imports('march.csv', await writeTable('csv', [['AWB', 'COD amount'], ...rows]));
      expect(first).toMatchObject({
        code: 1,
        outcomes: { matched: { lines: 2, amount: '200.00' } },
        short: [{ row: 3, order_id: parcels.short.id, amount: '90', expected: '100.00' }],
        repeated: [{ row: 5, order_id: parcels.twice.id }],
        not_cod: [{ order_id: parcels.prepaid.id }],
        unknown: [{ waybill: 'WB-0404' }],
        missing: [{ order_id: parcels.missing.id }],
        overdue: [],
      });
      await shop.comesTo(parcels.twice, {
        payments: { cod: { state: 'remitted', remitted: sar('100.00') } },
      });
      await shop.finds('cod_short');

      const versions = async () => (await shop.all('/orders')).map(({ version }) => version);
      const before = await versions();
      const resaved = rows.toReversed().map(([waybill, amount]) => [waybill.toLowerCase(), Number(amount)]);
      const again = await imports(
        'march.xlsx',
        await writeTable('xlsx', [['كشف مارس'], [], ['رقم البوليصة', 'المبلغ'], ...resaved]),
      );
      expect([again, await versions()]).toEqual([{ ...first, is_repeat: true, file: again.file }, before]);

      await shop.does('/cod/policy', { overdue_days: 0 }, 'PUT');
      const next = await imports(
        'april.csv',
        `waybill;amount\n${parcels.short.waybill};10,00\n${parcels.whole.waybill};100\n`,
      );
      expect(next).toMatchObject({
        outcomes: { matched: { lines: 1 } },
        repeated: [{ order_id: parcels.whole.id }],
      });
      expect(next.overdue.map(({ order_id }) => order_id).sort()).toEqual(
        [parcels.missing.id, parcels.other.id].sort(),
      );
      await shop.finds('cod_overdue');
    },
  );

  it.concurrent(
    "of another channel's order is matched by the waybill that its ERP adds, when the statement comes again",
    async () => {
      const shop = await Channel.with(world.sanad);
      const order = await shop.place({ payment: { method: 'cod' } });
      await shop.ends(order, 'confirmed');
      const imports = async (outcome) => {
        const { id } = await shop.does('/cod/statements', { lines: [{ waybill: '77-001', amount: '100' }] });
        await eventually(async () =>
          expect(await shop.all(`/cod/statements/${id}/lines`)).toMatchObject([{ outcome }]),
        );
      };
      await imports('unknown');
      await shop.does(`/orders/${order.id}/references`, { system: 'smsa', type: 'waybill', id: '0077001' });
      await imports('matched');
      await shop.comesTo(order, {
        states: { payment: 'captured' },
        payments: { cod: { state: 'remitted' } },
      });
    },
  );
});

it('exits 1 from an export of days that no backfill has read', async () => {
  const shop = await Merchant.connected(world, { before: (store) => store.addPast(daysAgo(20)) });
  const period = ['--from', riyadhDay(daysAgo(25)), '--to', riyadhDay(daysAgo(15))];
  const exports = () => shop.cli('orders', 'export', join(scratchFolder(), 'books.csv'), ...period);
  expect(await exports()).toMatchObject({ code: 1, stdout: expect.stringContaining('may be missing') });
  await world.backfill(shop.store, { details: 'all' });
  await eventually(async () => expect((await exports()).code).toBe(0));
});

it(
  "exports a month that adds up to the simulator's own totals, to the halala",
  async () => {
    const [from, to] = [riyadhDay(daysAgo(29)), riyadhDay(Date.now() + 3_600_000)];
    const start = Date.parse(`${from}T00:00:00+03:00`);
    const random = new Random('month');
    const NAME = '=HYPERLINK("x")';
    const shop = await Merchant.connected(world, {
      issuesInvoices: true,
      readings: { paymentsListed: 'newest_first' },
      before(store) {
        // The first two lie either side of the period's first midnight.
        for (let at = 0; at < sized(80, 3_000); at++)
          store.addPast(at < 2 ? start - 1_000 * at : start + random.below(28 * 86_400_000), {
            discount: random.below(2) * random.below(1_200),
            customerName: NAME,
          });
      },
    });
    const { store } = shop;
    await world.backfill(store, { details: 'all' });
    await world.mirrors(store);
    const { transactions, invoices } = store.payments;
    const refunded = transactions
      .filter(({ order }) => order.placedAt >= start && order.status !== 'restored')
      .slice(0, 9);
    for (const [at, transaction] of refunded.entries()) {
      const part = 1 + random.below(transaction.halalas - 1);
      if (at % 3 === 0)
        await shop.outcome(await shop.refunds(transaction.order, halalas(part).amount), {
          state: 'succeeded',
        });
      else store.payments.refund(transaction, at % 3 === 1 ? part : transaction.halalas);
    }
    for (const transaction of refunded)
      await shop.comesTo(transaction.order, { payments: { refunded: halalas(refundedOf(transaction)) } });
    await eventually(
      async () =>
        expect((await world.orders(store)).flatMap((order) => order.invoices ?? [])).toHaveLength(
          invoices.length,
        ),
      TIMEOUT_MS,
    );

    const folder = scratchFolder();
    const exports = (name) => shop.cli('orders', 'export', join(folder, name), '--from', from, '--to', to);
    expect([(await exports('books.csv')).code, (await exports('books.xlsx')).code]).toEqual([0, 0]);
    expect(readdirSync(folder).sort()).toEqual([
      'books-cod.csv',
      'books-journal.csv',
      'books-lines.csv',
      'books-refunds.csv',
      'books-vat.csv',
      'books.csv',
      'books.xlsx',
    ]);
    async function sheet(file, ...names) {
      const headers = Object.fromEntries(names.map((name) => [name, [name]]));
      const {
        tables: [table],
      } = await readTables(join(folder, file), {
        headers,
        needs: names.map((name) => [name]),
        maxRows: 1e4,
        maxBytes: 1e8,
      });
      const rows = [];
      for await (const { cells } of table.rows()) rows.push(cells);
      return rows;
    }
    const sum = (list, minorOf) => list.reduce((total, item) => total + minorOf(item), 0);
    const column = (rows, name) => sum(rows, (row) => Number((row[name] ?? '0').replace('.', '')));
    const placed = [...store.orders.values()].filter(({ placedAt }) => placedAt >= start);
    const isPaidAhead = ({ status, paymentMethod }) =>
      paymentMethod !== 'cod' && !['payment_pending', 'canceled'].includes(status);
    const soldAt = (order) =>
      isPaidAhead(order) ? order.placedAt : invoices.find((invoice) => invoice.order === order)?.at;
    const sales = [...store.orders.values()].filter((order) => soldAt(order) >= start);
    // A credit note counts in its own period, even if the order was placed before it.
    const returned = invoices
      .filter(({ type, at }) => type === 'Credit Note' && at >= start)
      .map(({ order }) => order);
    const cash = placed.filter(
      ({ status, paymentMethod }) =>
        paymentMethod === 'cod' && !['payment_pending', 'canceled', 'restored'].includes(status),
    );
    const truth = (orders, part) => sum(orders, (order) => totalsOf(order)[part]);

    for (const fileOf of [(part) => `books${part}.csv`, () => 'books.xlsx']) {
      const orders = await sheet(
        fileOf(''),
        'Customer',
        'Total',
        'VAT',
        'Discount',
        'Captured',
        'Invoices',
        'Credit notes',
      );
      const refunds = await sheet(
        fileOf('-refunds'),
        'Refund id',
        'Goods',
        'Discount',
        'Shipping',
        'VAT',
        'Total',
      );
      const [vat, another] = await sheet(
        fileOf('-vat'),
        'Sales with VAT',
        'VAT on sales',
        'Refunds with VAT',
        'VAT on refunds',
        'VAT due',
      );
      const cod = await sheet(fileOf('-cod'), 'Amount', 'Outstanding');
      const delivered = truth(
        cash.filter(({ status }) => status === 'delivered'),
        'total',
      );
      expect([
        orders.length,
        ...['Total', 'VAT', 'Discount', 'Captured'].map((name) => column(orders, name)),
      ]).toEqual([
        ...[
          placed.length,
          truth(placed, 'total'),
          truth(placed, 'tax'),
          sum(placed, ({ discount }) => discount),
        ],
        sum(
          transactions.filter(({ order }) => order.placedAt >= start),
          (item) => item.halalas,
        ) + delivered,
      ]);
      expect(
        orders
          .flatMap((row) => [row.Invoices, row['Credit notes']])
          .filter(Boolean)
          .sort(),
      ).toEqual(
        invoices
          .filter(({ order }) => order.placedAt >= start)
          .map(({ number }) => number)
          .sort(),
      );
      const [goods, discount, shipping, tax, total] = ['Goods', 'Discount', 'Shipping', 'VAT', 'Total'].map(
        (name) => column(refunds, name),
      );
      expect([total, goods - discount + shipping + tax]).toEqual([sum(refunded, refundedOf), total]);
      expect([another, ...Object.keys(vat).map((name) => column([vat], name))]).toEqual([
        undefined,
        truth(sales, 'total'),
        truth(sales, 'tax'),
        total + truth(returned, 'total'),
        tax + truth(returned, 'tax'),
        truth(sales, 'tax') - tax - truth(returned, 'tax'),
      ]);
      // All of it was collected before the store was connected, so no carrier is known to hold any.
      expect([column(cod, 'Amount'), column(cod, 'Outstanding')]).toEqual([truth(cash, 'total'), 0]);
      expect(orders[0].Customer).toBe(`${NAME} تجريبي`);
    }
    expect(readFileSync(join(folder, 'books.csv'), 'utf8')).toContain(`"'=HYPERLINK`);
    expect(
      strFromU8(unzipSync(readFileSync(join(folder, 'books.xlsx')))['xl/worksheets/sheet1.xml']),
    ).not.toContain('<f');
  },
  2 * TIMEOUT_MS,
);

it(
  'sends no refund twice and counts none wrongly, with a crash or a fault at every step',
  async () => {
    const shop = await Merchant.connected(world);
    const FAULTS = [undefined, 'reply_lost', 'cut_off', 'server_error', 'html_page', 'rate_limited'];
    const runs = [];
    for (let at = 0; at < sized(12, 360); at++)
      runs.push({ order: await shop.sells(), amount: at % 12 < 6 ? '30' : '100', faults: [FAULTS[at % 6]] });
    const steps = Object.fromEntries(
      ['sending', 'accepted', 'unknown', 'confirmed', 'exception'].map((state) => [
        state,
        ['orders', 'UPDATE ON remote_writes', `NEW.state = '${state}' AND OLD.state <> NEW.state`],
      ]),
    );
    for (const [step, place] of Object.entries(steps)) await crashAt(world.sanad, step, place);
    const byPath = new Map(
      runs.map((run) => [`/transactions/${shop.store.payments.transactionsOf(run.order)[0].id}`, run]),
    );
    world.hooks.set(shop.id, ({ path }) => byPath.get(path)?.faults.shift());
    for (const run of runs) run.refund = (await shop.refunds(run.order, run.amount)).body;

    for (const { order, refund } of runs) {
      const { state } = await eventually(async () => {
        const found = await shop.get(`/refunds/${refund.id}`);
        expect(['succeeded', 'unknown']).toContain(found.state);
        return found;
      }, TIMEOUT_MS);
      const succeeded = shop.paidBack(order).length > 0;
      if (state === 'unknown') await shop.does(`/refunds/${refund.id}/review`, { succeeded, ...WHY });
      expect(shop.paidBack(order)).toEqual(
        succeeded || state === 'succeeded' ? [Number(refund.amount.amount) * 100] : [],
      );
      await shop.comesTo(
        order,
        { refunded: succeeded ? refund.amount : sar('0.00'), refunding: sar('0.00') },
        '/payments',
      );
    }
    expect(shop.puts.filter(({ fault }) => fault !== 'rate_limited').length).toBeLessThanOrEqual(runs.length);
    await expectReached(world.sanad, steps);
    await shop.finds();
  },
  2 * TIMEOUT_MS,
);
