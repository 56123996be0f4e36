import { eventually } from '@sanad/testing';
import { startDemo, STORE, Visitor } from '../support/browser';

/** Each dialog beyond those of the main journeys sends what the API takes, and the API shows its effect. */
let shop;
let me;
beforeAll(async () => {
  shop = await startDemo();
  me = await Visitor.signedIn(shop.sanad, 'en');
}, 240_000);
afterAll(() => me.leaves());

const reason = 'Asked by phone';
const shows = (path, expected) =>
  eventually(async () => expect(await shop.get(path)).toMatchObject(expected));
const within = (words, label) => me.button(label, label, me.entry(words));

/** An order gains versions for a moment after a command, so the page is opened once those are in. */
async function command(id, label, fields = {}) {
  await shop.sanad.settled();
  await me.opens(`${STORE}/orders/${id}`);
  await me.does(me.button(label), { ...fields, reason });
}

it('holds, releases, readdresses, trims, moves and cancels orders', async () => {
  await command('2002', 'Hold');
  await shows('/orders/2002', { status: 'on_hold' });
  const { holds } = await shop.orders({ id: '2002' }, 'hold');
  await command('2002', 'Release the hold', { hold: holds[1].id });
  await shows('/orders/2002/handling', { holds: [{ reason }] });
  await command('2002', 'Release the hold');
  await shows('/orders/2002/handling', { holds: [] });
  const codes = {
    short_address: 'RHOA1234',
    building_number: '١٢٣٤',
    additional_number: '5678',
    postal_code: '12211',
  };
  const place = {
    country: 'SA',
    city: 'الرياض',
    district: 'حي العليا',
    street: 'شارع المثال',
    line: 'شارع المثال 9',
    lat: '24.7',
    lng: '46.7',
  };
  await command('2002', 'Change the address', { ...place, ...codes });
  await shows('/orders/2002', {
    shipping_address: { line: 'شارع المثال 9', building_number: '1234' },
    handling: { request: { state: 'accepted' } },
  });
  await command('2002', 'Send to the warehouse');
  await shows('/orders/2002', { states: { fulfillment: 'fulfilled' } });

  await command('2010', 'Cancel some units', { 'units 2010': '1' });
  await shows('/orders/2010', { lines: [{ quantity: 2 }] });
  await command('2011', 'Cancel the order');
  await shows('/orders/2011', { status: 'cancelled' });

  await me.opens(`${STORE}/orders/2005`);
  await me.link('Move to another branch').click();
  await me.does(me.button('Move it here'), { reason });
  await me.reads(me.page.locator('main'), /Relocation\s+Confirmed/);
  await shows('/orders/2005', { branch_id: '500100' });
}, 300_000);

const opens = async (id) => {
  await shop.sanad.settled();
  await me.opens(`${STORE}/orders/${id}`);
};

/** Goes on to the dialog's next step, which has these words. */
async function continues(fields, words, visitor = me) {
  await visitor.fills(fields);
  await visitor.confirmation.click();
  await visitor.reads(visitor.dialog, words);
}

async function refund(id, amount, preview, fields = {}) {
  await opens(id);
  await me.button('Refund').click();
  await continues({ amount, reason }, preview);
  expect(await me.barriers()).toEqual([]);
  await me.confirms(fields);
}

it('refunds by card and by hand, settles a refund in doubt, and records and reverses a payment', async () => {
  await refund('2006', '١٠٫٥', /10\.50 SAR\s+Through\s+Salla/);
  await shows('/orders/2006/payments', { refunded: { amount: '10.50' } });
  const [owed] = await shop.all('/orders', 'reference=PH-1042');
  await refund(owed.id, '40', 'Pay the customer yourself', { reference: 'TRF-9' });
  await shows(`/orders/${owed.id}`, { states: { payment: 'refunded' } });

  await shows('/orders/3440000000000000017/payments', { refunded: { amount: '25.00' } });
  await me.opens('/');
  await me.link('Open the order', undefined, me.entry('result of a payment or a refund is unknown')).click();
  await me.does(me.button('Say what happened'), { succeeded: 'false', reason });
  await shows('/orders/2004/payments', { refunded: { amount: '0.00' }, operations: [{ state: 'failed' }] });

  await opens('2109');
  await me.does(me.button('Record a payment'), { amount: '20', reference: 'R-1', method: 'bank' });
  await shows('/orders/2109/payments', {
    captured: { amount: '20.00' },
    cod: { state: 'due', amount: { amount: '224.38' } },
  });
  await me.does(me.button('Reverse'), { reason });
  await shows('/orders/2109/payments', { captured: { amount: '0.00' } });
  await me.sees(me.entry('Reversed'));
  expect(await me.button('Restore').count()).toBe(0);
}, 300_000);

it('refunds what is owed, and records or withdraws the part that Sanad cannot send', async () => {
  await opens('2012');
  await me.button('Refund what is owed').click();
  await continues({ reason }, /69\.00 SAR\s+Through\s+Salla/);
  await me.confirms();
  await me.seesNo(me.page.getByText('Owed to the customer'));

  await refund('2012', '200', /200\.00 SAR[^]*Salla\s+180\.00 SAR\s+By hand\s+20\.00 SAR/);
  await shows('/orders/2012/payments', { refunded: { amount: '249.00' } });
  await me.does(me.button('Record as paid'), { reference: 'CREDIT-1', method: 'other' });
  await shows('/orders/2012/payments', { refunded: { amount: '269.00' }, refunding: { amount: '0.00' } });

  const { id } = await shop.does('/orders', {
    currency: 'SAR',
    lines: [{ item: 'gift-box', quantity: 1, unit_price: { amount: '40.00', currency: 'SAR' } }],
    payment: { method: 'mada', provider: 'reference' },
  });
  await shows(`/orders/${id}`, { states: { payment: 'captured' } });
  await shop.does(`/orders/${id}/payments`, {
    amount: { amount: '5.00', currency: 'SAR' },
    reference: 'T-1',
  });
  await refund(id, '45', /Payment provider\s+40\.00 SAR\s+By hand\s+5\.00 SAR/);
  await me.does(me.button('Withdraw this part'), { reason });
  await shows(`/orders/${id}/payments`, { refunded: { amount: '40.00' }, refundable: { amount: '5.00' } });
}, 300_000);

it("gives Tabby's advice, and records a refund that was paid by hand for a card order", async () => {
  await refund('2011', '30', "Refund it in Tabby's dashboard", { reference: 'TABBY-1' });
  await shows('/orders/2011/payments', { operations: [{ state: 'succeeded', method: 'tabby_installment' }] });
  await opens('2005');
  await me.does(me.button('Record a refund'), { amount: '5', reference: 'TRF-10', reason });
  await shows('/orders/2005/payments', { refunded: { amount: '5.00' }, operations: [{ via: 'outside' }] });
}, 300_000);

it('does not ask an agent to pay a refund that they could not record', async () => {
  const { secret } = await shop.does('/keys', { name: 'agent', role: 'agent' });
  const agent = await Visitor.signedIn(shop.sanad, 'en', undefined, secret);
  await agent.opens(`${STORE}/orders/2101`);
  await agent.button('Refund').click();
  await continues({ amount: '5', reason }, 'ask somebody in finance', agent);
  expect([await agent.confirmation.count(), await agent.button('Record a refund').count()]).toEqual([0, 0]);
  await agent.leaves();
});

it('restores cash that was reversed by mistake', async () => {
  await opens('2107');
  await me.does(me.button('Reverse'), { reason });
  await shows('/orders/2107', { states: { payment: 'pending' } });
  await me.does(me.button('Restore'), { reason });
  await shows('/orders/2107', { states: { payment: 'captured' } });
  await me.reads(me.section('What happened'), /A reversed entry of [\d.]+ SAR was restored/);
  await me.seesNo(me.button('Restore'));
});

it('corrects an undelivered return that Sanad completed, down to zero', async () => {
  await opens('2013');
  await me.does(me.button('Receive the goods'));
  await me.does(me.button('Inspect the goods'), { 'restock 2013': '1' });
  await me.does(me.button('Correct the inspection'), { 'restock 2013': '0', 'write_off 2013': '1' });
  await shows('/orders/2013/handling', { returns: [{ restocked: [], written_off: [{ quantity: 1 }] }] });
  await me.does(me.button('Correct what arrived'), { 'units 2013': '0' });
  await shows('/orders/2013/handling', { returns: [{ state: 'approved', received: [], written_off: [] }] });
});

it('asks how much of an earlier refund was for a return, and records the rest of a cash refund', async () => {
  const order = { id: '2103' };
  await shop.does('/orders/2103/refunds', {
    amount: { amount: '10.00', currency: 'SAR' },
    paid: { reference: 'TRF-11' },
    reason,
  });
  const { id } = await shop.orders(order, 'returns', { lines: [{ id: '2103', quantity: 1 }] });
  await shop.does(`/returns/${id}/approve`);
  await shop.does(`/returns/${id}/receive`, { location: '500100' });
  const { worth } = await shop.does(`/returns/${id}/inspect`, { lines: [{ id: '2103', restock: 1 }] });
  await opens('2103');
  await me.button('Settle the return').click();
  await continues(
    { resolution: 'refund' },
    /Refunded earlier\s+10\.00 SAR[^]*How much of the earlier refunds/,
  );
  await continues(
    { amount: '4' },
    new RegExp(`Pay the customer yourself[^]*${(worth.amount - 4).toFixed(2)} SAR`),
  );
  await continues({ reference: 'TRF-12' }, 'The refund is recorded');
  await me.confirms();
  await shows(`/returns/${id}`, { state: 'completed', refund_id: null, refund_due: { amount: '0.00' } });
  await shows('/orders/2103/payments', { refunded: { amount: (Number(worth.amount) + 6).toFixed(2) } });
});

it('takes a return from opening to its refund, and ships units again', async () => {
  await command('2007', 'Open a return', { 'units 2007': '1' });
  await me.does(me.button('Approve the return'));
  await me.does(me.button('Receive the goods'));
  await me.does(me.button('Inspect the goods'), { 'restock 2007': '1' });
  await me.does(me.button('Settle the return'), { resolution: 'refund' });
  await shows('/orders/2007', { states: { return: 'completed', payment: 'refunded' } });
  await command('2006', 'Ship again', { 'units 2006': '1' });
  await shows('/orders/2006/handling', { reships: [{ reason, actor: 'operator' }] });
  await shows('/orders/2006/handling', { fulfillments: [{ state: 'shipped' }, {}] });
  await command('2006', 'Ship again', { 'units 2006': '1', override: 'carrier_error' });
  const { reships, fulfillments } = await shop.get('/orders/2006/handling');
  expect(reships).toHaveLength(2);
  // What the dialog for a label in doubt posts to.
  await shows(`/shipping/parcels/${fulfillments[0].parcels[0].label.parcel_id}`, { state: 'issued' });
}, 300_000);

it('uploads a statement, records a pickup, maps a line, and starts a backfill', async () => {
  await me.opens(`${STORE}/cod`);
  await me.button('Upload a statement').click();
  await me.fills({
    file: 'AWB No,COD Amount,Status\n290000002106,244.38,Delivered\n123456789012,5,Delivered\n290000002013,218.50,Returned\n',
  });
  await me.confirmation.click();
  await me.reads(me.dialog, /Collected amount\s+COD Amount[^]*Not delivered\s+1\s+Remitted\s+249.38/);
  await me.confirms();
  await me.reads(
    me.section('Lines'),
    /290000002106\s+\d+\s+Matched[^]*123456789012\s+—\s+Unknown[^]*290000002013\s+\d+\s+Not delivered/,
  );

  const [parcel] = await shop.all('/shipments', 'order_id=2109');
  const day = new Date(Date.now() - 86_400_000).toISOString().slice(0, 10);
  await me.opens(`${STORE}/shipments/${parcel.id}`);
  await me.does(me.button('Record the pickup'), { at: `${day}T15:30`, reason });
  await shows(`/shipments/${parcel.id}`, { picked_up_at: `${day}T12:30:00.000Z` });
  const [scanned] = await shop.all('/shipments', 'order_id=2001');
  await me.opens(`${STORE}/shipments/${scanned.id}`);
  const corrected = new Date(Date.parse(scanned.picked_up_at) + 3_600_000);
  await me.does(me.button('Correct a time'), {
    at: new Date(+corrected + 3 * 3_600_000).toISOString().slice(0, 16),
    reason,
  });
  await shows(`/shipments/${scanned.id}`, {
    picked_up_at: corrected.toISOString(),
    pickup_source: 'operator',
  });
  const [download] = await Promise.all([
    me.page.waitForEvent('download'),
    me.link('Download the evidence').click(),
  ]);
  expect(await download.failure()).toBeNull();

  await me.opens(`${STORE}/stock/unmatched`);
  const [{ order_id }] = await shop.all('/stock/unmatched');
  await me.button('Map the line').first().click();
  await me.fills({ search: 'تغليف', item: '9004' });
  if (await me.dialog.locator('[name=location]').count()) await me.fills({ location: '500100' });
  await me.confirms();
  await shows(`/stock/orders/${order_id}`, {
    lines: expect.arrayContaining([expect.objectContaining({ item: '9004', item_by: 'person' })]),
  });

  await me.opens(`${STORE}/backfills`);
  await me.button('Start a backfill').click();
  await me.fills({ from: day, to: day });
  await me.confirmation.click();
  await me.reads(me.dialog, 'To list them');
  await me.confirms();
  await me.reads(me.entry(`From ${day}`), 'Completed');
}, 300_000);

it('assigns, comments on and accepts discrepancies, one or all of a cause', async () => {
  const [{ id }] = await shop.all('/discrepancies', 'kind=cod_short');
  await me.opens(`/discrepancies/${id}`);
  await me.does(me.button('Assign'), { assignee: 'Finance' });
  await me.does(me.button('Add a comment'), { text: 'Claimed' });
  await me.does(me.button('Accept as it is'), { reason });
  await shows(`/discrepancies/${id}`, { state: 'accepted', assignee: 'Finance' });

  const cause = /The system .+ has not confirmed the order's move/;
  await me.opens('/');
  await me.does(me.button('Compare everything'));
  await me.does(within(cause, 'Fix them all'));
  await me.does(within(cause, 'Accept them all'), { reason });
  await me.seesNo(me.entry(cause));
  expect(await shop.all('/discrepancies', 'kind=relocation_unacknowledged&state=accepted')).toHaveLength(2);
}, 300_000);

it('previews each switch before it is flipped', async () => {
  await me.opens(`${STORE}/settings/automation`);
  await me.button('Pause writes').click();
  await me.reads(me.dialog, 'No write would be sent to Salla');
  expect(await shop.get('')).toMatchObject({ writes_paused: false });
  await me.confirms();
  await me.sees(me.link('Resume them'));
  await me.does(me.button('Resume writes'));
  await me.does(within('Send pickup times', 'Turn off'));
  await me.does(me.button('Give it to the ledger'));
  await shows('', {
    writes_paused: false,
    stock_owner: 'ledger',
    automation: { pickup: false, status: true },
  });
});

it('saves every policy as it was, but for what is changed', async () => {
  await shop.does('/stock/policy', { rules: [{ item: 'gift-box', safety_stock: 2 }] }, 'PUT');
  await shop.does('/relocation-policy', { priority: ['500200', '500100'] }, 'PUT');
  const edits = [
    [
      'Commands',
      '/command-policy',
      { refund_approval_above: '500' },
      { refund_approval_above: { amount: '500', currency: 'SAR' } },
    ],
    ['Cash on delivery', '/cod/policy', { overdue_days: '7' }, { overdue_days: 7 }],
    [
      'Fulfillment',
      '/fulfillment-policy',
      { confirm_cod: true, label_seconds: '2' },
      { confirm_cod: true, label_seconds: 7_200 },
    ],
    [
      'Shipping',
      '/shipping/policy',
      { tolerance_seconds: '1', 'tolerance_seconds unit': '3600' },
      { tolerance_seconds: 3_600 },
    ],
    ['Stock', '/stock/policy', { unlimited: 'refuse' }, { unlimited: 'refuse' }],
    ['Relocations', '/relocation-policy', { retries: '1' }, { retries: 1 }],
    [
      'Orders from other channels',
      '/placement-policy',
      { capture_on: 'shipping' },
      { capture_on: 'shipping' },
    ],
    ['When a wait needs attention', '/deadlines', { hold: '2' }, { hold: 172_800 }],
  ];
  const termsOf = async (path) => ({ ...(await shop.get(path)), version: undefined, created_at: undefined });
  await me.opens(`${STORE}/settings/policies`);
  for (const [title, path, fields, changed] of edits) {
    const before = await termsOf(path);
    await me.button('Edit the policy', undefined, me.section(title)).click();
    expect([title, await me.barriers()]).toEqual([title, []]);
    await me.confirms(fields);
    expect(await termsOf(path)).toEqual({ ...before, ...changed });
  }
}, 300_000);

it('manages carriers, users, keys and stores', async () => {
  await me.opens(`${STORE}/settings/carriers`);
  const [smsa] = await shop.all('/carriers');
  await me.does(me.button('Map a code'), { code: 'rt', means: 'returning' });
  await me.does(me.button('Add a carrier'), { preset: 'dhl', secret: 'a-secret-of-the-carrier' });
  await shows('/carriers', {
    data: [
      { id: 'dhl', webhook_path: expect.any(String) },
      { ...smsa, version: smsa.version + 1, codes: { ...smsa.codes, RT: 'returning' } },
    ],
  });

  await me.link('Users and keys').click();
  await me.does(me.button('Add a user'), { name: 'Front desk', role: 'agent' });
  await me.does(me.button('Change the role'), { role: 'finance' });
  await me.button('Issue a key').click();
  await me.confirmation.click();
  const headers = { authorization: `Bearer ${await me.dialog.getByLabel('The key').inputValue()}` };
  expect((await shop.sanad.api('/v1/me', { headers })).body.permissions).toContain('payments.record');
  await me.button('Close').click();
  await me.does(within('Front desk', 'Revoke'));
  expect((await shop.sanad.api('/v1/me', { headers })).status).toBe(401);
  await me.does(me.button('Remove'));
  await shows('/users', { data: [{ removed_by: 'operator' }] });

  await me.opens('/');
  await me.does(me.button('Add a store'), { id: '٧٧', name: 'Second' });
  await me.link('Connect it').click();
  await me.reads(me.entry('The app is installed'), /To do[^]*Have the merchant install/);
  await me.does(me.button('Edit the store'), { timezone: 'Asia/Dubai' });
  expect((await shop.sanad.api('/v1/stores/77')).body).toMatchObject({
    name: 'Second',
    timezone: 'Asia/Dubai',
  });
});
