// Whatever a parser is given, it refuses it by name, or gives what the bus and PostgreSQL can hold.
import { observations, parcelSignals } from '@sanad/contracts';
import { SchemaCatalog } from '@sanad/messaging';
import { InvalidMoney, parseAmount, toMinor, toMoney } from '@sanad/money';
import { readWebhook, SallaApi, SallaFailure, Untranslatable } from '@sanad/salla';
import { CATALOGUE, SallaSimulator } from '@sanad/salla-simulator';
import { readStatement, readStockFile } from '@sanad/sheets';
import { UnclearFile, writeTable } from '@sanad/tabular';
import { sized } from '@sanad/testing';
import { mangledJson, mangledText, nastyText } from '@sanad/testing/mangle';
import { parseInstant, parseRangeEnd, parseTypedDay, parseTypedTime, readDeclaredTime } from '@sanad/time';
import { CsvError } from 'csv-parse';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const runs = (full) => ({ seed: 20270101, numRuns: full / sized(100, 1) });
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

/** PostgreSQL's text takes no NUL, and its JSON no half of a surrogate pair. */
const expectStorable = (value) =>
  JSON.stringify(value, (key, part) => {
    const isBad =
      typeof part === 'string'
        ? part.includes('\0') || !part.isWellFormed()
        : typeof part === 'number' && !Number.isSafeInteger(part);
    if (isBad) throw new Error(`${key} is ${JSON.stringify(part)}`);
    return part;
  });

const schemas = SchemaCatalog.builtIn();
async function expectToTravel(topic, fields) {
  const record = { event_id: randomUUID(), type: 'any', store_id: '1', order_id: '1', ...fields };
  expectStorable(record);
  expect(await schemas.decode(topic, schemas.encode(topic, record))).toMatchObject(record);
}

/** Null if it refuses with a plain `Error`, which is a sentence for a person. Any other is a fault of ours. */
async function unlessRefused(parse, ...refusals) {
  try {
    return await parse();
  } catch (error) {
    if ([Error, ...refusals].includes(error.constructor)) return null;
    throw error;
  }
}

describe("Salla's", () => {
  const simulator = new SallaSimulator();
  const store = simulator.addStore({ id: '1', callsPerMinute: 1_000, issuesInvoices: true });
  const webhooks = [];
  let order, parcel, get;
  beforeAll(async () => {
    simulator.webhooks.mishaps.dropped = 1;
    simulator.webhooks.on('announced', (body) => webhooks.push(body));
    simulator.sendWebhooksTo({});
    store.stock.set(CATALOGUE[0], 500100, 5);
    order = store.place({ id: 2001n, paymentMethod: 'mada', namesBranch: true, discount: 100 });
    parcel = store.shipping.label(order);
    store.shipping.move(parcel, 'shipped');
    store.change(order, { status: 'shipped' }, 'order.shipment.created');
    store.payments.refund(store.payments.transactions[0], 100);
    const [{ apiUrl }, { access_token }] = [await simulator.listen(), store.grant()];
    // A property holds the thread for longer than the simulator keeps an idle connection.
    const headers = { authorization: `Bearer ${access_token}`, connection: 'close' };
    get = async ({ path, query }) =>
      (await fetch(`${apiUrl}${path}?${new URLSearchParams(query)}`, { headers })).text();
  });
  afterAll(() => simulator.close());

  it('webhooks', async () => {
    const outcomes = new Set();
    const property = fc.asyncProperty(mangledJson(webhooks), async (body) => {
      const { outcome, observation, payment, sightings, cause } = readWebhook(Buffer.from(body), new Date());
      outcomes.add(outcome);
      expectStorable(cause);
      if (observation || payment) await expectToTravel(observations, { observation, payment });
      if (sightings) await expectToTravel(parcelSignals, { sightings, call: null });
    });
    await fc.assert(property, runs(50_000));
    expect([...outcomes]).toEqual(expect.arrayContaining(['translated', 'parked']));
  });

  it.each(
    Object.entries({
      order: async (salla) => (await salla.order('2001'))?.observeWhole(),
      list: (salla) => salla.listOrders({ sort_by: 'id-asc' }, 1),
      shipment: (salla) => salla.shipment(String(parcel.id)),
      tracking: (salla) => salla.tracking(String(parcel.id)),
      labels: (salla) => salla.labelsOf('2001'),
      quantities: (salla) => salla.quantities('500100', 1),
      products: (salla) => salla.products(1),
      transactions: (salla) => salla.transactions({ order_id: '2001' }, 1),
      invoices: (salla) => salla.invoices(1),
      store: (salla) => salla.storeInfo(),
      branches: (salla) => salla.branches(),
      statuses: (salla) => salla.statuses(),
    }),
  )('reply with its %s', async (_name, read) => {
    const noRetries = {
      get until() {
        return Date.now() + 10;
      },
    };
    const answering = (bodyOf) =>
      new SallaApi(
        async (call) => ({ outcome: 'answered', status: 200, body: await bodyOf(call) }),
        'live',
        noRetries,
      );
    const good = {};
    expect(await read(answering(async (call) => (good[call.path] = await get(call))))).toBeTruthy();
    for (const [path, body] of Object.entries(good)) {
      const property = fc.asyncProperty(mangledJson([body]), async (mangled) => {
        // A mangled id leads to a path that has no recorded reply.
        const salla = answering((call) => (call.path === path ? mangled : (good[call.path] ?? '{}')));
        expectStorable(await unlessRefused(() => read(salla), SallaFailure, Untranslatable));
      });
      await fc.assert(property, runs(5_000));
    }
  });
});

it('times', () => {
  const times = mangledText([
    ...['2026-03-01T09:00:00.5+03:00', '2026-03-01 09:00', '/Date(1769857680000+0300)/', '1769857680'],
    ...['31/01/2026 2:08 pm', '1 March 2026', '٣١-٠١-٢٠٢٦ ١٤:٠٨', '20260301'],
  ]);
  const zones = fc.constantFrom('Asia/Riyadh', 'America/Los_Angeles', 'Pacific/Kiritimati');
  const property = fc.asyncProperty(times, zones, async (text, zone) => {
    for (const instant of [
      parseInstant(text, zone),
      parseRangeEnd(text, zone),
      readDeclaredTime(text, zone).instant,
    ])
      if (instant !== null) expect(new Date(instant).toISOString()).toMatch(INSTANT);
    const day = await unlessRefused(() => parseTypedDay(text, '2026-03-01'));
    if (day !== null) expect(new Date(day).toISOString().slice(0, 10)).toBe(day);
    expectStorable(await unlessRefused(() => parseTypedTime({ time: text })));
  });
  return fc.assert(property, runs(50_000));
});

it('money', () => {
  const currencies = fc.oneof({ weight: 5, arbitrary: fc.constantFrom('SAR', 'KWD', 'JPY') }, nastyText);
  const property = fc.asyncProperty(
    mangledText(['129.50', '-3', '1.5e3']),
    currencies,
    async (text, currency) => {
      const amount = await unlessRefused(() => parseAmount(text, currency), InvalidMoney);
      expectStorable(amount);
      if (amount?.minor >= 0) expect(toMinor(toMoney(amount))).toBe(amount.minor);
      const typed = await unlessRefused(() => toMinor({ amount: text, currency }), InvalidMoney);
      if (typed !== null) expect(typed).toBe(amount.minor);
    },
  );
  return fc.assert(property, runs(50_000));
});

describe.each([
  [
    'a count',
    async (file) => (await readStockFile(file, [])).rows,
    ['SKU,Location,Quantity', 'DATES-1KG,500100,12', 'قهوة,500200,0'],
  ],
  [
    'a statement',
    async (file) => (await readStatement(file)).lines,
    ['AWB,Amount', '290000002001,129.50', '290000002002,80'],
  ],
])('%s', (_name, read, lines) => {
  const folder = mkdtempSync(join(tmpdir(), 'fuzz-'));
  const reads = (name, contents) => {
    writeFileSync(join(folder, name), contents);
    return unlessRefused(() => read(join(folder, name)), CsvError, UnclearFile);
  };

  it('as CSV', async () => {
    expect(await reads('file.csv', lines.join('\n'))).toHaveLength(2);
    const property = fc.asyncProperty(mangledText([lines.join('\n')]), async (text) => {
      expectStorable(await reads('file.csv', text));
    });
    await fc.assert(property, runs(5_000));
  });

  it('as XLSX, broken inside or out', async () => {
    const good = await writeTable(
      'xlsx',
      lines.map((line) => line.split(',')),
    );
    expect(await reads('file.xlsx', good)).toHaveLength(2);
    const parts = unzipSync(good);
    const inside = fc
      .constantFrom(...Object.keys(parts))
      .chain((name) =>
        mangledText([strFromU8(parts[name])]).map((xml) => zipSync({ ...parts, [name]: strToU8(xml) })),
      );
    const outside = mangledText([good.toString('latin1')]).map((text) => Buffer.from(text, 'latin1'));
    const property = fc.asyncProperty(fc.oneof(inside, outside), async (bytes) => {
      expectStorable(await reads('file.xlsx', bytes));
    });
    await fc.assert(property, runs(5_000));
  });
});
