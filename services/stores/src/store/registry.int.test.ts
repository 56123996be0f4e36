import { storeEvents } from '@sanad/contracts';
import { startServiceForTest, TEST_KEYS } from '@sanad/service-testing';
import { storesService } from '../stores.service';

// No store here has a token, so nothing calls these addresses.
const SETTINGS = {
  apiUrl: 'http://127.0.0.1:9/admin/v2',
  accountsUrl: 'http://127.0.0.1:9',
  timeoutMs: 1_000,
  backgroundShare: 0.5,
  leaseMs: 5_000,
  webhooks: { strategy: 'signature', secrets: [] },
};

let stores;
beforeAll(async () => {
  stores = await startServiceForTest((services) => storesService(SETTINGS, TEST_KEYS, services));
});
afterAll(() => stores.stop());

const add = (id) => stores.request('POST', '/v1/stores', { id, name: 'Nakheel' });
const versionsOf = async (id) =>
  (await stores.published(storeEvents))
    .filter(({ store_id }) => store_id === id)
    .map((event) => event.aggregate_version);

it('adds a store once when two requests race', async () => {
  const replies = await Promise.all([add('1'), add('1')]);
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  expect(await versionsOf('1')).toEqual([1]);
});

it('saves one of two changes to the same version, and publishes nothing for a change that changes nothing', async () => {
  const { version } = (await add('2')).body;
  const rename = (name, more) => stores.request('PATCH', '/v1/stores/2', { name, ...more });
  const replies = await Promise.all([rename('Riyadh', { version }), rename('Jeddah', { version })]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);

  await rename(replies.find(({ status }) => status === 200).body.name);
  expect(await versionsOf('2')).toEqual([1, 2]);
});
