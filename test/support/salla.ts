import { DATE_FILTERS, DAY_MS, SallaSimulator, totalsOf } from '@sanad/salla-simulator';
import { eventually, freshStoreId, sized } from '@sanad/testing';
import { MAIN, Sanad, SECRET } from './sanad';

/** So many that the budget is not what a test waits for. */
const AMPLE_CALLS = 1_000_000;

export const TIMEOUT_MS = sized(90_000, 900_000);

/** All 18 at full size. The five of a quick run still have each reading of each end, and both zones. */
export const SOME_DATE_FILTERS = DATE_FILTERS.filter(
  (_readings, at) => sized(0, 1) || [0, 3, 8, 13, 17].includes(at),
);

export const daysAgo = (days) => Date.now() - days * DAY_MS;
export const riyadhDay = (millis) => new Date(millis + 3 * 3_600_000).toISOString().slice(0, 10);

/** Right among concurrent tests too, and in their `afterEach`. */
const currentTest = () => expect.getState().currentConcurrentTestName();

const listening = new Set<SallaSimulator>();
afterAll(() => Promise.all([...listening].map((simulator) => simulator.close())));

/** A Sanad, and the simulated Salla that it talks to. Each test keeps to a store of its own. */
export class World {
  simulator;
  sanad;
  calls = [];
  /** By store id: runs before each of its calls, and may give a fault. */
  hooks = new Map();
  private readonly addedBy = new Map();

  static async start({ bus = 'embedded', pageCacheSeconds = 30, env = {}, main = MAIN, ...options } = {}) {
    const world = new World();
    const simulator = new SallaSimulator({
      pageCacheMs: pageCacheSeconds * 1000,
      webhookRetryMs: 500,
      ...options,
    });
    listening.add(simulator);
    simulator.beforeCall = (call) => world.hooks.get(call.storeId)?.(call);
    simulator.on('answered', (call) => world.calls.push(call));
    const { apiUrl, clientId, clientSecret } = await simulator.listen();
    world.simulator = simulator;
    world.sanad = new Sanad(bus, {
      SALLA_API_URL: apiUrl,
      SALLA_CLIENT_ID: clientId,
      SALLA_CLIENT_SECRET: clientSecret,
      SANAD_PAGE_CACHE_SECONDS: String(pageCacheSeconds),
      SANAD_LEASE_SECONDS: '2',
      ...env,
    });
    world.sanad.main = main;
    await world.sanad.start();
    simulator.sendWebhooksTo({ url: `${world.sanad.ingressUrl}/webhooks/salla`, secret: SECRET });
    return world;
  }

  addStore(options = {}) {
    const store = this.simulator.addStore({ id: freshStoreId(), callsPerMinute: AMPLE_CALLS, ...options });
    this.addedBy.set(store, currentTest());
    return store;
  }

  /** For `afterEach` where sweeps are frequent, or Sanad would sweep each test's stores until the file ends. */
  async uninstallStores() {
    for (const [store, test] of this.addedBy) {
      if (test !== currentTest()) continue;
      this.addedBy.delete(store);
      this.hooks.delete(store.id);
      await store.uninstall();
    }
  }

  api(store, path = '', init = undefined) {
    return this.sanad.api(`/v1/stores/${store.id}${path}`, init);
  }

  post(store, path, body = undefined) {
    return this.api(store, path, { method: 'POST', body });
  }

  /** By pasting its tokens, which starts no backfill. Resolves once its first sweep is over. */
  async connect(store, { access_token, refresh_token } = store.grant()) {
    const body = { id: store.id, name: 'A', access_token, refresh_token, sole_holder: true };
    expect((await this.sanad.api('/v1/stores', { method: 'POST', body })).status).toBe(201);
    await this.swept(store);
    return store;
  }

  swept({ id }) {
    const ended = `SELECT FROM backfills WHERE store_id = $1 AND kind = 'correction' AND state <> 'running'`;
    return eventually(
      async () => expect(await this.sanad.sql('backfill', ended, [id])).not.toEqual([]),
      TIMEOUT_MS,
    );
  }

  /** The store, once its connection matches. */
  connection(store, expected) {
    return eventually(async () => {
      const { body } = await this.api(store);
      expect(body.connection).toMatchObject(expected);
      return body;
    });
  }

  /** Starts one, and gives it once it has ended. */
  async backfill(store, scope = {}) {
    const { status, body } = await this.post(store, '/backfills', scope);
    expect(status).toBe(201);
    return this.ended(store, body.id);
  }

  /** The store's newest backfill, unless `id` names another. */
  ended(store, id = undefined) {
    return eventually(async () => {
      const { data } = (await this.api(store, '/backfills')).body;
      const backfill = id ? data.find((item) => item.id === id) : data[0];
      expect(backfill).toMatchObject({ finished_at: expect.any(String) });
      return backfill;
    }, TIMEOUT_MS);
  }

  /** Until no read is pending for the store, and all that was read is in the feed. */
  async idle({ id }) {
    const pending = () =>
      this.sanad.sql('backfill', 'SELECT order_id FROM reads WHERE store_id = $1 LIMIT 3', [id]);
    await eventually(async () => {
      // The cheap look comes first: `settled` asks every service a dozen times.
      expect(await pending()).toEqual([]);
      await this.sanad.settled();
      expect(await pending()).toEqual([]);
    }, TIMEOUT_MS);
    await this.sanad.settled();
  }

  callsOf({ id }, path = undefined) {
    return this.calls.filter((call) => call.storeId === id && (path ?? call.path) === call.path);
  }

  orders({ id }) {
    return this.sanad.all(`/v1/stores/${id}/orders`);
  }

  async orderEvents({ id }) {
    return (await this.sanad.all(`/v1/stores/${id}/events`)).filter(({ type }) => type.startsWith('order.'));
  }

  async findings({ id }) {
    const { services } = (await this.sanad.api('/v1/status')).body;
    return services.flatMap(({ findings }) => findings).filter(({ store_id }) => store_id === id);
  }

  /** Where Sanad's orders differ from the simulator's. A deleted one must be absent, cancelled or flagged. */
  async differences(store) {
    const held = new Map((await this.orders(store)).map((order) => [order.id, order]));
    const outsiders = [...held.keys()].filter((id) => !store.orders.has(id));
    const wrong = [...store.orders].flatMap(([id, truth]) => {
      const [ours, theirs] = [summaryOf(held.get(id), truth.deleted), expectedOf(truth, held.get(id))];
      return ours === theirs ? [] : `${id}: ${ours}, and not ${theirs}`;
    });
    return [...outsiders, ...wrong];
  }

  mirrors(store) {
    return eventually(async () => expect(await this.differences(store)).toEqual([]), TIMEOUT_MS);
  }
}

function summaryOf(order, mayBeAbsent) {
  if (!order) return mayBeAbsent ? 'gone' : 'absent';
  if (order.flags.includes('missing_in_salla') || (mayBeAbsent && order.status === 'cancelled'))
    return 'gone';
  const lines = order.complete ? order.lines.map(({ id, quantity }) => `${id}×${quantity}`) : 'no lines';
  return [order.reference, order.placed_at, order.salla_status?.slug, order.total?.amount, lines].join(' ');
}

/** Lines are owed for the last 90 days, and for an order that is waiting to be prepared. */
function expectedOf(truth, held) {
  if (truth.deleted) return 'gone';
  const { reference, placedAt, status } = truth;
  const isOwed =
    placedAt > daysAgo(89.9) || ['payment_pending', 'under_review', 'in_progress'].includes(status);
  const lines =
    isOwed || held?.complete ? truth.lines.map(({ id, quantity }) => `${id}×${quantity}`) : 'no lines';
  return [
    reference,
    new Date(placedAt).toISOString(),
    status,
    (totalsOf(truth).total / 100).toFixed(2),
    lines,
  ].join(' ');
}
