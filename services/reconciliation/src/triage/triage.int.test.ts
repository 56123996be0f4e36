import { findings } from '@sanad/contracts';
import { startServiceForTest } from '@sanad/service-testing';
import { reconciliationService } from '../reconciliation.service';

const SETTINGS = {
  owners: [],
  reconcileMs: 60_000,
  fullRunMs: 3_600_000,
  leaseMs: 5_000,
  alerts: { language: 'en', gatherMs: 1_000 },
};

let service;
beforeAll(async () => {
  service = await startServiceForTest((services) => reconciliationService(SETTINGS, services));
});
afterAll(() => service.stop());

const raise = (store_id, order_id, changes = {}) =>
  service.deliver(findings, {
    type: 'finding.raised',
    store_id,
    order_id,
    occurred_at: new Date().toISOString(),
    finding: {
      kind: 'refund_due',
      subject: `order:${order_id}`,
      order_id,
      owner: 'orders',
      severity: 'warning',
      detail: 'SAR 10.00 is owed',
      sides: null,
      ref: null,
      outcome: null,
      ...changes,
    },
  });
const get = async (store, path = '') =>
  (await service.request('GET', `/v1/stores/${store}/discrepancies${path}`)).body;
const post = (store, path, body) => service.request('POST', `/v1/stores/${store}/discrepancies${path}`, body);
const eventsOf = async (store, id) => (await get(store, `/${id}`)).history.map(({ event }) => event);

it('opens one discrepancy for a finding that is delivered twice and then raised again', async () => {
  await service.redeliver(await raise('1', '7'));
  await raise('1', '7');
  const { data } = await get('1');
  expect(data).toMatchObject([{ kind: 'refund_due', version: 1 }]);
  expect(await eventsOf('1', data[0].id)).toEqual(['opened']);
});

it('lets one of two people accept a discrepancy, and reopens it when its facts change', async () => {
  await raise('2', '7');
  const [{ id }] = (await get('2')).data;
  const accept = (actor) =>
    post('2', `/${id}/accept`, { actor, reason: 'Paid in cash', expected_version: 1 });
  const replies = await Promise.all([accept('Noura'), accept('Fahd')]);
  expect(replies.map(({ body }) => body.reason ?? body.state).sort()).toEqual([
    'accepted',
    'discrepancy_not_open',
  ]);
  await raise('2', '7', { detail: 'SAR 20.00 is owed' });
  expect(await eventsOf('2', id)).toEqual(['opened', 'accepted', 'reopened']);
});

it('records an assignment once, however often it is repeated', async () => {
  await raise('3', '7');
  const [{ id }] = (await get('3')).data;
  for (const body of [{ assignee: 'Noura' }, { assignee: 'Noura' }, {}, {}])
    await post('3', `/${id}/assign`, body);
  expect(await eventsOf('3', id)).toEqual(['opened', 'assigned', 'assigned']);
});

it('accepts of a cause only what its preview showed, and what has not changed since', async () => {
  for (const order of ['1', '2']) await raise('4', order);
  const accept = async (query, more) =>
    (await post('4', `/causes/refund_due/accept${query}`, { reason: 'Paid in cash', ...more })).body;
  const { preview_id } = await accept('?preview=true');
  await raise('4', '2', { detail: 'SAR 20.00 is owed' });
  await raise('4', '3');
  expect(await accept('', { preview_id })).toMatchObject({
    done: 1,
    refused: [{ code: 'facts_changed', current: { order_id: '2' } }],
    remaining: 0,
  });
  expect((await get('4')).data.map(({ order_id }) => order_id)).toEqual(['3', '2']);
});

it('lists a kind that only a newer release knows', async () => {
  await raise('5', '7', { kind: 'something_new' });
  expect((await get('5')).data).toMatchObject([
    { title: 'Something needs attention: something_new', proposed_fix: { mode: 'by_hand' } },
  ]);
});
