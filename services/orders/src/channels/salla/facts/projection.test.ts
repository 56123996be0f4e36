import { readWebhook, sampleWebhook } from '@sanad/salla';
import { anOrder, minutesLater, sized } from '@sanad/testing';
import fc from 'fast-check';
import { runInThisContext } from 'node:vm';
import { changesBetween, toRevision } from '../../../lifecycle/revision';
import { Journal } from '../../../payments/journal/journal';
import { FactsCodec } from '../merge/facts-codec';
import { addObservation } from '../merge/merge-facts';
import { channelOrderFromFacts } from './channel-order-from-facts';

const codec = new FactsCodec();
const [DATES, COFFEE] = anOrder({}).lines;
const OUD = { ...DATES, id: '13', productId: '93', sku: 'OUD', quantity: 3 };

const NOTICES = new WeakMap();

/** What Salla says at `minute`. `payload` overrides its JSON, and `seen` the observation made of it. */
function says(minute, { event = 'order.updated', payload = {}, seen = {}, ...order } = {}) {
  const body = sampleWebhook(event, anOrder({ updatedAt: minutesLater(minute), ...order }), payload);
  const { observation, payment } = readWebhook(body, new Date(minutesLater(600)));
  const reported = { ...observation, ...seen };
  if (payment) NOTICES.set(reported, payment);
  return reported;
}

/** Facts go through their stored form between observations, as they do between transactions. */
function project(...observations) {
  const now = minutesLater(600);
  const [journal, notices] = [new Journal(now), new Map()];
  let facts, revision;
  for (const seen of observations) {
    facts = codec.decode(codec.encode(addObservation(facts, seen)));
    const notice = NOTICES.get(seen);
    if (notice) notices.set(notice.id, notice);
    const payments = [...notices.values()].sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
    const { channelOrder } = channelOrderFromFacts('2001', facts, journal, {
      statusMap: {},
      payments,
      missing: false,
      now,
    });
    revision = toRevision(channelOrder, journal, undefined);
  }
  return { facts, snapshot: revision.snapshot, contact: revision.contact };
}

const orderAfter = (...observations) => project(...observations).snapshot;
const bothWays = (a, b) => [orderAfter(a, b), orderAfter(b, a)];
const quantities = (order) => order.lines.map((line) => `${line.quantity} ${line.sku}`);

describe('any order and repetition of the same observations', () => {
  // Jest's `process` is a copy; only the real one moves the clock's zone.
  const machine = runInThisContext('process').env;
  const ownZone = machine.TZ;
  const ZONES = { UTC: 0, 'America/Los_Angeles': 480, 'Asia/Kathmandu': -345, 'Pacific/Kiritimati': -840 };
  afterAll(() => (ownZone ? (machine.TZ = ownZone) : delete machine.TZ));

  function inZone(zone, run) {
    machine.TZ = zone;
    expect(new Date('2026-03-01').getTimezoneOffset()).toBe(ZONES[zone]);
    return run();
  }

  const blanked = fc.subarray([
    'amounts',
    'items',
    'customer',
    'shipping',
    'status',
    'date',
    'updated_at',
    'payment_method',
  ]);
  const extras = fc.constantFrom(
    {},
    { payment_actions: { remaining_action: { paid_amount: 0, remaining_amount: 9 } } },
    { payment_actions: { remaining_action: { paid_amount: 5, remaining_amount: 4 } } },
    {
      draft: true,
      shipments: [
        {
          shipping_number: 'W1',
          ship_to: { city: 'الرياض', address_line: 'شارع المثال 1', short_address: 'A' },
        },
      ],
    },
    { payment_actions: { refund_action: { paid_amount: 50 } }, accepted_payment_methods: ['cod'] },
    { items: [{ id: 12, quantity: 7 }, null] },
  );
  const statement = fc.record({
    // Few distinct minutes, so that ties are common. The last is too far ahead to be believed.
    minute: fc.constantFrom(0, 1, 2, 3, 9_999),
    event: fc.constantFrom(
      ...[
        'created',
        'updated',
        'status.updated',
        'cancelled',
        'refunded',
        'deleted',
        'shipment.created',
        'shipment.cancelled',
        'shipment.return.created',
      ].map((name) => `order.${name}`),
    ),
    stage: fc.constantFrom(
      'payment_pending',
      'under_review',
      'in_progress',
      'completed',
      'shipped',
      'delivered',
      'restored',
      'canceled',
      'wrapping',
    ),
    paymentMethod: fc.constantFrom('mada', 'cod', 'waiting', 'bank'),
    currency: fc.constantFrom('SAR', 'KWD'),
    lines: fc
      .shuffledSubarray([DATES, { ...COFFEE, sku: '' }, OUD])
      .chain((lines) =>
        fc.tuple(...lines.map((line) => fc.nat(3).map((quantity) => ({ ...line, quantity })))),
      ),
    payload: fc
      .tuple(blanked, extras)
      .map(([names, extra]) => ({ ...Object.fromEntries(names.map((name) => [name, null])), ...extra })),
    seen: fc.constantFrom(
      {},
      {},
      { source: 'read' },
      { source: 'read', observed_at: minutesLater(601) },
      { source: 'list', stamp: null },
    ),
  });
  const arrivals = fc
    .array(statement, { minLength: 1, maxLength: 8 })
    .chain((reported) => fc.tuple(fc.constant(reported), fc.subarray(reported)))
    .chain(([reported, repeats]) =>
      fc.tuple(
        fc.constant(reported),
        fc.shuffledSubarray([...reported, ...repeats], { minLength: reported.length + repeats.length }),
      ),
    );
  const observe = (reported) => reported.map(({ minute, ...rest }) => says(minute, rest));

  it("ends in the same order, in any machine's time zone", () => {
    const property = fc.property(
      arrivals,
      fc.constantFrom(...Object.keys(ZONES)),
      ([reported, shuffled], zone) => {
        const expected = inZone('UTC', () => project(...observe(reported)));
        const actual = inZone(zone, () => project(...observe(shuffled)));
        // Cash is captured at the total that was known when the delivery arrived, and a later edit leaves it so.
        const dependsOnArrival = ({ payment_method, milestones }) =>
          payment_method === 'cod' && milestones.delivered;
        const comparable = ({ snapshot }) =>
          dependsOnArrival(snapshot)
            ? {
                ...snapshot,
                payments: snapshot.payments?.cod?.state,
                states: { ...snapshot.states, payment: null },
              }
            : snapshot;
        expect(comparable(actual)).toEqual(comparable(expected));
        expect(actual.contact).toEqual(expected.contact);
      },
    );
    fc.assert(property, { seed: 2026, numRuns: sized(500, 20_000) });
  }, 600_000);

  it('makes no new version out of a repeat, and keeps no more facts for it', () => {
    const property = fc.property(arrivals, ([reported]) => {
      const once = project(...observe(reported));
      const twice = project(...observe(reported), ...observe(reported));
      expect(changesBetween(JSON.parse(JSON.stringify(once)), JSON.parse(JSON.stringify(twice)))).toEqual({});
      expect(twice.facts.observations).toHaveLength(once.facts.observations.length);
    });
    fc.assert(property, { seed: 2026, numRuns: 200 });
  });
});

describe('merging', () => {
  it('never lets older replace newer', () => {
    for (const order of bothWays(says(1, { stage: 'in_progress' }), says(2, { stage: 'under_review' }))) {
      expect(order.status).toBe('under_review');
    }
  });

  it('lets an absent field erase nothing', () => {
    const light = says(2, { stage: 'in_progress', payload: { items: [], amounts: null, shipping: '' } });
    expect(project(says(1), light)).toMatchObject({
      snapshot: {
        status: 'in_progress',
        total: { amount: '204.13' },
        lines: [{ sku: 'DATES' }, { sku: 'COFFEE' }],
      },
      contact: { shipping_address: { city: 'الرياض' } },
    });
  });

  it('advances the stamp on an observation that changes nothing', () => {
    expect(orderAfter(says(1), says(3), says(2, { stage: 'canceled' })).status).toBe('under_review');
  });

  it('follows an edit of the lines, and a line that is taken off', () => {
    const edit = says(2, { lines: [{ ...DATES, quantity: 1 }, OUD] });
    for (const order of bothWays(says(1), edit)) expect(quantities(order)).toEqual(['1 DATES', '3 OUD']);
    expect(orderAfter(says(1), says(2, { lines: [] })).lines).toEqual([]);
  });

  it("keeps a line's item when a newer payload leaves it out, and the lines that a parcel leaves out", () => {
    const parcel = says(2, {
      event: 'order.shipment.created',
      payload: { items: [{ id: 11, quantity: 2 }] },
    });
    expect(orderAfter(says(1), parcel).lines).toMatchObject([{ id: '11', item: '91' }, { id: '12' }]);
  });

  it.each(['order.shipment.created', 'order.shipment.return.created'])(
    'takes no quantity from a newer %s',
    (event) => {
      const parcel = says(2, { event, lines: [{ ...DATES, quantity: 1 }] });
      for (const order of bothWays(says(1), parcel))
        expect(quantities(order)).toEqual(['2 DATES', '1 COFFEE']);
    },
  );

  it('is complete only once it knows every line, with its quantity and price', () => {
    const parcel = { event: 'order.shipment.created' };
    const { items } = JSON.parse(sampleWebhook('order.created', anOrder({})).toString()).data;
    expect(orderAfter(says(1, parcel)).complete).toBe(true);
    expect(orderAfter(says(1, { ...parcel, payload: { items: items.slice(1) } })).complete).toBe(false);
    expect(orderAfter(says(1, { payload: { items: [{ id: 11 }] } })).complete).toBe(false);
  });

  it("prefers the order's own time to a status entry's", () => {
    const entry = says(2, { event: 'order.status.updated', placedAt: minutesLater(-180) });
    expect(orderAfter(entry).placed_at).toBe(minutesLater(-180));
    for (const order of bothWays(says(1), entry)) expect(order.placed_at).toBe(minutesLater(0));
  });

  it('keeps a National Address for as long as the address is the same', () => {
    const shipTo = { city: 'الرياض', address_line: 'شارع المثال 1', short_address: 'RRRD2929' };
    const full = says(1, { payload: { shipments: [{ ship_to: shipTo }] } });
    const moved = says(3, { payload: { shipping: { address: { city: 'جدة' } } } });
    expect(project(full, says(2)).contact.shipping_address).toMatchObject({
      district: 'حي المثال',
      short_address: 'RRRD2929',
    });
    expect(project(full, moved).contact.shipping_address).toMatchObject({ city: 'جدة', short_address: null });
  });

  it('keeps only the observations that still matter', () => {
    expect(project(...[1, 2, 3, 4, 5].map((minute) => says(minute))).facts.observations).toHaveLength(1);
  });

  it('takes a milestone even from a stale observation', () => {
    for (const order of bothWays(says(1, { stage: 'shipped' }), says(2, { stage: 'canceled' }))) {
      expect(order).toMatchObject({
        status: 'cancelled',
        milestones: { paid: true, shipped: true, delivered: false },
      });
    }
  });

  it.each([
    ['a read over a webhook', { stage: 'in_progress' }, { stage: 'under_review', seen: { source: 'read' } }],
    [
      'the later read',
      { stage: 'in_progress', seen: { source: 'read' } },
      { stage: 'under_review', seen: { source: 'read', observed_at: minutesLater(700) } },
    ],
    [
      'the status that is further along',
      { stage: 'payment_pending', seen: { sent_at: minutesLater(9) } },
      { stage: 'under_review' },
    ],
    [
      'a webhook over a list row',
      { stage: 'in_progress', seen: { source: 'list', stamp: null } },
      { stage: 'under_review' },
    ],
  ])('settles a tie for %s', (_, loser, winner) => {
    for (const order of bothWays(says(1, loser), says(1, winner))) expect(order.status).toBe('under_review');
  });
});

describe('states', () => {
  const paidAndOwing = (paid, remaining) => ({
    payment_actions: { remaining_action: { paid_amount: paid, remaining_amount: remaining } },
  });
  const refunding = (...amounts) => ({
    payment_actions: { refund_action: { refunded_transactions: amounts.map((amount) => ({ amount })) } },
  });
  const entry = { event: 'order.status.updated' };
  const cod = { paymentMethod: 'cod' };

  it.each([
    ['awaiting_payment: pending pending unallocated not_shipped none', [{ stage: 'payment_pending' }]],
    ['draft: pending pending unallocated not_shipped none', [{ payload: { is_price_quote: true } }]],
    ['under_review: confirmed captured unallocated not_shipped none', [{}]],
    ['under_review: pending pending unallocated not_shipped none', [cod]],
    ['under_review: pending pending unallocated not_shipped none', [{ paymentMethod: 'bank' }]],
    ['under_review: pending pending unallocated not_shipped none', [{ payload: paidAndOwing(0, 204.13) }]],
    [
      'under_review: confirmed partially_captured unallocated not_shipped none',
      [{ payload: paidAndOwing(100, 104.13) }],
    ],
    ['in_progress: confirmed pending allocated not_shipped none', [{ ...cod, stage: 'in_progress' }]],
    [
      'ready_to_ship: confirmed captured allocated label_created none',
      [{ stage: 'completed', event: 'order.shipment.created' }],
    ],
    [
      'under_review: confirmed captured unallocated not_shipped none',
      [{ event: 'order.shipment.created' }, { event: 'order.shipment.cancelled' }],
    ],
    [
      'delivered: closed captured fulfilled not_shipped none',
      [{ stage: 'completed', payload: { features: { shippable: false, digitalable: true } } }],
    ],
    ['shipped: confirmed pending fulfilled in_transit none', [{ ...cod, stage: 'delivering' }]],
    ['shipped: confirmed captured fulfilled in_transit none', [{ stage: 'shipped' }, { stage: 'completed' }]],
    ['delivered: closed captured fulfilled delivered none', [{ ...cod, stage: 'delivered' }]],
    [
      'in_progress: confirmed pending allocated not_shipped none',
      [
        { ...cod, stage: 'delivered' },
        { ...cod, ...entry, stage: 'in_progress' },
      ],
    ],
    [
      'cancelled: cancelled pending unallocated not_shipped none',
      [
        { ...cod, stage: 'delivered' },
        { ...cod, stage: 'in_progress', seen: { source: 'read' } },
        { ...cod, stage: 'canceled' },
      ],
    ],
    [
      'shipped: confirmed pending fulfilled in_transit none',
      [
        { ...cod, stage: 'delivered' },
        { ...cod, ...entry, stage: 'delivering' },
      ],
    ],
    // Neither an unconfirmed status nor `completed` takes a delivery back.
    [
      'delivered: closed captured fulfilled delivered none',
      [
        { ...cod, stage: 'delivered' },
        { ...cod, stage: 'in_progress' },
      ],
    ],
    [
      'delivered: closed captured fulfilled delivered none',
      [
        { ...cod, stage: 'delivered' },
        { ...cod, ...entry, stage: 'completed' },
      ],
    ],
    [
      'cancelled: cancelled pending unallocated not_shipped none',
      [{ stage: 'payment_pending' }, { stage: 'canceled' }],
    ],
    ['cancelled: cancelled captured fulfilled exception none', [{ stage: 'shipped' }, { stage: 'canceled' }]],
    ['cancelled: cancelled captured unallocated not_shipped none', [{}, { event: 'order.deleted' }]],
    [
      'cancelled: cancelled refunded unallocated not_shipped none',
      [{ stage: 'canceled', event: 'order.refunded', payload: refunding(204.13) }],
    ],
    [
      'returning: confirmed captured fulfilled delivered requested',
      [{ stage: 'delivered' }, { stage: 'restoring' }],
    ],
    [
      'returning: confirmed captured fulfilled delivered approved',
      [{ stage: 'delivered' }, { stage: 'restoring', event: 'order.shipment.return.created' }],
    ],
    [
      'returned: closed captured fulfilled delivered completed',
      [{ stage: 'delivered' }, { stage: 'restored' }],
    ],
    [
      'returned: closed pending fulfilled exception completed',
      [
        { ...cod, stage: 'shipped' },
        { ...cod, stage: 'restored', event: 'order.refunded' },
      ],
    ],
    [
      'delivered: closed partially_refunded fulfilled delivered none',
      [{ stage: 'delivered', event: 'order.refunded', payload: refunding(50) }],
    ],
    [
      'in_progress: confirmed captured allocated not_shipped none',
      [
        { stage: 'payment_pending', payload: paidAndOwing(0, 204.13) },
        { ...entry, stage: 'in_progress' },
      ],
    ],
    [
      'in_progress: confirmed pending allocated not_shipped none',
      [
        { ...entry, stage: 'in_progress' },
        { stage: 'in_progress', payload: paidAndOwing(0, 204.13) },
      ],
    ],
    [
      'in_progress: confirmed captured allocated not_shipped none',
      [{ payload: { draft: true } }, { ...entry, stage: 'in_progress' }],
    ],
    [
      'ready_to_ship: confirmed captured allocated not_shipped none',
      [{ stage: 'completed', payload: { features: { shippable: false, digitalable: false } } }],
    ],
    ['cancelled: cancelled captured unallocated not_shipped none', [{}, { event: 'order.cancelled' }]],
    [
      'under_review: confirmed captured unallocated not_shipped none',
      [
        { event: 'order.shipment.created' },
        {
          payload: {
            shipping: { shipment: { id: 'W1' } },
            shipments: [{ status: 'cancelled', shipping_number: 'W1' }],
          },
        },
      ],
    ],
    [
      'delivered: closed captured fulfilled delivered none',
      [
        { stage: 'restoring', event: 'order.shipment.return.created' },
        { ...entry, stage: 'delivered' },
      ],
    ],
    [
      'delivered: closed partially_refunded fulfilled delivered none',
      [{ stage: 'delivered', event: 'order.refunded', payload: paidAndOwing(150, 0) }],
    ],
    [
      'delivered: closed refunded fulfilled delivered none',
      [
        { stage: 'delivered', event: 'order.refunded', payload: refunding(100) },
        { stage: 'delivered', event: 'order.refunded', payload: refunding(100, 104.13) },
      ],
    ],
  ])('%s after %j', (expected, steps) => {
    const { status, states } = orderAfter(...steps.map((step, minute) => says(minute, step)));
    expect(`${status}: ${Object.values(states).join(' ')}`).toBe(expected);
  });

  it('shows an unknown status, and keeps the states of the last known one', () => {
    expect(orderAfter(says(1, { stage: 'in_progress' }), says(2, { stage: 'wrapping' }))).toMatchObject({
      status: 'in_progress',
      salla_status: { slug: 'wrapping' },
      flags: ['unknown_status'],
    });
  });
});

describe('money', () => {
  it('is exact in a currency of three decimals', () => {
    expect(orderAfter(says(1, { currency: 'KWD', paymentMethod: 'cod' }))).toMatchObject({
      total: { amount: '20.413', currency: 'KWD' },
      amount_to_collect: { amount: '20.413', currency: 'KWD' },
      flags: [],
    });
  });

  it('collects only what is left after a part payment', () => {
    const payload = { payment_actions: { remaining_action: { paid_amount: 150, remaining_amount: 54.13 } } };
    expect(orderAfter(says(1, { paymentMethod: 'cod', payload }))).toMatchObject({
      amount_to_collect: { amount: '54.13' },
      states: { payment: 'partially_captured' },
    });
  });

  it('has nothing to collect on an order that is prepaid, cancelled or back undelivered', () => {
    expect(orderAfter(says(1, { paymentMethod: 'cod', stage: 'restored' })).amount_to_collect.amount).toBe(
      '0.00',
    );
    expect(orderAfter(says(1)).amount_to_collect.amount).toBe('0.00');
    expect(orderAfter(says(1, { paymentMethod: 'cod', stage: 'canceled' })).amount_to_collect.amount).toBe(
      '0.00',
    );
  });

  it.each([
    [{ sub_total: 100, discounts: [{ discount: '15.00' }], total: 85 }, []],
    [{ sub_total: 100, discounts: [{ discount: '15.00' }], total: 100 }, ['total_mismatch']],
    [{ sub_total: '99.996', total: 100 }, ['amount_rounded']],
  ])("keeps Salla's total in %j, with the flags %j", (amounts, flags) => {
    expect(orderAfter(says(1, { payload: { amounts } }))).toMatchObject({
      total: { amount: `${amounts.total}.00` },
      flags,
    });
  });
});
