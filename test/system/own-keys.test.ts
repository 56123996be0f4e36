import { randomUUID } from 'node:crypto';
import { Channel, sar } from '../support/placement';
import { ADMIN_KEY, run, Sanad, send } from '../support/sanad';
import { Shop } from '../support/stock';

let sanad;
beforeAll(async () => {
  sanad = await new Sanad().start();
});

const as = ({ secret }) => ({ authorization: `Bearer ${secret}` });
const OPERATOR = { secret: ADMIN_KEY };

const withoutKey = (path, body, headers = {}) =>
  send(`${sanad.url}/v1${path}`, {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json', 'x-requested-with': 'sanad', ...headers },
  });
const accept = (token, headers = {}) => withoutKey('/invitations/accept', { token }, headers);
const statusOf = async (key) => (await sanad.api('/v1/me', { headers: as(key) })).status;

/** A store's users and keys, as one of its admins or the operator manages them. */
function staffOf(shop, by = OPERATOR) {
  const post = (path, body = {}) => shop.does(path, body, 'POST', as(by));
  const addUser = (name, role) => post('/users', { name, role });
  const invite = async ({ id }) => (await post(`/users/${id}/invitation`)).path.split('#')[1];
  return {
    addUser,
    invite,
    program: (name, role, more = {}) => post('/keys', { name, role, ...more }),
    issued: async (name, role) => post('/keys', { user_id: (await addUser(name, role)).id }),
    invited: async (name, role) => (await accept(await invite(await addUser(name, role)))).body,
  };
}

describe('a refund that needs a second person', () => {
  let shop;
  let owner;
  beforeAll(async () => {
    shop = await Channel.with(sanad, { policy: { retry_seconds: 1 } });
    shop.startProvider();
    await shop.does('/command-policy', { refund_approval_above: sar('50.00') }, 'PUT');
    await shop.does('/command-policy', { address_change: true }, 'PUT');
    owner = await staffOf(shop).issued('Owner', 'admin');
  });

  async function askedBy(key, more = {}) {
    const order = await shop.comesTo(await shop.place(), { states: { payment: 'captured' } });
    const refund = await shop.orders(order, 'refunds', { amount: sar('90.00'), ...more }, as(key));
    expect(refund.state).toBe('awaiting_approval');
    return async (headers, body = {}) =>
      (await shop.send(`/refunds/${refund.id}/approve`, { reason: 'seen', ...body }, 'POST', headers)).status;
  }

  it('is not approved with a key that the asker issued, through any chain', async () => {
    const deputy = await staffOf(shop, owner).issued('Deputy', 'admin');
    const accountant = await staffOf(shop, owner).issued('Accountant', 'finance');
    const { path } = await send(`${sanad.url}/v1/sign-in-links`, {
      method: 'POST',
      headers: as(accountant),
    }).then(({ body }) => body);
    const session = (await withoutKey('/session', { link: path.split('#')[1] })).headers.get('set-cookie');
    const approve = await askedBy(owner);
    expect([
      await approve(as(accountant)),
      await approve(as(await staffOf(shop, owner).program('Books', 'finance'))),
      await approve(as(await staffOf(shop, deputy).issued('Clerk', 'finance'))),
      await approve({ authorization: '', cookie: session.split(';')[0], 'x-requested-with': 'sanad' }),
    ]).toEqual([403, 403, 403, 403]);
    expect(await approve(as(await staffOf(shop).issued('Auditor', 'finance')))).toBe(200);
  });

  it("is not approved by whoever issued the asker's key", async () => {
    const approve = await askedBy(await staffOf(shop, owner).issued('Agent', 'agent'));
    expect([await approve(as(owner)), await approve(as(OPERATOR), { actor: 'Somebody' })]).toEqual([
      403, 403,
    ]);
    expect(await approve(as(await staffOf(shop, owner).issued('Cashier', 'finance')))).toBe(200);
  });

  it("is not approved with a program's other key, or one that the operator issued in any name", async () => {
    const helpdesk = () => staffOf(shop).program('Helpdesk', 'supervisor');
    expect(await (await askedBy(await helpdesk()))(as(await helpdesk()))).toBe(403);
    const approve = await askedBy(OPERATOR, { actor: 'Sara' });
    expect(await approve(as(await staffOf(shop).program('Mine', 'finance', { actor: 'Omar' })))).toBe(403);
    expect(await approve(as(await staffOf(shop).invited('Layla', 'finance')))).toBe(200);
  });

  it('is approved by somebody whom the asker invited, once a third person has verified them', async () => {
    const noor = await staffOf(shop, owner).invited('Noor', 'finance');
    const approve = await askedBy(owner);
    expect(await approve(as(noor))).toBe(403);
    const verify = async (key, by) => (await shop.send(`/keys/${key.id}/verify`, {}, 'POST', as(by))).status;
    const borrowed = await staffOf(shop, owner).issued('Stand-in', 'admin');
    const partner = await staffOf(shop).invited('Partner', 'admin');
    expect([
      await verify(noor, owner),
      await verify(noor, borrowed),
      await verify(borrowed, partner),
    ]).toEqual([403, 403, 409]);
    expect(await verify(noor, partner)).toBe(200);
    expect(await approve(as(noor))).toBe(200);
  });
});

describe('an invitation', () => {
  let shop;
  let owner;
  let staff;
  beforeAll(async () => {
    shop = await Shop.open(sanad);
    owner = await staffOf(shop).issued('Owner', 'admin');
    staff = staffOf(shop, owner);
  });

  it('gives one key, to somebody who is not signed in as another, and ends the keys that were issued', async () => {
    const issued = await staff.issued('Huda', 'agent');
    const token = await staff.invite({ id: issued.user_id });
    expect((await accept(token, as(owner))).body.code).toBe('signed_in_as_another');
    const replies = await Promise.all([1, 2, 3].map(() => accept(token)));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 410, 410]);
    const own = replies.find(({ status }) => status === 201).body;
    expect(own).toMatchObject({ name: 'Huda', role: 'agent', invited_by: 'Owner' });
    expect([await statusOf(own), await statusOf(issued)]).toEqual([200, 401]);
    expect((await shop.send('/keys', { user_id: own.user_id })).body.code).toBe('user_has_own_key');
    const kept = (await sanad.everythingStored()) + sanad.process.stdout + sanad.process.stderr;
    expect([token, own.secret].filter((secret) => kept.includes(secret))).toEqual([]);
  });

  it('ends when it is replaced, withdrawn or old, or when its user or its inviter is removed', async () => {
    const users = await Promise.all([1, 2, 3, 4, 5].map((n) => staff.addUser(`User ${n}`, 'viewer')));
    const deputy = await staff.issued('Deputy', 'admin');
    const tokens = await Promise.all(
      users.map((user, at) => staffOf(shop, at < 4 ? owner : deputy).invite(user)),
    );
    await staff.invite(users[0]);
    await shop.does(`/users/${users[1].id}/invitation`, {}, 'DELETE');
    await sanad.sql('gateway', 'UPDATE invitations SET expires_at = now() WHERE user_id = $1', [users[2].id]);
    await shop.does(`/users/${users[3].id}`, {}, 'DELETE');
    await shop.does(`/users/${deputy.user_id}`, {}, 'DELETE');
    for (const token of tokens) expect((await accept(token)).status).toBe(410);
  });

  it('is made, accepted and verified by command', async () => {
    const cli = (env, ...args) => run([...args, '--url', sanad.url], env);
    await staff.addUser('Salem', 'finance');
    const link = (await cli({ SANAD_KEY: owner.secret }, 'users', 'invite', 'salem')).stdout.trim();
    const secret = (await run(['users', 'accept', link])).stdout.trim();
    const { id } = (await shop.all('/keys')).find(({ hint }) => hint === secret.slice(-4));
    expect((await shop.cli('keys', 'verify', id)).stdout).toMatch(/Salem .* verified by api/);
  });
});

describe('the last admin', () => {
  it('cannot remove or demote themselves, or revoke their last key', async () => {
    const shop = await Shop.open(sanad);
    const owner = await staffOf(shop).issued('Owner', 'admin');
    await staffOf(shop).addUser('Has no key', 'admin');
    const tries = [
      [`/users/${owner.user_id}`, {}, 'DELETE'],
      [`/users/${owner.user_id}/role`, { role: 'viewer' }, 'PUT'],
      [`/keys/${owner.id}`, {}, 'DELETE'],
    ];
    for (const request of tries)
      expect((await shop.send(...request, as(owner))).body).toMatchObject({
        status: 409,
        code: 'last_admin',
      });
    // The operator can always let somebody in again, and must be able to revoke a key that has leaked.
    await shop.does(`/keys/${owner.id}`, {}, 'DELETE');
  });

  it('stays when several leave at once', async () => {
    const shop = await Shop.open(sanad);
    const admins = await Promise.all([1, 2, 3, 4].map((n) => staffOf(shop).issued(`Admin ${n}`, 'admin')));
    await Promise.all(admins.map((key) => shop.send(`/users/${key.user_id}`, {}, 'DELETE', as(key))));
    expect((await Promise.all(admins.map(statusOf))).sort()).toEqual([200, 401, 401, 401]);
  });
});

it('signs in a valid key after ten wrong ones from the same address', async () => {
  const signIn = async (key) => (await withoutKey('/session', { key })).status;
  for (let tries = 0; tries < 10; tries++) expect(await signIn(randomUUID())).toBe(401);
  expect([await signIn(randomUUID()), await signIn(ADMIN_KEY), await signIn(randomUUID())]).toEqual([
    429, 204, 429,
  ]);
});

describe("an integrator's key", () => {
  let shop;
  let order;
  let command;
  beforeAll(async () => {
    shop = await Channel.with(sanad);
    for (const system of ['erp', 'wms']) await shop.does(`/systems/${system}`, { orders: true }, 'PUT');
    order = await shop.place({ payment: { method: 'mada', token: 'tok_PRIVATE' } });
    command = await shop.commandFor(order, 'payment.authorize');
  });

  const reads = async (key, provider = 'default') =>
    (await sanad.api(`/v1/stores/${shop.id}/payment-providers/${provider}/commands`, { headers: as(key) }))
      .status;
  async function reports(key) {
    const { id, kind, amount } = command.operation;
    const report = { order_id: order.id, operation_id: id, kind, amount, outcome: 'pending' };
    return (await shop.send('/payment-providers/default/reports', { reports: [report] }, 'POST', as(key)))
      .status;
  }
  async function acknowledges(key, system) {
    const acknowledgements = [{ system, order_id: order.id, version: 1 }];
    const move = { system, operation_key: 'no-such-move' };
    return [
      (await shop.send('/acknowledgements', { acknowledgements }, 'POST', as(key))).status,
      (await shop.send('/relocations/acknowledgements', move, 'POST', as(key))).status,
    ];
  }

  it('acts as a payment provider only if it is bound to that one', async () => {
    const { program } = staffOf(shop);
    for (const role of ['integrator', 'admin']) {
      const key = await program(`Unbound ${role}`, role);
      expect([await reads(key), await reports(key)]).toEqual([403, 403]);
    }
    const adapter = await program('Adapter', 'integrator', { providers: ['default'] });
    expect([await reads(adapter), await reads(adapter, 'other'), await reports(adapter)]).toEqual([
      200, 403, 200,
    ]);
  });

  it('acknowledges only as a system that it is bound to', async () => {
    const { program } = staffOf(shop);
    expect(await acknowledges(await program('Storefront', 'integrator'), 'erp')).toEqual([403, 403]);
    const erp = await program('ERP', 'integrator', { systems: ['erp'] });
    expect([await acknowledges(erp, 'erp'), await acknowledges(erp, 'wms')]).toEqual([
      [200, 404],
      [403, 403],
    ]);
  });

  it('from before keys were bound takes what it uses, if nobody else has it and the upgrade is recent', async () => {
    async function upgraded(name, ago = '0 days') {
      const key = await staffOf(shop).program(name, 'integrator');
      const text = 'UPDATE keys SET upgraded_at = now() - $2::interval WHERE id = $1';
      await sanad.sql('gateway', text, [key.id, ago]);
      return key;
    }
    const [adapter, twin, erp] = [await upgraded('Pay'), await upgraded('pay'), await upgraded('Old ERP')];
    expect([await reads(adapter, 'acme'), await reads(twin, 'acme'), await reads(erp, 'acme')]).toEqual([
      200, 200, 403,
    ]);
    expect([await acknowledges(erp, 'wms'), await acknowledges(adapter, 'wms')]).toEqual([
      [200, 404],
      [403, 403],
    ]);
    expect(await reads(await upgraded('Idle', '8 days'), 'unclaimed')).toBe(403);
    expect((await shop.all('/keys')).find(({ id }) => id === adapter.id).providers).toEqual(['acme']);
  });
});
