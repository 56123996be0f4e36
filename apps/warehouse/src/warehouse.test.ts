import { once } from 'node:events';
import { createServer } from 'node:http';
import { takeTurn } from './over-http';
import { ReferenceWarehouse } from './warehouse';

const LINES = [
  { id: '1', item: 'dates', sku: null, quantity: 3 },
  { id: '2', item: '9002', sku: 'COFFEE', quantity: 1 },
];
const ALL = LINES.map(({ id, quantity }) => ({ id, quantity }));
const LABELS = [{ parcel_id: '1', tracking_number: 'WB1' }];

const command = (type, more = {}) => ({
  ...{ type: `fulfillment.${type}`, store_id: '1', order_id: '2', location: 'main' },
  fulfillment: { id: 'f', revision: 1, lines: LINES, label_by: 'salla', labels: [], ...more },
});

/** It has received a release, and worked so many steps. */
function after(steps, options = { ownLabels: true }) {
  const warehouse = new ReferenceWarehouse('main', options);
  warehouse.receive(command('release'));
  work(warehouse, steps);
  return warehouse;
}

const work = (warehouse, steps = 5) => Array.from({ length: steps }, () => warehouse.work()).flat();

it('carries out a fulfillment once, however often it comes', () => {
  const warehouse = after(0);
  const reports = [1, 2, 3, 4, 5].flatMap(() => [
    ...warehouse.receive(command('release')),
    ...warehouse.work(),
  ]);
  expect(reports.map(({ type }) => type).filter((type) => type !== 'accepted')).toEqual([
    'picking',
    'packed',
    'shipped',
  ]);
  expect(warehouse.receive({ ...command('stop'), location: 'other' })).toEqual([]);
  expect(warehouse.receive(command('dance'))).toEqual([]);
});

it.each([0, 1, 2, 3])('answers a stop after %i steps with all that had left, and ships no more', (steps) => {
  const warehouse = after(steps);
  for (const type of ['stop', 'stop', 'release', 'label'])
    expect(warehouse.receive(command(type, { labels: LABELS }))).toMatchObject([
      { type: 'stopped', lines: steps === 3 ? ALL : null },
    ]);
  expect(work(warehouse)).toEqual([]);
});

it.each(['stop', 'label'])('never starts a fulfillment that it first hears of by a %s', (first) => {
  const warehouse = new ReferenceWarehouse('main');
  for (const type of [first, 'release'])
    expect(warehouse.receive(command(type, { labels: LABELS }))).toMatchObject([
      { type: 'stopped', lines: null },
    ]);
  expect(work(warehouse)).toEqual([]);
});

it('takes an amendment until the parcel is labelled, and never goes back to an older revision', () => {
  const amend = command('amend', { revision: 2 });
  for (const warehouse of [new ReferenceWarehouse('main', { ownLabels: true }), after(1)]) {
    for (const item of [amend, command('release')])
      expect(warehouse.receive(item)).toMatchObject([{ type: 'accepted', revision: 2 }]);
    expect(work(warehouse).at(-1)).toMatchObject({ type: 'shipped', revision: 2 });
    expect(warehouse.receive(amend)).toMatchObject([{ type: 'accepted', revision: 2 }]);
  }
  expect(after(2).receive(amend)).toMatchObject([{ type: 'stopped', revision: 1, lines: null }]);
  expect(after(3).receive(amend)).toMatchObject([{ type: 'stopped', revision: 1, lines: ALL }]);
});

it("waits for Salla's label, and acknowledges it", () => {
  const [warehouse, label] = [after(0, {}), command('label', { labels: LABELS })];
  expect(work(warehouse)).toMatchObject([{ type: 'picking' }, { type: 'packed', tracking_number: null }]);
  expect([...warehouse.receive(label), ...work(warehouse), ...warehouse.receive(label)]).toMatchObject(
    ['packed', 'shipped', 'shipped'].map((type) => ({ type, tracking_number: 'WB1', lines: ALL })),
  );
});

it('picks short by item or SKU, and ships the rest', () => {
  const warehouse = after(0);
  warehouse.missing.set('dates', 1).set('COFFEE', 9);
  expect(work(warehouse)).toMatchObject([
    { type: 'picking' },
    { type: 'short_picked', lines: ALL.map(({ id }) => ({ id, quantity: 1 })) },
    ...['packed', 'shipped'].map((type) => ({ type, lines: [{ id: '1', quantity: 2 }] })),
  ]);
});

it('keeps its reports through an outage, and drops only one that is refused', async () => {
  const [taken, warehouse] = [[], new ReferenceWarehouse('main')];
  let [commands, isDown] = [['f', 'unknown', 'g'].map((id) => command('stop', { id })), true];
  const server = createServer(async (request, reply) => {
    if (request.method === 'GET') return reply.end(JSON.stringify({ data: commands }));
    const ids = JSON.parse((await request.toArray()).join('')).reports.map((report) => report.fulfillment_id);
    reply.statusCode = isDown ? 503 : ids.includes('unknown') ? 404 : 200;
    if (reply.statusCode === 200) taken.push(...ids);
    reply.end('{}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const turn = () =>
    takeTurn(warehouse, { url: `http://127.0.0.1:${server.address().port}`, key: 'k', storeId: '1' });
  try {
    await expect(turn()).rejects.toThrow('503');
    [commands, isDown] = [[], false];
    await expect(turn()).rejects.toThrow('404');
    await turn();
    expect([taken, warehouse.unsent]).toEqual([['f', 'g'], []]);
  } finally {
    server.close().closeAllConnections();
  }
});
