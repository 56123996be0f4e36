// Each launch of the command costs a second of processor, so the API does whatever is not being tested.
import { eventually } from '@sanad/testing';
import { Channel, sar } from '../support/placement';
import { launch, run, Sanad } from '../support/sanad';

const sanad = new Sanad();
beforeAll(() => sanad.start());

const WHY = ['--reason', 'The customer rang'];
const COD = { payment: { method: 'cod' }, shipping_address: { city: 'Riyadh', line: '1 Example Street' } };

const switchOn = async (shop) => {
  await shop.does('', { automation: { fulfillment: true }, test_store: true }, 'PATCH');
  await sanad.settled();
};
const keyFor = async (shop, name, role, more = {}) => ({
  ...sanad.env,
  SANAD_KEY: (await shop.does('/keys', { name, role, ...more })).secret,
});
const warehouseFor = async (shop, ...flags) =>
  launch(
    ['warehouse', '--location', 'main', '--url', sanad.url, ...flags],
    await keyFor(shop, 'WMS', 'warehouse', { locations: ['main'] }),
  );

/** A command goes by the version that it has just read, so no news may be on its way. */
async function says(shop, ...args) {
  await sanad.settled();
  const { code, stdout, stderr } = await shop.cli(...args);
  expect([code, stderr]).toEqual([0, '']);
  return stdout;
}

it.concurrent(
  "gives a declared command by the order's number, and names an unknown command or field",
  async () => {
    const shop = await Channel.with(sanad);
    const order = await shop.place({ ...COD, reference: 'WEB-7' });
    await shop.ends(order, 'confirmed');
    const holds = async () => (await shop.get(`/orders/${order.id}/handling`)).holds;

    await says(shop, 'command', 'hold', 'WEB-7', ...WHY);
    await says(shop, 'hold', 'WEB-7', '--reason', 'A second check');
    const [first, second] = await holds();
    await says(shop, 'command', 'release', 'WEB-7', '--set', `hold_id=${first.id}`, ...WHY);
    expect(await holds()).toEqual([second]);

    const failures = [
      await shop.cli('command', 'release', 'WEB-7', '--set', 'hold=1', ...WHY),
      await shop.cli('command', 'cancel_lines', 'WEB-7', ...WHY),
    ];
    expect(failures).toMatchObject([
      { code: 1, stderr: expect.stringContaining('release has no field hold. It has: hold_id') },
      { code: 1, stderr: expect.stringContaining('must be one of: hold, release, fulfill') },
    ]);
    expect(await holds()).toEqual([second]);
  },
);

it.concurrent('commands orders that a warehouse has, and says where a refused one stands', async () => {
  const shop = await Channel.with(sanad);
  await shop.does('/command-policy', { address_change: true }, 'PUT');
  const [order, held] = [await shop.place(COD), await shop.place(COD)];
  for (const item of [order, held]) await shop.ends(item, 'confirmed');
  await switchOn(shop);
  await says(shop, 'hold', held.id, ...WHY);

  expect(await shop.cli('fulfill', held.id, order.id, ...WHY)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/main +sent +release +1=2/),
    stderr: expect.stringMatching(
      new RegExp(
        `order ${held.id}: It is on hold\n +Now: on_hold at version .*\n +Allowed: hold, release, cancel`,
      ),
    ),
  });
  expect(await shop.cli('release', held.id, '--expected-version', '1', ...WHY)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(', not 1.'),
  });

  const warehouse = await warehouseFor(shop, '--step-seconds', '3600');
  await eventually(async () => expect(await shop.all('/fulfillments', 'state=accepted')).toHaveLength(1));
  const address = ['--city', 'Jeddah', '--address-line', '7 Sari Street'];
  expect(await says(shop, 'change-address', order.id, ...address, ...WHY)).toMatch(
    /address_change +accepted/,
  );
  expect(await shop.all('/fulfillments')).toMatchObject([
    { accepted_revision: 2, ship_to: { city: 'Jeddah', line: '7 Sari Street' } },
  ]);
  expect(await says(shop, 'cancel', order.id, '--line', '1=1', ...WHY)).toMatch(/cancel +accepted/);
  const reissued = await eventually(async () => {
    const [newest] = await shop.all('/fulfillments', 'state=accepted');
    expect(newest).toMatchObject({ lines: [{ quantity: 1 }] });
    return newest;
  });
  expect([await warehouse.stop(), warehouse.stderr]).toEqual([0, '']);

  await sanad.settled();
  const { version } = await shop.get(`/orders/${order.id}`);
  await shop.does(`/orders/${order.id}/cancel`, { expected_version: version, reason: 'A mistake' });
  expect(await says(shop, 'request', 'withdraw', order.id, ...WHY)).toMatch(
    /cancel +rejected .*It was withdrawn/,
  );
  const ruling = ['--ruling', 'stopped', '--override', 'warehouse_error'];
  expect(await says(shop, 'fulfillments', 'override', reissued.id, ...ruling, ...WHY)).toMatch(
    new RegExp(`${reissued.id} .* stopped`),
  );
});

it.concurrent(
  'takes a shipped order through a return, a refund that a second person approves, and a reship',
  async () => {
    const shop = await Channel.with(sanad);
    await shop.does('/command-policy', { refund_approval_above: sar('60.00') }, 'PUT');
    await switchOn(shop);
    const stopProvider = shop.startProvider();
    const warehouse = await warehouseFor(shop);
    const order = await shop.place();
    await shop.comesTo(order, { states: { fulfillment: 'fulfilled', payment: 'captured' } });
    await shop.reaches('dates', { on_hand: 998, reserved: 0 });
    await warehouse.stop();
    await sanad.settled();
    expect(await says(shop, 'commands', order.id)).toMatch(
      /cancel +no +The whole order has shipped[^]*open_return +yes/,
    );

    const { id } = JSON.parse(await says(shop, 'returns', 'open', order.id, '--json', ...WHY));
    await shop.does(`/returns/${id}/approve`);
    await says(shop, 'returns', 'receive', id, '--location', 'main');
    expect(await says(shop, 'returns', 'inspect', id, '--restock', '1=1', '--write-off', '1=1')).toMatch(
      /inspected +1=2 +1=2 +1=1 +1=1[^]*A refund would be SAR 100.00/,
    );
    await shop.reaches('dates', { on_hand: 999 });
    expect(await says(shop, 'reship', order.id, '--line', '1=1', ...WHY)).toMatch(
      /sent +release +1=1 .*A reship/,
    );

    const refund = ['refund', order.id, '--amount', '10', '--key', 'once', '--yes', '--json', ...WHY];
    const first = JSON.parse(await says(shop, ...refund));
    expect(JSON.parse(await says(shop, ...refund))).toMatchObject({ id: first.id, state: 'succeeded' });

    const { refund_id } = JSON.parse(await says(shop, 'returns', 'settle', id, 'refund', '--json'));
    const finance = { ...sanad.env, SANAD_KEY: await shop.invitedKey('Books', 'finance') };
    expect(await run(['refund', 'approve', refund_id, '--url', sanad.url, ...WHY], finance)).toMatchObject({
      code: 0,
    });
    await shop.comesTo(order, { refunded: sar('100.00') }, '/payments');
    await stopProvider();
  },
);
