import { openServiceDatabase } from '@sanad/service';
import { freshDatabaseUrl } from '@sanad/testing';
import { accountingService } from '../accounting.service';
import { lockStore, setInvoicingSince } from '../stores/store-copies.store';
import { saveUnresolved, takeMismatchesDue } from './unresolved.store';

let database;
beforeAll(async () => {
  database = await openServiceDatabase(freshDatabaseUrl(), accountingService({}, {}));
});
afterAll(() => database.destroy());

async function aStoreWithUninvoicedOrders(id, daysByOrder) {
  const store = await lockStore(database.manager, id);
  const changes = Object.entries(daysByOrder).map(([orderId, day]) => ({
    order: { id: orderId, reference: null, total: null },
    before: [],
    after: [{ kind: 'salla_invoice_missing', day, detail: 'Salla has no invoice for it' }],
  }));
  await saveUnresolved({ manager: database.manager, now: new Date().toISOString() }, id, changes);
  return store;
}

async function reported(storeId) {
  const due = await takeMismatchesDue(database.manager, storeId, { graceMs: -1_000, limit: 10 });
  return due.filter(({ applies }) => applies).map(({ order_id }) => order_id);
}

it("reports a missing invoice whose wait ended before the store's first invoice was seen", async () => {
  const store = await aStoreWithUninvoicedOrders('1', { early: '2026-03-01', late: '2026-03-02' });
  expect(await reported('1')).toEqual([]);

  await setInvoicingSince(database.manager, store, '2026-03-02');
  expect(await reported('1')).toEqual(['late']);
  expect(await reported('1')).toEqual([]);
});

it('reports only the added days when an earlier invoice is seen', async () => {
  const store = await aStoreWithUninvoicedOrders('2', { early: '2026-03-01', late: '2026-03-02' });
  await setInvoicingSince(database.manager, store, '2026-03-02');
  expect(await reported('2')).toEqual(['late']);

  await setInvoicingSince(database.manager, await lockStore(database.manager, '2'), '2026-03-01');
  expect(await reported('2')).toEqual(['early']);
});
