import { orderCommands } from '@sanad/contracts';
import { SCOPES } from '@sanad/salla-simulator';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import {
  COFFEE,
  DAMMAM,
  DATES,
  JEDDAH,
  Mover,
  QUICK,
  RIYADH,
  truthOf,
  until,
  WATER,
} from '../support/relocation';
import { World } from '../support/salla';
import { Sanad } from '../support/sanad';

const BASKET = [
  [DATES, 3],
  [COFFEE, 1],
];
const SOURCES = ['filter', 'shipments'];

let world;
beforeAll(async () => {
  world = await World.start({ env: QUICK });
});
afterEach(() => world.uninstallStores());

const kindsIn = async (shop, { id }) =>
  (await shop.all(`/relocations/${id}/ledger`)).map(({ kind, content }) =>
    kind === 'decision' ? content.state : kind,
  );

describe('a relocation', () => {
  it.concurrent.each(SOURCES)(
    'is confirmed by the %s, and moves the order and its reservation',
    async (branchShownBy) => {
      const [shop, order] = await Mover.with(world, [BASKET], {
        readings: { branchShownBy },
        multiShipments: false,
      });
      const relocation = await shop.relocate(order, { operation_key: 'k', actor: 'rule 7' });
      expect(relocation).toMatchObject({
        state: 'confirmed',
        moved: true,
        confirmed_after_read: false,
        requested_by: 'rule 7',
        items: [
          { id: '1', quantity: 3 },
          { id: '2', quantity: 1 },
        ],
        source_snapshot_digest: expect.stringMatching(/^sha256:/),
      });
      expect(relocation.evidence.baseline.stock.destination.items[0]).toMatchObject({
        item: '9001',
        quantity: 100,
        age_seconds: expect.any(Number),
      });
      expect([shop.sent().length, order.branch]).toEqual([1, 500200]);
      expect((await kindsIn(shop, relocation)).slice(0, 9)).toEqual([
        'command',
        'snapshot',
        'request',
        'sending',
        'reply',
        'accepted',
        'reconciling',
        'snapshot',
        'confirmed',
      ]);
      await expect(world.sanad.sql('orders', 'DELETE FROM relocation_ledger')).rejects.toThrow('append-only');
      await expect(world.sanad.sql('orders', `UPDATE remote_writes SET intent = '{}'`)).rejects.toThrow(
        'never changes',
      );

      await shop.holds('9001', { [RIYADH]: [], [JEDDAH]: ['order×3'] });
      await shop.reaches(
        '9001',
        { on_hand: 103, available: 103, unexplained: 0, salla: { quantity: 103 } },
        RIYADH,
      );
      await shop.reaches(
        '9001',
        { on_hand: 100, available: 97, unexplained: 0, salla: { quantity: 97 } },
        JEDDAH,
      );
      const events = (await shop.all('/events')).filter(
        ({ source, subject }) => source === '/sanad/orders' && subject === String(order.id),
      );
      expect(events.map(({ data }) => data.aggregate_version)).toEqual(events.map((_, at) => at + 1));
      expect(events.slice(-2)).toMatchObject([
        { type: 'order.updated', data: { changed: ['branch_id'], order: { branch_id: JEDDAH } } },
        { type: 'relocation.confirmed', data: { relocation: { operation_key: 'k', moved: true } } },
      ]);
      await shop.comesTo(relocation, { evidence: { quantities_show: 'moved' } });
      shop.store.change(order, { status: 'shipped' });
      await shop.reaches('9001', { on_hand: 97, reserved: 0 }, JEDDAH);
      await shop.reconciles();
    },
  );

  it.concurrent.each(SOURCES)(
    'of part of a line is confirmed by the %s, and is compensated',
    async (branchShownBy) => {
      const readings = { branchShownBy, relocationIsAChange: true, relocationMoves: 'stock' };
      const [shop, order] = await Mover.with(world, [BASKET], { readings });
      const relocation = await shop.relocate(order, { items: [{ id: '1', quantity: 2 }] });
      expect([relocation.state, truthOf(order)]).toEqual([
        'confirmed',
        ['1×1 at 500100', '1×2 at 500200', '2×1 at 500100'],
      ]);
      expect((await shop.get(`/orders/${order.id}`)).allocation).toEqual([
        { line_id: '1', branch_id: JEDDAH, quantity: 2 },
        { line_id: '1', branch_id: RIYADH, quantity: 1 },
        { line_id: '2', branch_id: RIYADH, quantity: 1 },
      ]);
      await shop.holds('9001', { [RIYADH]: ['order×1'], [JEDDAH]: ['order×2'] });
      const second = { items: [{ id: '1', quantity: 2 }], operation_key: 'second' };
      expect((await shop.relocate(order, second)).detail).toMatch(
        /^Check 4.* has 1 of ".+" at 500100, so 2 cannot be moved$/,
      );

      const back = await shop.outcome((await shop.fix(relocation, 'compensate')).body);
      expect(back).toMatchObject({ state: 'confirmed', source: JEDDAH, compensates: relocation.id });
      expect((await shop.fix(relocation, 'compensate')).status).toBe(409);
      await shop.comesTo(relocation, { state: 'confirmed', compensated_by: back.id, next_actions: [] });
      expect([truthOf(order), (await shop.get(`/orders/${order.id}`)).allocation]).toEqual([
        ['1×3 at 500100', '2×1 at 500100'],
        null,
      ]);
      await shop.holds('9001', { [RIYADH]: ['order×3'], [JEDDAH]: [] });
      await shop.reconciles();
    },
  );

  it.concurrent('is one command for one key, and takes its turn among those of its order', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    const part = {
      operation_key: 'part',
      items: [
        { id: '1', quantity: 1 },
        { id: '2', quantity: 1 },
      ],
    };
    const twins = await Promise.all(
      [part, part, { ...part, items: part.items.toReversed() }].map((body) => shop.ask(order, body)),
    );
    expect([
      twins.map(({ status }) => status).sort(),
      new Set(twins.map(({ body }) => body.id)).size,
    ]).toEqual([[200, 200, 201], 1]);
    expect((await shop.ask(order, { ...part, destination: DAMMAM })).body).toMatchObject({
      status: 422,
      code: 'operation_key_reused',
    });

    const rivals = await Promise.all(
      [JEDDAH, DAMMAM, JEDDAH, DAMMAM].map((destination, at) =>
        shop.start(order, { destination, operation_key: `rival-${at}` }),
      ),
    );
    expect(rivals.map(({ waits_for }) => waits_for)).toContain(twins[0].body.id);
    const outcomes = await Promise.all(rivals.map((rival) => shop.outcome(rival)));
    expect(outcomes.map(({ state, failed_question }) => failed_question ?? state).sort()).toEqual([
      4,
      4,
      4,
      'confirmed',
    ]);
    expect(shop.sent()).toHaveLength(2);
    const metrics = (await world.sanad.metrics()).split('\n').filter((line) => line.includes(shop.id));
    expect(metrics).toEqual(
      expect.arrayContaining([
        `sanad_relocation_duplicates_total{store="${shop.id}",what="command"} 2`,
        `sanad_remote_writes_total{kind="relocation",store="${shop.id}",state="confirmed"} 2`,
        `sanad_remote_write_lag_seconds_count{kind="relocation",store="${shop.id}"} 2`,
      ]),
    );
  });

  it.concurrent(
    'holds its units at the destination, so that two cannot claim the same; unlimited ones are not counted',
    async () => {
      const settings = { stock_owner: 'ledger', automation: { stock: true } };
      const [shop, ...orders] = await Mover.with(
        world,
        [
          [
            [DATES, 3],
            [WATER, 500],
          ],
          [[DATES, 3]],
        ],
        { units: 5, settings },
      );
      const gate = new EventEmitter();
      shop.meets(() => once(gate, 'open').then(() => undefined));
      const first = await shop.start(orders[0]);
      await shop.holds('9001', { [JEDDAH]: ['relocation×3'] });
      expect(await shop.get(`/orders/${orders[0].id}`)).toMatchObject({
        branch_id: RIYADH,
        allocation: null,
      });
      expect((await shop.relocate(orders[1])).detail).toMatch(
        /^Check 2.* فرع جدة has 2 of "تمر سكري ١ كجم", so 3 cannot be reserved$/,
      );
      gate.emit('open');
      await shop.comesTo(first, { state: 'confirmed' });
      await shop.holds('75', { [RIYADH]: [], [JEDDAH]: ['order×500'] });
      await shop.reaches('9001', { available: 2, salla: { quantity: 2, difference: 0, to_push: 0 } }, JEDDAH);
      expect([await shop.all('/stock/pushes'), await shop.findings()]).toEqual([[], []]);
    },
  );

  it.concurrent("is rejected with Salla's message on a 403 or a 422, and lets go of its hold", async () => {
    const [shop, order] = await Mover.with(world, [BASKET], { multiShipments: false });
    expect(await shop.relocate(order, { items: [{ id: '1', quantity: 1 }] })).toMatchObject({
      state: 'rejected',
      moved: false,
      detail: 'Salla answered 403: ميزة الشحنات المتعددة غير مفعلة',
    });
    shop.meets(() => void (shop.store.branches[1].status = 'inactive'));
    expect((await shop.relocate(order)).detail).toBe(
      'Salla answered 422: alert.invalid_fields; destination: غير صالح',
    );
    await shop.holds('9001', { [RIYADH]: ['order×3'], [JEDDAH]: [] });
    const everyUnit = [
      { id: '1', quantity: 3 },
      { id: '2', quantity: 1 },
    ];
    expect((await shop.relocate(order, { destination: DAMMAM, items: everyUnit })).state).toBe('confirmed');
  });
});

describe('a preflight', () => {
  it.concurrent('that fails names the question and the value, and sends nothing', async () => {
    const before = (store, [, cod]) => {
      cod.paymentMethod = 'cod';
      store.branches.push({ ...store.branches[0], id: 500400, status: 'inactive' });
    };
    const [shop, order, cod, changed, elsewhere, shipped, unmatched] = await Mover.with(
      world,
      Array(6).fill([[DATES, 3]]),
      { before },
    );
    unmatched.lines.push({ id: 2, quantity: 1, product: { id: 5, sku: '', name: 'x', halalas: 1 } });
    shop.store.change(unmatched, {});
    await world.sanad.order(shop.id, String(unmatched.id), { lines: [{}, {}] });
    const { version } = await shop.get(`/orders/${shipped.id}`);
    shop.store.change(shipped, { status: 'shipped' });
    await world.sanad.order(shop.id, String(shipped.id), { status: 'shipped' });

    const line = (id, quantity) => ({ id, quantity });
    const cases = [
      [shipped, { expected_version: version }, /^Check 1.* in_progress to shipped$/],
      [shipped, {}, /^Check 1.* status is shipped$/],
      [order, { expected_version: 99 }, /^Check 1.*, not 99$/],
      [order, { destination: RIYADH }, /^Check 2.* both 500100$/],
      [order, { destination: '500400' }, /^Check 2.* destination .+ is not active$/],
      [order, { source: 'moon' }, /^Check 2.* moon is not one of/],
      [cod, {}, /^Check 2.* destination .+ takes no cash on delivery$/],
      [order, { items: [line('DATES-1KG', 1)] }, /^Check 3.* "DATES-1KG" is a SKU. That line's id is 1$/],
      [order, { items: [line('9', 1)] }, /^Check 3.* "9" is not/],
      [order, { items: [line('1', 0)] }, /^Check 4.* at least 1, not 0$/],
      [order, { items: [line('1', 1), line('1', 1)] }, /^Check 4.* 1 is given twice$/],
      [order, { items: [line('1', 4)] }, /^Check 4.* has 3 of ".+" at 500100, so 4 cannot be moved$/],
      [unmatched, {}, /^Check 5.* "x" \(line 2\) matches no stock item/],
    ];
    const fails = async ([subject, body, detail]) =>
      expect(await shop.relocate(subject, { ...body, operation_key: randomUUID() })).toMatchObject({
        state: 'preflight_failed',
        detail: expect.stringMatching(detail),
      });
    await Promise.all(cases.map(fails));
    // Salla tells nobody of these. They go last: once found, each leaves stock unexplained, which fails any other.
    elsewhere.branch = Number(DAMMAM);
    await fails([elsewhere, {}, /^Check 4.* is at 500300, and has nothing at 500100$/]);
    Object.assign(changed, { status: 'canceled', updatedAt: Date.now() });
    await fails([
      changed,
      {},
      /^Check 1.* status has gone from in_progress to cancelled$|status is cancelled$/,
    ]);
    expect([shop.sent(), (await shop.get(`/orders/${elsewhere.id}`)).branch_id]).toEqual([[], DAMMAM]);
    const refusals = await Promise.all([
      shop.ask({ id: 7 }),
      shop.ask(order, { items: [line('1', 1.5)] }),
      shop.ask(order, { items: [] }),
      shop.ask(order, { reason: '' }),
    ]);
    expect(refusals.map(({ status, body }) => body.errors?.[0].field ?? status)).toEqual([
      404,
      'items.0.quantity',
      'items',
      'reason',
    ]);
  });

  it.concurrent('refuses a baseline that is not explained, unless the policy tolerates it', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    shop.store.stock.set(DATES, Number(JEDDAH), 90);
    await shop.reaches('9001', { unexplained: -10 }, JEDDAH);
    expect((await shop.relocate(order)).detail).toMatch(
      /^Check 5.* 10 fewer of item 9001 at 500200 than the ledger explains$/,
    );
    await shop.does('/relocation-policy', { tolerated_units: 10 }, 'PUT');
    expect((await shop.relocate(order)).state).toBe('confirmed');
  });

  it.concurrent(
    'waits while writes are paused, is then a finding, and fails for a missing scope',
    async () => {
      const scopes = SCOPES.map((scope) => scope.replace('orders.read_write', 'orders.read'));
      const [shop, order] = await Mover.with(world, [BASKET], { scopes, settings: { writes_paused: true } });
      const relocation = await shop.start(order);
      await until(async () => expect(await shop.findings()).toEqual(['relocation_stuck']));
      await shop.comesTo(relocation, { state: 'prepared', detail: "The store's writes are paused" });
      expect(await world.sanad.metrics()).toMatch(
        new RegExp(`sanad_remote_write_age_seconds{kind="relocation",store="${shop.id}"} [1-9]`),
      );
      await shop.does('', { writes_paused: false }, 'PATCH');
      await shop.comesTo(relocation, {
        state: 'preflight_failed',
        detail: expect.stringContaining('orders.read_write'),
      });
      await shop.holds('9001', { [JEDDAH]: [] });
      expect(await shop.findings()).toEqual([]);
    },
  );
});

describe('a 200', () => {
  it.concurrent(
    'that Salla does not bear out keeps the hold and the turn until a review; the next can be cancelled',
    async () => {
      const [shop, order] = await Mover.with(world, [BASKET], { readings: { relocationIsAChange: true } });
      world.simulator.on('answered', ({ storeId, method }) => {
        if (storeId !== shop.id || method !== 'POST') return;
        order.branch = Number(RIYADH);
        shop.store.list.ordersChanged();
      });
      const relocation = await shop.relocate(order);
      expect(relocation).toMatchObject({
        state: 'accepted_unverified',
        moved: null,
        next_actions: ['review'],
      });
      const next = await shop.start(order, { operation_key: 'next' });
      expect([next.waits_for, await shop.findings()]).toEqual([relocation.id, ['relocation_needs_review']]);
      expect((await shop.fix(next, 'cancel')).body).toMatchObject({
        state: 'preflight_failed',
        failed_question: 1,
      });
      await shop.holds('9001', { [JEDDAH]: ['relocation×3'] });

      shop.store.change(order, { branch: Number(DAMMAM), status: 'shipped' });
      await world.sanad.order(shop.id, String(order.id), { branch_id: DAMMAM });
      await shop.fix(relocation, 'review', { moved: false });
      await shop.holds('9001', { [JEDDAH]: [] });
      expect([(await shop.get(`/orders/${order.id}`)).branch_id, shop.sent().length]).toEqual([DAMMAM, 1]);
    },
  );
});

describe('silence', () => {
  it.concurrent('is not tried again if the first try has landed since it was last looked for', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    const gate = new EventEmitter();
    shop.meets(() => once(gate, 'open').then(() => undefined));
    const relocation = await shop.start(order, { items: [{ id: '1', quantity: 1 }] });
    await shop.comesTo(relocation, { state: 'exception' });
    await shop.fix(relocation, 'review', { moved: false });
    gate.emit('open');
    // A sweep that sees the move first must not hide it.
    await until(async () => expect((await shop.level('9001', JEDDAH)).salla.quantity).toBe(99));
    expect((await shop.outcome((await shop.fix(relocation, 'retry')).body)).detail).toMatch(
      /moved the units after all$/,
    );
    await shop.holds('9001', { [RIYADH]: ['order×2'], [JEDDAH]: ['order×1'] });
    expect(shop.sent()).toHaveLength(1);
  });

  it.concurrent('reaches a person even if the app is uninstalled as the call leaves', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    shop.meets(async () => {
      await shop.store.uninstall();
      await world.connection(shop.store, { state: 'uninstalled' });
      return 'hang';
    });
    expect(await shop.relocate(order)).toMatchObject({ state: 'exception', next_actions: ['review'] });
  });

  it.concurrent.each(['reply_lost', 'cut_off'])(
    'after a move that was applied (%s) is confirmed by reading',
    async (fault) => {
      const [shop, order] = await Mover.with(world, [BASKET]);
      shop.meets(fault);
      expect(await shop.relocate(order)).toMatchObject({
        state: 'confirmed',
        reply: 'unknown',
        confirmed_after_read: true,
      });
      expect(shop.sent()).toHaveLength(1);
    },
  );

  it.concurrent('with no move keeps the hold and the turn, until a person tries again', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    shop.meets('hang');
    const relocation = await shop.start(order);
    const next = await shop.start(order, { source: JEDDAH, destination: DAMMAM });
    await until(async () => expect(await shop.findings()).toEqual(['relocation_stuck']));
    await shop.comesTo(relocation, {
      state: 'exception',
      moved: null,
      next_actions: ['review', 'retry'],
      evidence: { clearly_unmoved: true, quantities_show: 'unmoved' },
    });
    await shop.holds('9001', { [RIYADH]: ['order×3'], [JEDDAH]: ['relocation×3'] });
    await shop.reaches('9001', { available: 97, unexplained: 0, salla: { quantity: 100 } }, JEDDAH);
    await shop.comesTo(next, { state: 'prepared', waits_for: relocation.id });
    expect([shop.sent().length, await shop.findings()]).toEqual([1, ['relocation_needs_review']]);
    await shop.reconciles();

    const retried = await shop.cli('relocate', 'retry', relocation.id, '--reason', 'Salla is back', '--json');
    expect([retried.code, JSON.parse(retried.stdout)]).toMatchObject([
      0,
      { state: 'confirmed', retry_of: relocation.id },
    ]);
    await shop.comesTo(relocation, { state: 'closed', moved: false });
    await shop.holds('9001', { [RIYADH]: [], [JEDDAH]: ['order×3'] });
    expect([shop.sent().length, await shop.findings()]).toEqual([2, []]);
  });

  it.concurrent('is an exception, and then confirmed, if the move shows up late', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    const gate = new EventEmitter();
    shop.meets(() => once(gate, 'open').then(() => undefined));
    const relocation = await shop.start(order);
    await shop.comesTo(relocation, { state: 'exception' });
    gate.emit('open');
    await shop.comesTo(relocation, { state: 'confirmed', confirmed_after_read: true });
    await shop.holds('9001', { [RIYADH]: [], [JEDDAH]: ['order×3'] });
    expect([shop.sent().length, await shop.findings()]).toEqual([1, []]);
  });

  it.concurrent(
    'confirms only the one of two orders of an item that moved, though the quantities fit both',
    async () => {
      const [shop, lost, applied] = await Mover.with(world, [[[DATES, 2]], [[DATES, 2]]]);
      const faults = {
        [`/orders/${lost.id}/inventory/relocate`]: 'server_error',
        [`/orders/${applied.id}/inventory/relocate`]: 'reply_lost',
      };
      world.hooks.set(shop.id, ({ path }) => faults[path]);
      const [first, second] = await Promise.all([shop.start(lost), shop.start(applied)]);
      await shop.comesTo(second, { state: 'confirmed' });
      await shop.comesTo(first, {
        state: 'exception',
        evidence: { allocation_shows: 'unmoved', quantities_show: 'moved' },
      });
      expect((await shop.cli('relocate', 'show', first.id)).stdout).toMatch(
        /Item 9001 ×2 at 500200 +100, read .* 98, read .* moved/,
      );
    },
  );

  it.concurrent('is tried again by a policy, as often as it allows', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    await shop.does('/relocation-policy', { retries: 1 }, 'PUT');
    shop.meets('server_error', 'html_page');
    await shop.start(order);
    await until(async () =>
      expect(await shop.all('/relocations')).toMatchObject([
        { state: 'exception', requested_by: 'policy', evidence: { clearly_unmoved: true } },
        { state: 'closed' },
      ]),
    );
    await setTimeout(2_000);
    expect([shop.sent().length, (await shop.all('/relocations')).length]).toEqual([2, 2]);
  });

  it.concurrent(
    'where Salla shows no branch is for a person, who may then compensate; a 200 there is unverified',
    async () => {
      const [shop, order, other] = await Mover.with(world, [BASKET, [[COFFEE, 2]]], {
        readings: { branchShownBy: 'nothing' },
      });
      await shop.does('/relocation-policy', { retries: 3 }, 'PUT');
      expect((await shop.relocate(other, { source: DAMMAM })).state).toBe('rejected');
      world.hooks.set(shop.id, ({ path }) =>
        path === `/orders/${order.id}/inventory/relocate` && shop.sent(order).length === 0
          ? 'reply_lost'
          : undefined,
      );
      const [relocation, accepted] = await Promise.all([shop.relocate(order), shop.relocate(other)]);
      expect([relocation, accepted]).toMatchObject([
        { state: 'exception', next_actions: ['review'], evidence: { allocation_shows: 'unclear' } },
        { state: 'accepted_unverified', moved: true },
      ]);
      expect((await shop.relocate(other, { operation_key: 'second' })).failed_question).toBe(4);
      expect((await shop.fix(relocation, 'retry')).body.code).toBe('not_allowed');
      expect(
        (await shop.cli('relocate', 'review', relocation.id, '--moved', '--reason', 'The dashboard shows it'))
          .code,
      ).toBe(0);
      await shop.holds('9001', { [RIYADH]: [], [JEDDAH]: ['order×3'] });
      await shop.fix(relocation, 'compensate');
      await shop.comesTo(relocation, { state: 'compensated' });
      await shop.holds('9001', { [RIYADH]: ['order×3'], [JEDDAH]: [] });
      expect([order.branch, shop.sent(order).length]).toEqual([500100, 2]);
    },
  );
});

describe('downstream', () => {
  it.concurrent('each system acknowledges for itself, by API or by topic', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    for (const system of ['erp', 'picking', 'warehouse']) await shop.does(`/systems/${system}`, {}, 'PUT');
    const run = () =>
      shop.cli('relocate', String(order.id), '--to', JEDDAH, '--reason', 'closer', '--key', 'k');
    expect(await run()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/is confirmed.\n.*\nYet to acknowledge it: erp, picking, warehouse/),
    });
    expect([(await run()).code, shop.sent().length]).toEqual([0, 1]);

    const acknowledge = (system, operation_key = 'k') =>
      shop.send('/relocations/acknowledgements', { operation_key, system, reference: 'T-1' });
    const replies = [
      await acknowledge('erp'),
      await acknowledge('erp'),
      await acknowledge('crm'),
      await acknowledge('erp', 'other'),
    ];
    expect(replies.map(({ status, body }) => body.missing ?? status)).toEqual([
      ['picking', 'warehouse'],
      ['picking', 'warehouse'],
      422,
      404,
    ]);
    const acknowledgement = { operation_key: 'k', system: 'warehouse', reference: null };
    await shop.publish(orderCommands, [
      { type: 'relocation.acknowledge', order_id: String(order.id), acknowledgement },
    ]);
    const relocation = await shop.comesTo(replies[0].body, { missing: ['picking'] });
    expect((await kindsIn(shop, relocation)).filter((kind) => kind === 'acknowledgement')).toHaveLength(2);
    expect([
      (await shop.all('/relocations', 'missing=picking')).length,
      await shop.all('/relocations', 'missing=erp'),
    ]).toEqual([1, []]);
    await world.api(shop.store, '/systems/picking', { method: 'DELETE' });
    await shop.comesTo(relocation, { missing: [] });
  });
});

describe('a drain', () => {
  it.concurrent('shows its plan, gives no unit to two orders, and leaves what nobody can fill', async () => {
    const orders = [4, 4, 2, 9].map((units) => [[DATES, units]]);
    const [shop, ...placed] = await Mover.with(world, orders, { units: 5 });
    await shop.does('/relocation-policy', { priority: [DAMMAM] }, 'PUT');
    expect((await shop.cli('relocate', 'where', String(placed[0].id))).stdout).toMatch(
      /1 +500300 +1=4 +It has every unit. It is the store's choice number 1.*\n2 +500200/,
    );
    const drain = (...flags) => shop.cli('relocate', 'drain', RIYADH, '--reason', 'closing', ...flags);
    expect((await drain()).stdout).toMatch(
      /500300 +all.*\n.*500200 +all.*\n.*stays .* with 1 of 2\n.*stays[^]*Nothing was changed/,
    );
    expect(await shop.all('/relocations')).toEqual([]);

    const { id, moves, left } = JSON.parse((await drain('--split', '--yes', '--json')).stdout);
    expect([moves.length, left]).toMatchObject([4, [{ order_id: String(placed[3].id) }]]);
    expect((await shop.does('/drains', { branch: RIYADH, reason: 'again', split: true })).moves).toEqual([]);
    await until(async () =>
      expect((await shop.all('/relocations', `drain_id=${id}`)).map(({ state }) => state)).toEqual(
        Array(4).fill('confirmed'),
      ),
    );
    expect(placed.map(truthOf)).toEqual([
      ['1×4 at 500300'],
      ['1×4 at 500200'],
      ['1×1 at 500200', '1×1 at 500300'],
      ['1×9 at 500100'],
    ]);
  });
});

describe('a worker that wakes after its lease has gone', () => {
  it('sends nothing, and commits nothing', async () => {
    const [shop, order] = await Mover.with(world, [BASKET]);
    const frozen = new EventEmitter();
    world.hooks.set(shop.id, ({ path }) => {
      if (path !== '/orders/items' || !world.hooks.delete(shop.id)) return;
      world.sanad.process.signal('SIGSTOP');
      frozen.emit('now');
    });
    const [relocation] = await Promise.all([
      shop.start(order, { items: [{ id: '1', quantity: 1 }] }),
      once(frozen, 'now'),
    ]);
    try {
      // As a server does with a client that has gone quiet: this frees the bus's readers and any open transaction.
      await world.sanad.sql(
        'orders',
        `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE starts_with(datname, split_part(current_database(), '_', 1)) AND pid <> pg_backend_pid()`,
      );
      const successor = new Mover(world, shop.store);
      successor.sanad = await new Sanad('embedded', world.sanad.env).start();
      await successor.comesTo(relocation, { state: 'confirmed' });
    } finally {
      world.sanad.process.signal('SIGCONT');
    }
    await until(async () => expect(await world.sanad.metrics()).toMatch(/sanad_leases_lost_total [1-9]/));
    await setTimeout(2_000);
    expect([shop.sent().length, truthOf(order)[1]]).toEqual([1, '1×2 at 500100']);
    expect((await kindsIn(shop, relocation)).filter((kind) => kind === 'request')).toHaveLength(1);
  });
});
