import { backfillCommands } from '@sanad/contracts';
import { startServiceForTest } from '@sanad/service-testing';
import { backfillService } from '../backfill.service';
import { finishRead, RANKS } from './read-queue.store';

const SETTINGS = { pageCacheMs: 900_000, sweepMs: 300_000, leaseMs: 5_000 };

// The store has no token, so its reads stay in the queue.
let backfill;
beforeAll(async () => {
  backfill = await startServiceForTest((services) => backfillService(SETTINGS, services));
  await backfill.saveStore();
});
afterAll(() => backfill.stop());

const askToRead = (order_id, reason) =>
  backfill.deliver(backfillCommands, {
    type: 'order.read',
    store_id: '1001',
    order_id,
    reason,
    placed_at: null,
  });
const queued = (orderId) =>
  backfill.database.query('SELECT rank, asks FROM reads WHERE order_id = $1', [orderId]);

it('keeps one read for an order, at the most urgent rank that was asked for', async () => {
  for (const reason of ['viewed', 'needed', 'idle']) await askToRead('1', reason);
  expect(await queued('1')).toMatchObject([{ rank: RANKS.needed }]);
});

it('keeps a read that was asked for again while the first was under way', async () => {
  await askToRead('2', 'needed');
  const [{ asks }] = await queued('2');
  await askToRead('2', 'needed');
  await finishRead(backfill.database.manager, '1001', '2', asks);
  expect(await queued('2')).toHaveLength(1);
  await finishRead(backfill.database.manager, '1001', '2', asks + 1);
  expect(await queued('2')).toEqual([]);
});

it('says that a store with no token cannot be read', async () => {
  expect((await backfill.request('GET', '/v1/stores/1001/sync')).body).toEqual({
    state: 'unreadable',
    swept_through: null,
  });
});
