import { eventually } from '@sanad/testing';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { World } from '../support/salla';
import { scratchFolder } from '../support/sanad';
import { Shop } from '../support/stock';

let store;
let shop;
beforeAll(async () => {
  const world = await World.start();
  store = await world.connect(world.addStore());
  shop = new Shop(world.sanad, store.id);
}, 240_000);

const WHY = ['--reason', 'It came late'];

/** 230.00 with its shipping and tax. */
const LINES = [{ id: 11, quantity: 2, product: { id: 9001, sku: 'A', name: 'A', halalas: 8_750 } }];

const shows = (path, expected) =>
  eventually(async () => {
    const body = await shop.get(path);
    expect(body).toMatchObject(expected);
    return body;
  });

/** Gives the order's id, once Sanad has booked its payment. */
async function sell(changes, payment = 'captured') {
  const order = store.place({
    paymentMethod: 'mada',
    status: 'in_progress',
    lines: LINES,
    discount: 0,
    ...changes,
  });
  const id = String(order.id);
  await shows(`/orders/${id}`, { complete: true, states: { payment } });
  await shop.sanad.settled();
  return id;
}

describe('naming an order', () => {
  it('takes its number, and shows numbers and product names', async () => {
    const id = await sell({
      reference: 7_100_001,
      lines: [{ ...LINES[0], product: { ...LINES[0].product, name: 'Sidr honey' } }],
    });
    expect(await shop.cli('refund', '7100001', '--amount', '25', ...WHY, '--yes')).toMatchObject({ code: 0 });
    await shows(`/orders/${id}/payments`, { refunded: { amount: '25.00' } });
    expect((await shop.cli('refund', 'list')).stdout).toMatch(/ 7100001 +refund +succeeded/);
    expect((await shop.cli('handling', '#7100001')).stdout).toMatch(/^Order 7100001: [^]*\n11 .* Sidr honey/);
    expect(
      (await shop.cli('events', 'tail', '--order', '7100001', '--no-follow', '--store', store.id)).stdout,
    ).toContain(`"subject":"${id}"`);
  });

  it("refuses a number that is also another order's id, until id: says which", async () => {
    const numbered = await sell({ reference: 7_100_002 });
    await sell({ id: 7_100_002n });
    expect(await shop.cli('refund', '7100002', '--amount', '25', ...WHY, '--yes')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`matches 2 orders[^]*id:${numbered} +number 7100002`)),
    });
    expect(JSON.parse((await shop.cli('commands', 'id:7100002', '--json')).stdout).order_id).toBe('7100002');
  });
});

describe('sanad refund', () => {
  it('shows each part, exits 1 while one is left to record, and gives the command that records it', async () => {
    const id = await sell({ paidByHand: 5_000 });
    const asked = await shop.cli('refund', id, '--amount', '230', ...WHY, '--yes');
    expect(asked.code).toBe(1);
    expect(asked.stdout).toMatch(
      /SAR 230.00 has 2 parts, and SAR 180.00 has been paid:\n.*SAR 180.00 through Salla: succeeded\n.*SAR 50.00 by hand: to_record/,
    );
    const [, command] = /^ {2}sanad (refund .*)/m.exec(asked.stdout);
    expect((await shop.cli('payments', id)).stdout).toContain(command);
    await eventually(async () =>
      expect((await shop.cli('explain', id)).stdout).toMatch(
        /because part of a refund must be paid to the customer by hand[^]*180.00 SAR was refunded/,
      ),
    );

    expect((await shop.cli(...command.split(' '))).stdout).toMatch(
      /^This would record a refund of SAR 50.00:/,
    );
    const recorded = await shop.cli(...command.split(' '), '--method', 'cash', '--yes');
    expect(recorded).toMatchObject({ code: 0, stdout: expect.stringContaining('SAR 230.00 has been paid') });
    await shows(`/orders/${id}/payments`, { state: 'refunded', operations: [{}, { method: 'cash' }] });
  });

  it('previews the whole amount and its parts, and withdraws the part to record', async () => {
    const id = await sell({});
    await shop.cli('payments', 'record', id, '--amount', '20', '--reference', 'TRF-1');
    expect((await shop.cli('refund', id, '--amount', '250', ...WHY)).stdout).toMatch(
      /^This would make, in 2 parts, a refund of SAR 250.00: goods 175.00, shipping 25.00, tax 30.00, overpayment 20.00.\n {2}SAR 230.00 through Salla\n {2}SAR 20.00 by hand/,
    );
    const { other_parts } = JSON.parse(
      (await shop.cli('refund', id, '--amount', '250', ...WHY, '--yes', '--json')).stdout,
    );
    expect((await shop.cli('refund', 'cancel', other_parts[0].id, ...WHY)).stdout).toMatch(
      /SAR 20.00 by hand: failed/,
    );
  });

  it('follows a refund that is split across two card payments, and exits 0', async () => {
    const order = store.place({
      paymentMethod: 'mada',
      status: 'payment_pending',
      lines: LINES,
      discount: 0,
    });
    for (const halalas of [13_000, 10_000]) store.payments.charge(order, halalas);
    store.change(order, { status: 'in_progress' }, 'order.payment.updated');
    await shows(`/orders/${order.id}`, { complete: true, states: { payment: 'captured' } });
    await shop.sanad.settled();
    expect(await shop.cli('refund', String(order.id), '--amount', '230', ...WHY, '--yes')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('SAR 230.00 has 2 parts, and SAR 230.00 has been paid'),
    });
  });

  it('says how to record a refund that Sanad cannot send', async () => {
    const id = await sell({ paymentMethod: 'tabby_installment' });
    expect(await shop.cli('refund', id, '--amount', '30', ...WHY)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Tabby's dashboard.*\n.*--paid REFERENCE/),
    });
  });
});

it('restores a reversed entry, and explains that as a restore and not as a second payment', async () => {
  const id = await sell({ paymentMethod: 'cod', status: 'delivered' });
  const { entries } = await shows(`/orders/${id}/payments`, { entries: [{ next_actions: ['reverse'] }] });
  await shop.cli('payments', 'reverse', id, entries[0].id, ...WHY);
  await shows(`/orders/${id}/payments`, { entries: [{ reversed: true, next_actions: ['restore'] }, {}] });
  expect((await shop.cli('payments', 'restore', id, entries[0].id, ...WHY)).stdout).toMatch(
    new RegExp(`^captured: SAR 230.00 captured[^]*Reversed[^]*Restores ${entries[0].id}`),
  );
  const { stdout } = await shop.cli('explain', id);
  expect(stdout.match(/was paid|SAR was reversed|was restored/g)).toEqual([
    'was paid',
    'SAR was reversed',
    'was restored',
  ]);
});

it("offers to record Salla's refund until its unknown amount is reversed, and never to reverse a card payment", async () => {
  const id = await sell({});
  const readings = { ...store.readings };
  Object.assign(store.readings, { refundedTransactions: 'absent', historyShowsRefunds: false });
  store.payments.refund(store.orders.get(id).transactions[0], 1_000);
  const { entries } = await eventually(async () => {
    const payments = await shop.get(`/orders/${id}/payments`);
    expect(payments.salla_refund_unclear).toBe(true);
    expect(payments.entries.map(({ kind }) => kind)).toContain('match');
    return payments;
  });
  const offered = entries.filter(({ next_actions }) => next_actions.length > 0);
  expect(offered).toMatchObject([{ kind: 'refund', amount: null }]);
  await shop.cli('payments', 'reverse', id, offered[0].id, ...WHY);
  await shows(`/orders/${id}/payments`, { salla_refund_unclear: false });
  Object.assign(store.readings, readings);
});

it('corrects a return down to zero, and settles it once told about an earlier refund', async () => {
  const orderId = await sell({ status: 'delivered' });
  await shop.cli('refund', orderId, '--amount', '25', ...WHY, '--yes');
  const { id } = await shop.orders({ id: orderId }, 'returns', { lines: [{ id: '11', quantity: 1 }] });
  await shop.does(`/returns/${id}/approve`);
  const step = async (name, ...flags) =>
    JSON.parse((await shop.cli('returns', name, id, ...flags, '--json')).stdout);
  const receive = () => shop.does(`/returns/${id}/receive`, { location: '500100' });
  await receive();
  expect(await step('receive', '--location', '500100', '--line', '11=0')).toMatchObject({ received: [] });
  await receive();
  await shop.does(`/returns/${id}/inspect`, { lines: [{ id: '11', restock: 1 }] });
  expect(await step('inspect', '--restock', '11=0', '--write-off', '11=1')).toMatchObject({ restocked: [] });

  expect((await shop.cli('returns', 'show', id)).stdout).toMatch(
    /would be SAR 115.00.\nSAR 25.00 of earlier refunds/,
  );
  expect(await shop.cli('returns', 'settle', id, 'refund')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--already-refunded AMOUNT'),
  });
  await step('settle', 'refund', '--already-refunded', '10');
  await shows(`/orders/${orderId}/payments`, { refunded: { amount: '130.00' } });
});

it("lists a statement's undelivered parcel without failing, and fails on a return's waybill", async () => {
  const id = await sell({ paymentMethod: 'cod' }, 'pending');
  const order = store.orders.get(id);
  store.shipping.label(order, { number: '7700001', status: 'shipped' });
  store.shipping.label(order, { number: '7700002', type: 'return' });
  for (const waybill of ['7700001', '7700002'])
    await eventually(async () => expect(await shop.all('/references', `id=${waybill}`)).toHaveLength(1));
  const imports = (row) => {
    const file = join(scratchFolder(), 'statement.csv');
    writeFileSync(file, `AWB,COD amount,Status\n${row}\n`);
    return shop.cli('cod', 'import', file);
  };
  expect(await imports('7700001,230,Returned')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Not delivered: .*\(1\)\n.*\n2 +7700001/),
  });
  expect(await imports('7700002,230,Delivered')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Wrong parcel: .*\(1\)/),
  });
  await shows(`/orders/${id}/payments`, { entries: [] });
});
