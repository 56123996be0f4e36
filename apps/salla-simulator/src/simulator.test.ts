// Sanad's tests prove little unless the simulator is as strict as it claims to be.
import { setTimeout } from 'node:timers/promises';
import { DAY_MS } from './order';
import { SallaSimulator } from './simulator';

let simulator, endpoints;
beforeEach(async () => {
  simulator = new SallaSimulator({ pageCacheMs: 600 });
  endpoints = await simulator.listen();
});
afterEach(() => simulator.close());

function storeWith(orders, options = {}, scopes = undefined) {
  const store = simulator.addStore({ id: '1', ...options });
  store.addHistory(orders, Date.now() - 9 * DAY_MS, Date.now());
  const tokens = store.grant(scopes);
  const get = (path, token = tokens.access_token) =>
    fetch(endpoints.apiUrl + path, { headers: { authorization: `Bearer ${token}` } });
  const list = async (query) => (await get(`/orders?per_page=60&${query}`)).json();
  return { store, tokens, get, list };
}

function refresh(refresh_token) {
  const { accountsUrl, clientId, clientSecret } = endpoints;
  const body = new URLSearchParams({
    grant_type: 'refresh_token',
    refresh_token,
    client_id: clientId,
    client_secret: clientSecret,
  });
  return fetch(`${accountsUrl}/oauth2/token`, { method: 'POST', body });
}

it('gives 30 a page, and an empty page out of sequence or after the cache has lapsed', async () => {
  const { list } = storeWith(100);
  const rowsOf = async (page) => (await list(`page=${page}`)).data.length;
  expect([await rowsOf(2), await rowsOf(1), await rowsOf(3), await rowsOf(2)]).toEqual([0, 30, 0, 30]);
  await setTimeout(700);
  expect(await rowsOf(3)).toBe(0);
});

it('serves a stale page until its cache lapses', async () => {
  const { store, list } = storeWith(5);
  const total = async () => (await list('page=1')).pagination.total;
  await total();
  store.place();
  expect(await total()).toBe(5);
  await setTimeout(700);
  expect(await total()).toBe(6);
});

it.each([
  [{}, [2, 3]],
  [{ fromDate: 'included', toDate: 'included', filterZone: 'Riyadh' }, [0, 1, 2, 3, 4]],
  [{ fromDate: 'after_midnight', toDate: 'until_midnight', filterZone: 'Riyadh' }, [1, 2, 3]],
])('reads a date filter as %j', async (readings, expected) => {
  const { store, list } = storeWith(0, { readings });
  for (const [reference, time] of [
    '01T00:00',
    '02T02:59',
    '02T03:00',
    '03T00:00',
    '03T23:59',
    '04T00:00',
  ].entries())
    store.addPast(Date.parse(`2026-01-${time}+03:00`), { reference });
  const { data } = await list('from_date=2026-01-01&to_date=2026-01-03&sort_by=created_at-asc');
  expect(data.map(({ reference_id }) => reference_id)).toEqual(expected);
});

it('answers 429 past the limit, and 401 without the scope', async () => {
  const { get } = storeWith(0, { callsPerMinute: 2 }, ['orders.read']);
  const replies = [await get('/branches'), await get('/orders'), await get('/orders'), await get('/orders')];
  expect(replies.map(({ status, headers }) => [status, headers.get('x-ratelimit-remaining')])).toEqual([
    [401, null],
    [200, '1'],
    [200, '0'],
    [429, '0'],
  ]);
});

it('revokes everything when a refresh token is used twice', async () => {
  const { tokens, get } = storeWith(0);
  const renewed = await (await refresh(tokens.refresh_token)).json();
  expect([(await get('/orders')).status, (await get('/orders', renewed.access_token)).status]).toEqual([
    401, 200,
  ]);
  expect(await (await refresh(tokens.refresh_token)).json()).toMatchObject({ error: 'invalid_grant' });
  expect([
    (await get('/orders', renewed.access_token)).status,
    (await refresh(renewed.refresh_token)).status,
  ]).toEqual([401, 401]);
});

it('applies a call whose reply it loses', async () => {
  const { store, tokens } = storeWith(0);
  simulator.beforeCall = () => 'reply_lost';
  await expect(refresh(tokens.refresh_token)).rejects.toThrow('fetch failed');
  expect(store.installation.refresh(tokens.refresh_token).status).toBe(401);
});
