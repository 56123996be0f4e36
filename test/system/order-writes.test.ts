// Holds the calls that change an order to the simulator, over HTTP.
import { SallaApi, setLineQuantity, setShipTo, setStatus } from '@sanad/salla';
import { CATALOGUE, MAIN_BRANCH, SallaSimulator } from '@sanad/salla-simulator';

const simulator = new SallaSimulator();
const store = simulator.addStore({ id: '1', callsPerMinute: 1_000_000 });
const headers = { authorization: `Bearer ${store.grant().access_token}` };
let [apiUrl, calls] = ['', 0];
beforeAll(async () => ({ apiUrl } = await simulator.listen()));
afterAll(() => simulator.close());

async function send({ method, path, query, body }) {
  calls++;
  const reply = await fetch(`${apiUrl}${path}?${new URLSearchParams(query)}`, { method, headers, body });
  return { outcome: 'answered', status: reply.status, body: await reply.text(), allowance: 60 };
}

const salla = new SallaApi(send, 'live', {});
const find = (city, district = 'الروضة', country = null) => salla.findPlaces({ country, city, district });

it.each([
  [null, 'جده', 'سلامه', 'جدة', 'حي السلامة', 3],
  ['sa', 'AR-RIYADH', 'al olaya', 'الرياض', 'حي العليا', 3],
  ['المملكة العربية السعودية', 'الاحساء', 'Rawda district', 'الأحساء', 'حي الروضة', 3],
  ['Saudi Arabia', 'مكة المكرمة', '300', 'مكة', 'حي العزيزية', 3],
  ['UAE', 'Dubai', 'ديره', 'دبي', 'ديرة', 3],
  [null, 'قريه ٨٩٠', 'الروضة', 'قرية 890', 'حي الروضة', 18],
  [null, '406', 'الروضة', 'العيون', 'حي الروضة', 11],
])('finds %s, %s, %s', async (country, city, district, ...expected) => {
  calls = 0;
  const places = await find(city, district, country);
  expect([places.city.name, places.district.name, calls]).toEqual(expected);
});

it('names the part that is missing, unknown or ambiguous, and what is near it', async () => {
  const fault = (field, message) => ({ field, message: expect.stringMatching(message) });
  expect(await find('Riyad')).toEqual(fault('city', /does not list. Near it: Riyadh/));
  expect(await find('عيون')).toEqual(fault('city', /العيون \(406\), العيون \(806\)/));
  expect(await find('جدة', 'العليا')).toEqual(fault('district', /does not list/));
  expect(await find('جدة', null)).toEqual(fault('district', /is missing/));
  expect(await find('جدة', 'الروضة', 'Atlantis')).toEqual(fault('country', /does not list/));
});

it('changes an address only if it is whole and known, and the order is not completed', async () => {
  const order = store.place();
  const address = {
    ...{ country: null, city: 'Jeddah', district: 'Salamah', street: 'Sari', line: '7 Sari Street' },
    ...{
      postal_code: '23525',
      short_address: 'JESA1234',
      building_number: '1234',
      additional_number: '5678',
    },
  };
  const places = await salla.findPlaces(address);
  const put = (...to) => send(setShipTo(String(order.id), ...to, { lat: 21.5, lng: 39.1 }));
  expect((await put({ ...address, short_address: null }, places)).body).toContain('ship_to.short_address');
  expect((await put(address, { ...places, city: { id: '1' } })).body).toContain('ship_to.district');
  expect((await put(address, places)).status).toBe(201);
  expect(order.address).toMatchObject({ city: 'جدة', block: 'حي السلامة', short_address: 'JESA1234' });
  store.change(order, { status: 'completed' });
  expect((await put(address, places)).status).toBe(422);
});

it('puts back the stock of a smaller line, a deleted line and a cancelled order', async () => {
  const products = CATALOGUE.slice(0, 2);
  for (const product of products) store.stock.set(product, MAIN_BRANCH, 10);
  const id = '3440000000000000123';
  store.place({
    id: BigInt(id),
    lines: products.map((product, at) => ({ id: at + 1, product, quantity: 3 })),
  });
  const after = async (call) => {
    await send(call);
    return products.map((product) => store.stock.quantityOf(product, MAIN_BRANCH));
  };
  expect(setLineQuantity('1', 2).body).toBe('{"quantity":2}');
  expect(await after(setLineQuantity('1', 2))).toEqual([8, 7]);
  expect(await after(setLineQuantity('2', 0))).toEqual([8, 10]);
  expect(await after(setStatus(id, 'canceled'))).toEqual([10, 10]);
});
