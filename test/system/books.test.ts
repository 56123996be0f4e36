import { totalsOf } from '@sanad/salla-simulator';
import { eventually } from '@sanad/testing';
import { DAY_MS } from '@sanad/time';
import { Accountant, APRIL, hledgerBalances, MARCH, on } from '../support/books';
import { shellBlocksOf } from '../support/manual';
import { Merchant } from '../support/merchant';
import { sar } from '../support/placement';
import { daysAgo, riyadhDay, TIMEOUT_MS, World } from '../support/salla';
import { ADMIN_KEY, scratchFolder } from '../support/sanad';

let world, sanad;
beforeAll(async () => {
  // A missing tax document becomes a discrepancy after two of these.
  world = await World.start({ env: { SANAD_PAYMENT_SWEEP_SECONDS: '2' } });
  sanad = world.sanad;
});
afterEach(() => world.uninstallStores());

const [SMALL, LARGE] = [
  { id: 1, price: 100 },
  { id: 2, price: 200 },
];
const ZERO_RATED = { id: 3, price: 400, rate: 0 };
const CASH_ORDER = { lines: [{ id: 1, price: 400 }], method: 'cod', placed: '03-29' };

const close = (shop, month, query = '') => shop.send(`/books/closings${query}`, { month });

describe('a month', () => {
  it.concurrent.each(['refund', 'edit'])(
    'owes 15.00 for a refund and its edit, if the %s comes first',
    async (first) => {
      const shop = await Accountant.of(sanad);
      const order = await shop.receives('1', { lines: [SMALL, LARGE], paid: 345 });
      const steps = [
        () => shop.recordsRefund(order, '03-05', { amount: sar('230') }),
        () => shop.receives('1', { lines: [SMALL], paid: 345, updated: '03-05' }),
      ];
      for (const step of first === 'refund' ? steps : steps.reverse()) await step();
      expect(await shop.documents()).toEqual(['2026-03-01 invoice 345.00', '2026-03-05 credit_note 230.00']);
      expect(await shop.vat(MARCH)).toEqual([['15.00', '100.00', '15.00']]);
      const { code, stdout, rows } = await shop.exports('--month', '2026-03');
      expect([code, rows('vat')]).toMatchObject([0, [{ 'VAT rate': '15.00', 'VAT due': '15.00' }]]);
      expect(stdout).toContain('VAT due: SAR 15.00');
      const kept = { reason: 'r', lines: [{ id: '1', quantity: 1 }], paid: { reference: 'R-2' } };
      expect((await shop.does('/orders/1/refunds?preview=true', kept)).shares).toMatchObject({
        goods: sar('100.00'),
        tax: sar('15.00'),
      });
    },
  );

  it.concurrent.each(['shipped', 'restored'])(
    'keeps a cash order that comes back in the next, if its %s webhook comes first',
    async (first) => {
      const shop = await Accountant.of(sanad);
      const webhooks = [
        { stage: 'shipped', updated: '03-30' },
        { stage: 'restored', updated: '04-03' },
      ];
      for (const webhook of first === 'shipped' ? webhooks : webhooks.reverse())
        await shop.receives('1', { ...CASH_ORDER, ...webhook });
      expect([await shop.vat(MARCH), await shop.vat(APRIL)]).toEqual([
        [['15.00', '400.00', '60.00']],
        [['15.00', '-400.00', '-60.00']],
      ]);
    },
  );

  it.concurrent('takes a sale that a late webhook shows to have shipped in it', async () => {
    const shop = await Accountant.of(sanad);
    await shop.receives('1', { ...CASH_ORDER, stage: 'delivered', updated: '04-03' });
    await shop.receives('1', { ...CASH_ORDER, stage: 'shipped', updated: '04-02' });
    expect((await shop.get('/orders/1')).version).toBe(1);
    await shop.receives('1', { ...CASH_ORDER, stage: 'shipped', updated: '03-30' });
    expect([await shop.vat(MARCH), await shop.vat(APRIL)]).toEqual([
      [['15.00', '400.00', '60.00']],
      [['15.00', '0.00', '0.00']],
    ]);
  });

  it.concurrent('has a row for each rate, and gives exports and foreign currencies in SAR', async () => {
    const shop = await Accountant.of(sanad);
    await shop.receives('1', { lines: [SMALL, ZERO_RATED], shipping: 20 });
    const abroad = {
      shipping: { address: { country_code: 'AE', city: 'Dubai' } },
      exchange_rate: { rate: '1.021' },
    };
    await shop.receives('2', { lines: [ZERO_RATED], currency: 'AED', extra: abroad });
    const { data, vat_return } = await shop.get(`/books/vat?${MARCH}`);
    expect(data).toMatchObject([
      { currency: 'SAR', rate: '15.00', net: sar('120.00'), vat: sar('18.00') },
      { currency: 'SAR', rate: '0.00', net: sar('400.00'), vat: sar('0.00') },
      {
        currency: 'AED',
        rate: '0.00',
        net: { amount: '400.00', currency: 'AED' },
        in_sar: { net: sar('408.40') },
      },
    ]);
    expect(vat_return.map(({ category, sales }) => [category, sales.amount])).toEqual([
      ['standard', '120.00'],
      ['zero_rated', '400.00'],
      ['export', '408.40'],
    ]);
    const { rows } = await shop.exports('--month', '2026-03');
    expect(rows('orders').map((row) => row['VAT rate'])).toEqual(['15.00; 0.00', '0.00']);
    expect(rows('vat').map((row) => [row['VAT rate'], row.Category, row['Sales before VAT in SAR']])).toEqual(
      [
        ['15.00', 'standard', '120.00'],
        ['0.00', 'zero_rated', '400.00'],
        ['0.00', 'export', '408.40'],
      ],
    );
  });

  it.concurrent('credits a zero-rated box with no VAT, when it is refunded without shipping', async () => {
    const shop = await Accountant.of(sanad);
    const lines = [LARGE, { id: 3, price: 100, quantity: 2, rate: 0 }];
    const order = await shop.receives('1', {
      lines,
      shipping: 20,
      fee: 10,
      method: 'cod',
      stage: 'delivered',
    });
    const { lines: shown, charges } = await shop.get('/orders/1');
    expect(
      [...shown, ...charges].map(({ kind, net, vat, gross, vat_rate }) => [
        kind,
        net.amount,
        vat.amount,
        gross.amount,
        vat_rate,
      ]),
    ).toEqual([
      [undefined, '200.00', '30.00', '230.00', '15.00'],
      [undefined, '200.00', '0.00', '200.00', '0.00'],
      ['shipping', '20.00', '3.00', '23.00', '15.00'],
      ['cod_fee', '10.00', '1.50', '11.50', '15.00'],
    ]);
    const refund = await shop.recordsRefund(order, '03-09', {
      lines: [{ id: '3', quantity: 1 }],
      include_shipping: false,
    });
    expect(refund).toMatchObject({
      amount: sar('100.00'),
      shares: { tax: sar('0.00'), shipping: sar('0.00') },
    });
    expect(await shop.all('/books/documents', 'type=credit_note')).toMatchObject([
      {
        order_id: '1',
        lines: [
          {
            kind: 'goods',
            item: '9003',
            quantity: '1',
            vat_rate: '0.00',
            gross: sar('100.00'),
            vat: sar('0.00'),
          },
        ],
      },
    ]);
    const byCommand = await shop.cli(
      'refund',
      '1',
      '--line',
      '3=1',
      '--no-shipping',
      '--paid',
      'R-2',
      '--reason',
      'r',
    );
    expect(byCommand.stdout).toContain('a refund of SAR 100.00: goods 100.00.');
  });
});

describe('closing', () => {
  it.concurrent(
    'keeps its documents, VAT and journal, and posts late news in the first open month',
    async () => {
      const shop = await Accountant.of(sanad);
      const order = await shop.receives('1', { lines: [{ ...SMALL, name: '=1+1' }, LARGE], paid: 345 });
      expect((await close(shop, '2026-04')).status).toBe(201);
      const closed = await shop.cli('books', 'close', '3/2026', '--yes', '--actor', 'Huda');
      expect([closed.code, closed.stdout]).toEqual([
        0,
        expect.stringMatching(/VAT due: SAR 45.00[^]*2026-03 was closed at .* by Huda/),
      ]);
      const figures = async () => {
        const { text } = await shop.exports('--month', '2026-03');
        const lists = ['documents', 'settlements', 'vat'].map((list) => shop.get(`/books/${list}?${MARCH}`));
        return [...['vat', 'lines', 'journal', 'refunds'].map(text), ...(await Promise.all(lists))];
      };
      const filed = await figures();
      expect(filed[1]).toContain(",'=1+1,");

      await shop.recordsRefund(order, '03-20', { amount: sar('23') });
      await shop.receives('2', { lines: [SMALL], placed: '03-15' });
      await shop.receivesDocument('1', { id: 11, day: '03-02', total: 345, tax: 45 });
      await shop.does('/books/accounts', { sales: '7000' }, 'PUT');
      expect([await figures(), await shop.vat(APRIL)]).toEqual([filed, []]);
      expect(await shop.all('/books/documents', 'from=2026-05-01')).toMatchObject([
        { type: 'credit_note', date: '2026-05-01', original_date: '2026-03-20' },
        { type: 'invoice', date: '2026-05-01', original_date: '2026-03-15' },
      ]);
      expect((await shop.exports('--month', '2026-05')).rows('journal').map((row) => row.Account)).toContain(
        '7000',
      );
      expect(await close(shop, '2026-03')).toMatchObject({ status: 201, body: { actor: 'Huda' } });
      expect(await shop.all('/books/closings')).toMatchObject([{ month: '2026-04' }, { month: '2026-03' }]);
      await expect(
        sanad.sql('accounting', `UPDATE entries SET date = '2026-06-01' WHERE store_id = $1`, [shop.id]),
      ).rejects.toThrow('append-only');
    },
  );

  it.concurrent('is refused for a month that has not ended, or that has unread orders', async () => {
    const shop = await Accountant.of(sanad);
    for (const month of ['2999-01', riyadhDay(Date.now()).slice(0, 7)])
      expect(await close(shop, month)).toMatchObject({ status: 409, body: { code: 'month_not_ended' } });
    expect((await close(shop, '2026-13')).body.detail).toBe('month must be a month such as 2026-03');

    await shop.receives('1', {
      lines: [SMALL],
      extra: { items: undefined, amounts: { total: { amount: 115, currency: 'SAR' } } },
    });
    expect((await close(shop, '2026-03', '?preview=true')).body).toMatchObject({
      closed_at: null,
      refusal: { code: 'orders_unread' },
      unresolved: [
        { kind: 'order_unread', count: 1, orders: [{ order_id: '1', order_total: sar('115.00') }] },
      ],
    });
    expect(await close(shop, '2026-03')).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('has unread orders') },
    });
    expect(await shop.get(`/books/vat?${MARCH}`)).toMatchObject({
      data: [],
      unknown_vat: { count: 1, order_ids: ['1'] },
    });
    const { code, rows } = await shop.exports('--month', '2026-03');
    expect([code, rows('vat')]).toMatchObject([
      1,
      [{ 'VAT rate': 'unknown', 'Sales with VAT': '115.00', 'VAT due': '' }],
    ]);

    await shop.receives('1', { lines: [SMALL], updated: '03-02' });
    expect(await close(shop, '2026-03')).toMatchObject({ status: 201, body: { unresolved: [] } });
  });

  it.concurrent('is for finance and admins', async () => {
    const shop = await Accountant.of(sanad);
    const statusAs = async (role) => {
      const authorization = `Bearer ${await shop.invitedKey(`A ${role}`, role)}`;
      return (await shop.send('/books/closings', { month: '2026-03' }, 'POST', { authorization })).status;
    };
    expect([await statusAs('supervisor'), await statusAs('finance')]).toEqual([403, 201]);
    expect(await shop.all('/books/closings')).toMatchObject([{ actor: 'A finance' }]);
  });
});

it.concurrent('prints what the guide to closing a month shows', async () => {
  const shop = await Accountant.of(sanad);
  await shop.receives('101', { lines: [SMALL, ZERO_RATED], shipping: 20, placed: '03-02' });
  await shop.receives('102', { lines: [SMALL, LARGE], paid: 345, placed: '03-05' });
  await shop.receives('102', { lines: [SMALL], paid: 345, placed: '03-05', updated: '03-10' });
  await shop.receives('103', CASH_ORDER);
  await shop.receives('103', { ...CASH_ORDER, stage: 'shipped', updated: '03-30' });
  const blocks = shellBlocksOf('docs/month-end.md');
  expect(blocks).toHaveLength(7);
  for (const [at, { script, shown }] of blocks.entries()) {
    if (at === 6) await shop.receives('103', { ...CASH_ORDER, stage: 'restored', updated: '04-03' });
    let printed;
    for (const line of script.trim().split('\n')) {
      const args = line
        .match(/'[^']*'|\S+/g)
        .slice(1)
        .map((word) => word.replaceAll("'", '').replace(/^\w+\.xlsx$/, `${scratchFolder()}/$&`));
      const { code, stdout, stderr } = await shop.cli(...args);
      expect([line, code, stderr]).toEqual([line, 0, '']);
      await shop.caughtUp();
      printed = stdout;
    }
    const words = (text) =>
      text
        .split(/[\s-]*\s[\s-]*/)
        .join(' ')
        .trim();
    expect(words(printed)).toContain(words(shown));
  }
  expect((await shop.vat(MARCH))[0]).toEqual(['15.00', '620.00', '93.00']);
});

it.concurrent('writes a journal that hledger finds balanced, with the same VAT', async () => {
  const shop = await Accountant.of(sanad);
  const mixed = await shop.receives('1', { lines: [SMALL, LARGE, ZERO_RATED], shipping: 20 });
  await shop.recordsRefund(mixed, '03-05', { amount: sar('33.33') });
  await shop.receives('2', { ...CASH_ORDER, fee: 10, stage: 'delivered' });
  await shop.does('/orders/2/payments', {
    kind: 'remittance',
    amount: sar('400'),
    reference: 'P-1',
    paid_at: on('03-31'),
  });
  await shop.receives('3', {
    lines: [{ ...SMALL, price: 33.35 }],
    currency: 'USD',
    extra: { exchange_rate: { rate: 0.266592 } },
  });
  await shop.receives('4', { ...CASH_ORDER, stage: 'shipped' });
  await shop.receives('4', { ...CASH_ORDER, stage: 'restored', updated: '03-31' });
  expect((await shop.cli('books', 'accounts', 'vat_payable=2310')).stdout).toMatch(/vat_payable +2310/);

  const byDay = await shop.exports('--month', '2026-03');
  const byDocument = await shop.exports('--month', '2026-03', '--journal', 'document');
  const entriesOn = (day, { rows }) => [
    ...new Set(rows('journal').flatMap((row) => (row.Day === day ? row.Entry : []))),
  ];
  expect(entriesOn('2026-03-05', byDay)).toEqual(['2026-03-05-credit_note-SAR', '2026-03-05-refund-SAR']);
  expect(entriesOn('2026-03-05', byDocument)).toEqual(['1-2', expect.any(String)]);
  const journal = byDay.fileOf('journal');
  expect(hledgerBalances(byDocument.fileOf('journal'))).toEqual(hledgerBalances(journal));
  const { vat_return } = await shop.get(`/books/vat?${MARCH}`);
  expect(vat_return[0].vat).toEqual(sar('126.18'));
  expect(hledgerBalances(journal)).toEqual({
    '1010:Bank and cash': '366.67',
    '1020:Held by payment providers': '911.85',
    '1030:Cash held by carriers': '71.50',
    '2310:VAT payable': '-126.18',
    '4000:Sales': '-1625.09',
    '4010:Sales returns and allowances': '430.38',
    '4100:Shipping income': '-19.13',
    '4200:Cash-on-delivery fees': '-10.00',
  });
});

it.concurrent('leaves out of each sheet what was posted after the position that it is given', async () => {
  const shop = await Accountant.of(sanad);
  await shop.receives('1', { lines: [SMALL] });
  const { position } = await shop.get(`/books/review?${MARCH}`);
  const sheets = (query) =>
    Promise.all(
      ['vat', 'lines', 'journal'].map(async (sheet) => {
        const url = `${sanad.url}/v1/stores/${shop.id}/books/export?${MARCH}&sheet=${sheet}${query}`;
        return (await fetch(url, { headers: { authorization: `Bearer ${ADMIN_KEY}` } })).text();
      }),
    );
  const before = await sheets('');
  await shop.receives('2', { lines: [LARGE, ZERO_RATED] });
  expect(await sheets(`&through=${position}`)).toEqual(before);
  for (const [at, text] of (await sheets('')).entries()) expect(text).not.toEqual(before[at]);
});

it.concurrent(
  "raises a discrepancy for each of Salla's documents that is missing, doubled or different, until it is put right",
  async () => {
    const shop = await Accountant.of(sanad);
    const completed = { lines: [SMALL], stage: 'completed', placed: '03-02' };
    const INVOICE = { day: '03-02', total: 115, tax: 15 };
    const raised = (expected) =>
      eventually(async () =>
        expect(
          (await shop.all('/discrepancies'))
            .filter(({ owner }) => owner === 'accounting')
            .map(({ order_id, kind }) => `${order_id} ${kind}`)
            .sort(),
        ).toEqual(expected),
      );
    await shop.receives('9', { ...completed, placed: '03-01' });
    for (const id of ['1', '2', '3', '4']) await shop.receives(id, completed);
    await shop.receivesDocument('2', { id: 21, ...INVOICE });
    await shop.recordsRefund({ id: '2' }, '03-03', { amount: sar('23') });
    for (const id of [31, 32]) await shop.receivesDocument('3', { id, ...INVOICE });
    await shop.receivesDocument('4', { id: 41, ...INVOICE, total: 120 });
    await raised([
      '1 salla_invoice_missing',
      '2 salla_credit_note_missing',
      '3 salla_document_doubled',
      '4 salla_document_differs',
    ]);
    expect(await shop.vat(MARCH)).toEqual([['15.00', '480.00', '72.00']]);

    await shop.receivesDocument('1', { id: 11, ...INVOICE });
    await shop.receivesDocument('2', { id: 22, day: '03-03', total: 23, tax: 3, isCreditNote: true });
    await raised(['3 salla_document_doubled', '4 salla_document_differs']);
    expect(
      (await shop.all('/books/documents', 'order_id=2')).map(({ salla_number }) => salla_number),
    ).toEqual(['21', '22']);
    expect((await shop.cli('books', 'unresolved', '--month', '2026-03')).stdout).toContain(
      'Invoice 32 repeats an earlier one',
    );
  },
);

it.concurrent('publishes each entry and closing in the feed, and again on request', async () => {
  const shop = await Accountant.of(sanad);
  const order = await shop.receives('1', { lines: [SMALL] });
  await shop.receivesDocument('1', { id: 11, day: '03-01', total: 115, tax: 15 });
  await shop.recordsRefund(order, '03-05', { amount: sar('23') });
  await close(shop, '2026-03');
  await shop.does('/republication');
  const events = await eventually(async () => {
    const found = (await shop.all('/events'))
      .filter(({ source }) => source === '/sanad/accounting')
      .map(({ data }) => data);
    expect(found).toHaveLength(11);
    return found;
  });
  expect(events.filter(({ aggregate_version }) => aggregate_version !== null)).toEqual([]);
  expect(events.map(({ type, books_version, republished }) => [type, books_version, republished])).toEqual([
    ['document.posted', 1, null],
    ['settlement.posted', 2, null],
    ['document.updated', 3, null],
    ['document.posted', 4, null],
    ['settlement.posted', 5, null],
    ['month.closed', null, null],
    ...[6, 7].map((version) => ['document.posted', version, true]),
    ...[8, 9].map((version) => ['settlement.posted', version, true]),
    ['month.closed', null, true],
  ]);
  expect([events[2].document, events[3].document]).toEqual(await shop.all('/books/documents'));
  expect(events[4].settlement).toMatchObject({
    type: 'refund',
    settles: [{ document_id: '1-2', amount: sar('23.00') }],
  });
});

it.concurrent('gives each file of an export the same entries, whatever is posted meanwhile', async () => {
  const shop = await Accountant.of(sanad);
  await shop.receives('1', { lines: [SMALL] });
  const { position } = await shop.get(`/books/review?${MARCH}`);
  const sheets = (through) =>
    Promise.all(
      ['vat', 'lines', 'journal'].map(
        async (sheet) =>
          (await sanad.api(`/v1/stores/${shop.id}/books/export?${MARCH}&sheet=${sheet}${through}`)).text,
      ),
    );
  const before = await sheets('');
  await shop.receives('2', { lines: [LARGE] });
  expect(await sheets(`&through=${position}`)).toEqual(before);
  expect((await sheets('')).filter((text) => before.includes(text))).toEqual([]);
});

it.concurrent(
  'reads an order whose events it has missed, and says until then that it is behind',
  async () => {
    const shop = await Accountant.of(sanad);
    const order = await shop.receives('1', { lines: [SMALL, LARGE], paid: 345 });
    const refusal = `ALTER TABLE order_books ADD CONSTRAINT stuck CHECK (store_id <> '${shop.id}' OR order_version = 1)`;
    await sanad.sql('accounting', refusal);
    await shop.does('/orders/1/refunds', {
      reason: 'r',
      amount: sar('23'),
      paid: { reference: 'R-1', paid_at: on('03-05') },
    });
    const [behind, closing] = await Promise.all([
      shop.exports('--month', '2026-03', '--wait', '0'),
      close(shop, '2026-03'),
    ]);
    expect([behind.code, behind.stdout, closing.body.code]).toEqual([
      1,
      expect.stringContaining('have not caught up'),
      'books_behind',
    ]);

    await sanad.sql('accounting', 'ALTER TABLE order_books DROP CONSTRAINT stuck');
    await sanad.sql('accounting', 'DELETE FROM dead_letters WHERE store_id = $1', [shop.id]);
    await shop.recordsRefund(order, '04-05', { amount: sar('11.50') });
    expect(await shop.documents()).toEqual([
      '2026-03-01 invoice 345.00',
      '2026-03-05 credit_note 23.00',
      '2026-04-05 credit_note 11.50',
    ]);
  },
);

it.concurrent(
  "takes the VAT off a backfilled month for Salla's credit notes, and names the lines' items",
  async () => {
    const placedAt = daysAgo(45);
    const month = riyadhDay(placedAt).slice(0, 7);
    const past = [];
    let showCatalog;
    const catalogShown = new Promise((resolve) => (showCatalog = resolve));
    const shop = await Merchant.connected(world, {
      issuesInvoices: true,
      before(store) {
        // The orders arrive before the items that they name.
        world.hooks.set(store.id, ({ path }) => (path.includes('/products') ? catalogShown : undefined));
        for (const [status, paymentMethod] of [
          ['delivered', 'mada'],
          ['delivered', 'cod'],
          ['restored', 'mada'],
          ['restored', 'apple_pay'],
          ['restored', 'cod'],
        ])
          past.push(
            store.addPast(placedAt, { status, paymentMethod, updatedAt: Math.floor(placedAt / 1000) * 1000 }),
          );
        for (const { product } of past.flatMap(({ lines }) => lines)) store.stock.set(product, 500100, 50);
      },
    });
    expect((await close(shop, month)).body.code).toBe('history_unread');
    await world.backfill(shop.store, { details: 'all' });
    showCatalog();
    const kept = past.filter(({ status }) => status === 'delivered');
    const vat = sar((kept.reduce((sum, order) => sum + totalsOf(order).tax, 0) / 100).toFixed(2));
    await eventually(async () => {
      const documents = await shop.all('/books/documents');
      expect(documents.filter(({ salla_number }) => salla_number !== null)).toHaveLength(
        shop.store.payments.invoices.length,
      );
      expect((await shop.get('/books/vat')).data).toMatchObject([{ rate: '15.00', vat }]);
      // A line is matched by its SKU.
      const lines = [...(await shop.all('/orders')), ...documents]
        .flatMap((listed) => listed.lines)
        .filter(({ sku }) => sku);
      const itemOf = (sku) =>
        String(past.flatMap((order) => order.lines).find(({ product }) => product.sku === sku).product.id);
      expect(lines.map(({ item }) => item)).toEqual(lines.map(({ sku }) => itemOf(sku)));
      expect(lines.length).toBeGreaterThan(5);
    }, TIMEOUT_MS);
    const { body } = await close(shop, month);
    expect(body).toMatchObject({
      closed_at: expect.any(String),
      unresolved: [{ kind: 'customer_owed', count: 2 }],
    });
  },
  2 * TIMEOUT_MS,
);

it.concurrent(
  "gives the demo's history a VAT of 292.43 in a month in which three orders were returned",
  async () => {
    // The simulator draws a store's history from its id. The demo's ends at its start, so this fixes that time.
    const end = Date.parse('2027-01-02T13:00:00Z');
    const shop = await Merchant.connected(world, {
      id: '1000001',
      issuesInvoices: true,
      before: (store) => store.addHistory(200, end - 730 * DAY_MS, end),
    });
    const november = { from: '2026-11-01', to: '2026-11-30' };
    await world.backfill(shop.store, { ...november, from: '2026-10-01', details: 'all' });
    const query = new URLSearchParams(november).toString();
    await eventually(async () => {
      expect(await shop.all('/books/documents', `${query}&type=credit_note`)).toHaveLength(3);
      expect((await shop.get(`/books/vat?${query}`)).data).toMatchObject([{ vat: sar('292.43') }]);
    }, TIMEOUT_MS);
  },
  2 * TIMEOUT_MS,
);
