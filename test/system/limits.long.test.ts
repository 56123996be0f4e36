import { sampleWebhook } from '@sanad/salla';
import { writeTable } from '@sanad/tabular';
import { anOrder, eventually } from '@sanad/testing';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Channel, sar } from '../support/placement';
import { World } from '../support/salla';
import { run, scratchFolder } from '../support/sanad';
import { hoursAgo, Shipper } from '../support/shipping';
import { Shop } from '../support/stock';

jest.setTimeout(600_000);

const MIB = 2 ** 20;
const heapOf = (mib) => ({ NODE_OPTIONS: `--max-old-space-size=${mib}` });

let world, sanad;
beforeEach(async () => {
  world ??= await World.start({ env: heapOf(256) });
  ({ sanad } = world);
});

const deadLetters = async () => JSON.parse((await sanad.cli('dead-letters', 'list', '--json')).stdout);

afterEach(async () => {
  try {
    expect(sanad.process.stderr).not.toContain('out of memory');
    await sanad.settled();
    expect(await deadLetters()).toEqual([]);
  } catch (error) {
    // The next test gets another Sanad, and so does not fail with this one.
    world = undefined;
    await sanad.process.stop();
    throw error;
  }
});

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const nested = (levels) => JSON.parse('['.repeat(levels) + ']'.repeat(levels));
const says = (cause) => expect.stringMatching(cause);
const refusal = (status, cause) => ({ status, body: { detail: says(cause) } });
const summary = ({ status, body }) => ({ status, body: { detail: body.detail } });

/** Whitespace makes up the last few bytes. */
function ofSize(bytes, payload) {
  const text = Buffer.isBuffer(payload) ? payload.toString() : JSON.stringify(payload);
  expect(Buffer.byteLength(text)).toBeGreaterThan(bytes * 0.95);
  return text + ' '.repeat(bytes - Buffer.byteLength(text));
}

const observationsOf = async ({ store }) =>
  (await sanad.sql('shipments', 'SELECT count(*)::int FROM observations WHERE store_id = $1', [store.id]))[0]
    .count;

async function imports({ id }, command, format, rows, ...flags) {
  const file = join(scratchFolder(), `file.${format}`);
  writeFileSync(file, await writeTable(format, rows));
  const args = [command, 'import', file, ...flags, '--store', id, ...sanad.whereFor(command)];
  return run(args, { ...sanad.env, ...heapOf(128) });
}

describe("Salla's webhook", () => {
  const line = (n) => ({
    id: `${10_000 + n}`,
    productId: `${10_000 + n}`,
    sku: `S${n}`,
    name: 'تمر',
    quantity: 1,
    unitPriceMinor: 100,
  });
  const webhook = ({ id }, lines, extra = {}) =>
    sampleWebhook('order.created', anOrder({ storeId: id, lines }), extra);

  it('has 1 MiB', async () => {
    const shop = await Shop.open(sanad);
    const each =
      (webhook(shop, times(2_000, line)).length - webhook(shop, times(1_000, line)).length) / 1_000;
    const lines = times(Math.floor(MIB / each) - 10, line);
    expect(await sanad.post(ofSize(MIB + 1, webhook(shop, lines)))).toMatchObject(refusal(413, /large/));
    expect((await sanad.post(ofSize(MIB, webhook(shop, lines)))).body).toEqual({ outcome: 'translated' });
    expect((await sanad.order(shop.id, '2001')).lines).toHaveLength(lines.length);
  });

  it('has 64 levels', async () => {
    const shop = await Shop.open(sanad);
    const deep = (levels) => webhook(shop, [line(0)], { notes: nested(levels - 2) });
    for (const body of [deep(65), '['.repeat(MIB / 2) + ']'.repeat(MIB / 2)])
      expect(await sanad.post(body)).toMatchObject(refusal(400, /deeper than 64/));
    expect((await sanad.post(deep(64))).body).toEqual({ outcome: 'translated' });
    await sanad.order(shop.id, '2001', { lines: [{ sku: 'S0' }] });
  });

  it('makes a record of 900,000 bytes', async () => {
    const shop = await Shop.open(sanad);
    const named = (length) =>
      webhook(
        shop,
        times(100, (n) => ({ ...line(n), name: 'x'.repeat(length) })),
      );
    expect((await sanad.post(named(9_000))).body).toEqual({ outcome: 'parked' });
    const letters = await deadLetters();
    expect(letters).toMatchObject([{ cause: says(/the limit is 900000/) }]);
    await sanad.cli('dead-letters', 'discard', letters[0].id, '--reason', 'Too large', '--actor', 'A test');
    expect((await sanad.post(named(8_880))).body).toEqual({ outcome: 'translated' });
    expect((await sanad.order(shop.id, '2001')).lines).toHaveLength(100);
    expect((await shop.events('order.'))[0].data.order.lines).toHaveLength(100);
  });
});

describe("a carrier's webhook", () => {
  const scan = (n) => ({
    ScanType: n ? 'AF' : 'PU',
    ScanDateTime: hoursAgo(10 - n / 200),
    City: 'Al Khobar, the Eastern Province',
  });

  it.each([5, 500])('has 512 KiB and 5,000 scans, of %i parcels', async (count) => {
    const shop = await Shipper.open(world, { on: false });
    const order = () => shop.store.place({ status: 'completed', placedAt: Date.parse(hoursAgo(24)) });
    const parcels = times(count, () => shop.store.shipping.label(order()));
    for (const parcel of parcels) await shop.reaches(parcel, {});
    const post = await shop.register('smsa', { preset: 'smsa' });
    const call = parcels.map(({ number }) => ({ AWB: number, Scans: times(5_000 / count, scan) }));

    expect(await post(ofSize(MIB / 2 + 1, call))).toMatchObject(refusal(413, /large/));
    await post([...call, { AWB: 'ONE-MORE', ...scan(0) }]);
    await eventually(async () =>
      expect(JSON.stringify((await shop.get('/carriers/smsa/unread')).data)).toContain('over 5000 scans'),
    );
    expect(await observationsOf(shop)).toBe(0);
    expect((await post(ofSize(MIB / 2, call))).status).toBe(200);
    for (const parcel of parcels) await shop.reaches(parcel, { picked_up_at: hoursAgo(10) });
    expect(await observationsOf(shop)).toBe(5_000);
  });
});

describe('a request', () => {
  it('has 1 MiB', async () => {
    const shop = await Shop.open(sanad);
    const rule = (n) => ({
      item: `${n}`.padStart(39, 'i'),
      location: 'main',
      safety_stock: 10,
      adjustment: 100,
    });
    const body = { rules: times(10_000, rule) };
    expect(await shop.send('/stock/policy', ofSize(MIB + 1, body), 'PUT')).toMatchObject(
      refusal(413, /large/),
    );
    await shop.does('/stock/policy', ofSize(MIB, body), 'PUT');
    expect((await shop.get('/stock/policy')).rules).toHaveLength(10_000);
  });

  it('has 32 levels', async () => {
    const shop = await Shop.open(sanad);
    const tries = (levels) =>
      shop.send('/locations', `{"id":"a","name":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`);
    // No route has a field so deep, so the most that it can do is to get as far as validation.
    expect(await tries(32)).toMatchObject(refusal(422, /name must be text/));
    for (const levels of [33, 400_000]) expect(await tries(levels)).toMatchObject(refusal(400, /depth|deep/));
  });

  it.each([
    [
      '/stock/counts',
      (n) => ({
        item: `item-${10_000 + n}`,
        sku: `SKU-${10_000 + n}`,
        name: 'تمر '.repeat(11) + 'سكري',
        location: 'main',
        quantity: 5,
      }),
      { state: 'applied', counted: 50_000 },
    ],
    [
      '/cod/statements',
      (n) => ({ waybill: String(n).padStart(100, 'W'), amount: '1204.50', currency: 'SAR', row: n + 1 }),
      { state: 'matched', outcomes: { unknown: { lines: 50_000 } } },
    ],
  ])('to %s has 8 MiB and 50,000 lines', async (path, line, effect) => {
    const shop = await Shop.open(sanad);
    const lines = times(50_000, line);
    expect(await shop.send(path, ofSize(8 * MIB + 1, { lines }))).toMatchObject(refusal(413, /large/));
    expect(await shop.send(path, { lines: [...lines, line(50_000)] })).toMatchObject(refusal(422, /50000/));
    const { id } = await shop.does(path, ofSize(8 * MIB, { lines }));
    await eventually(async () => expect(await shop.get(`${path}/${id}`)).toMatchObject(effect));
  });

  it.each(['/stock/counts', '/cod/statements'])(
    'to %s cannot fill the heap with empty lines',
    async (path) => {
      const shop = await Shop.open(sanad);
      const sends = (count) => shop.send(path, { lines: Array(count).fill({}) });
      expect(await sends(2_500_000)).toMatchObject(refusal(413, /500000 values/));
      for (const count of [249_000, 50_000]) expect(await sends(count)).toMatchObject(refusal(422, /^lines/));
    },
  );
});

it('an order from another channel has 200 lines, and a page 200 rows', async () => {
  const shop = await Channel.with(sanad);
  shop.startProvider();
  await shop.does('/stock/counts', { lines: times(201, (n) => ({ item: `i${n}`, quantity: 1 })) });
  const lines = (count) => times(count, (n) => ({ item: `i${n}`, quantity: 1, unit_price: sar('1.00') }));
  for (const count of [201, 12_000])
    expect(await shop.asks({ lines: lines(count) })).toMatchObject(refusal(422, /lines.* 200/));
  await shop.ends(await shop.place({ lines: lines(200) }), 'confirmed');
  expect((await shop.all('/stock')).filter(({ reserved }) => reserved === 1)).toHaveLength(200);

  expect((await shop.get('/stock?limit=200')).data).toHaveLength(200);
  for (const limit of [201, 1e15])
    expect(await shop.get(`/stock?limit=${limit}`)).toMatchObject({
      status: 422,
      detail: says(/limit.* 200/),
    });
});

it("an order's journal has 1,000 entries", async () => {
  const shop = await Channel.with(sanad);
  const { id } = await shop.place({ payment: { method: 'bank' } });
  const pays = (n) =>
    shop.send(`/orders/${id}/payments`, { amount: sar('0.05'), reference: `transfer-${n}` });
  for (let n = 0; n < 1_000; n++) expect((await pays(n)).status).toBe(201);
  expect(await pays(1_000)).toMatchObject(refusal(409, /1000 payment entries/));
  await shop.comesTo({ id }, { payments: { captured: sar('50.00') } });
});

describe.each(['csv', 'xlsx'])('as %s', (format) => {
  it("a count's file has 50,000 rows", async () => {
    const shop = await Shop.open(sanad);
    const rows = (count) => [
      ['Item', 'SKU', 'Name', 'Qty'],
      ...times(count, (n) => [`item-${n}`, `SKU-${n}`, `تمر سكري فاخر ${n}`, 5]),
    ];
    expect(await imports(shop, 'stock', format, rows(50_001), '--yes')).toMatchObject({
      code: 1,
      stderr: says(/50,?000/),
    });
    expect(await imports(shop, 'stock', format, rows(50_000), '--yes')).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(await shop.get('/stock/counts')).toMatchObject({ data: [{ state: 'applied', counted: 50_000 }] });
    expect(await shop.level('item-49999')).toMatchObject({ on_hand: 5 });
  });

  it.each(['stock', 'cod'])('a file for %s has 32 MiB', async (command) => {
    const { id } = await Shop.open(sanad);
    const file = join(scratchFolder(), `file.${format}`);
    writeFileSync(file, Buffer.alloc(32 * MIB + 1, 'x'));
    expect(await sanad.cli(command, 'import', file, '--store', id)).toMatchObject({
      code: 1,
      stderr: says(/32 MiB/),
    });
  });

  it('a statement has 50,000 rows', async () => {
    const shop = await Shop.open(sanad);
    const rows = (count) => [['AWB', 'COD amount'], ...times(count, (n) => [`WB-${n}`, '1204.50'])];
    expect(await imports(shop, 'cod', format, rows(50_001))).toMatchObject({
      code: 1,
      stderr: says(/50,?000/),
    });
    expect((await imports(shop, 'cod', format, rows(50_000))).stdout).toMatch(/Unknown: .* \(50000\)/);
  });
});

it("a carrier's report has 200,000 rows and 64 MiB", async () => {
  const { store } = await Shipper.open(world, { on: false });
  const row = (width) => (n) => [
    `WB-${100_000 + (n >> 2)}`,
    'in_transit',
    hoursAgo(1 + (n % 4)),
    'x'.repeat(width),
  ];
  const rows = (count, width) => [['AWB', 'Code', 'Time', 'Remarks'], ...times(count, row(width))];
  const report = (count, width) => imports(store, 'shipments', 'csv', rows(count, width), '--json');
  const widest = 1 + Math.floor((64 * MIB - (await writeTable('csv', rows(200_000, 1))).length) / 200_000);
  expect(await report(200_001, 1)).toMatchObject({ code: 1, stderr: says(/200,?000/) });
  expect(await report(200_000, widest + 1)).toMatchObject({ code: 1, stderr: says(/64 MiB/) });
  const { stdout, ...ended } = await report(200_000, widest);
  expect(ended).toEqual({ code: 0, stderr: '' });
  expect(JSON.parse(stdout)).toMatchObject({ outcomes: { recorded: 200_000 } });
}, 900_000);

it('a parcel has 1,000 observations', async () => {
  const shop = await Shipper.open(world, { on: false });
  const parcel = await shop.parcel();
  const pickup = (n) => ({
    shipment_id: String(parcel.id),
    type: 'picked_up',
    occurred_at: hoursAgo(2 + n / 100),
  });
  for (const from of [0, 500])
    await shop.does('/shipping/observations', {
      source: 'driver',
      observations: times(500, (n) => pickup(from + n)),
    });
  expect((await shop.observe(parcel, 'carrier', 1)).text).toContain('The parcel has 1000 observations');
  expect(await observationsOf(shop)).toBe(1_000);
});

it.each([
  [500, 'locations', (shop, id) => shop.send('/locations', { id, name: id.padEnd(200, 'ف') })],
  [
    50,
    'carriers',
    (shop, id) =>
      shop.send(
        `/carriers/${id}`,
        { preset: 'smsa', codes: Object.fromEntries(times(1_000, (n) => [`CODE-${n}`, 'in_transit'])) },
        'PUT',
      ),
  ],
])('a store has %i %s', async (most, what, add) => {
  const shop = await Shop.open(sanad, { locations: [] });
  for (let n = 0; n < most; n++)
    expect(summary(await add(shop, `n${n}`))).toMatchObject({ body: { detail: undefined } });
  expect(await add(shop, 'more')).toMatchObject(refusal(409, `${most} ${what}`));
  const held = { locations: (await shop.get('')).locations, carriers: (await shop.get('/carriers')).data };
  expect(held[what]).toHaveLength(most);
});
