import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { byId, rawPayload, SOURCES, toObservation, TYPES } from '../model/observation';
import { DEFAULT_POLICY } from '../model/policy';
import { PRESETS } from '../model/presets';
import { derive } from './derive';
import { addSallaObservation, raisesDoubt } from './salla-facts';

const at = (hours) => new Date(Date.parse('2026-03-01T00:00:00Z') + hours * 3_600_000).toISOString();
const CARRIERS = new Map(Object.entries(PRESETS));

const aSallaShipment = (changes = {}) => ({
  ...{ id: '7', order_id: '2001', is_read: false, stamp: at(1), is_return: false, status: 'created' },
  ...{ carrier_id: '1723506348', carrier_name: 'سمسا', shipping_number: 'WB7', tracking_number: null },
  ...{ branch_id: '500100', created_at: at(1), lines: null, history: [], ...changes },
});

function reported(source, type, hours, { carrier = null, event_id = null, time = at(hours) } = {}) {
  const origin = { source, carrier, received_at: at(48), verification: 'api_key', actor: null };
  const statement = { subject: byId('7'), type, time, timezone: null, event_id };
  return { ...toObservation(origin, statement, rawPayload(Buffer.from('{}'))), twin: null };
}

const reviewOf = ({ id }, verdict) => ({
  observation_id: id,
  verdict,
  actor: 'a',
  reason: 'why',
  previous: null,
  reviewed_at: at(50),
});

function given(observations, { sightings = [aSallaShipment()], reviews = [], policy = {} } = {}) {
  const facts = sightings.reduce(
    (stored, observation) => addSallaObservation(stored, observation),
    undefined,
  );
  const derived = derive(
    { id: '7', facts, observations, reviews },
    { policy: { ...DEFAULT_POLICY, ...policy }, carriers: CARRIERS },
  );
  const verdictOf = (item) => derived.assessed.find(({ observation }) => observation === item);
  return { ...derived.shipment, conflicts: derived.conflicts, verdicts: observations.map(verdictOf) };
}

describe('the pickup time', () => {
  const [carrier, warehouse, operator] = [
    reported('carrier', 'picked_up', 10),
    reported('warehouse', 'picked_up', 9),
    reported('operator', 'picked_up', 8),
  ];

  it("is the most trusted witness's, and each that is too far from it is a conflict", () => {
    expect(given([operator, warehouse, carrier, reported('driver', 'picked_up', 10.25)])).toMatchObject({
      status: 'in_transit',
      picked_up_at: at(10),
      pickup_source: 'carrier',
      conflicts: [warehouse, operator].map(({ id }) => ({
        rule: 'higher_trust',
        open: true,
        observations: [{ id: carrier.id }, { id }],
      })),
    });
  });

  it("follows the store's own order of trust", () => {
    const policy = { trust: ['warehouse', 'carrier', 'driver', 'operator'] };
    expect(given([carrier, warehouse], { policy }).picked_up_at).toBe(at(9));
  });

  it("is the earliest of one source's scans", () => {
    expect(given([reported('carrier', 'picked_up', 12), carrier])).toMatchObject({
      picked_up_at: at(10),
      conflicts: [{ rule: 'earliest' }],
    });
  });

  it('goes to a lower source only by review, and the last review counts', () => {
    const after = (...reviews) => given([carrier, warehouse, operator], { reviews });
    expect(after(reviewOf(operator, 'uphold'))).toMatchObject({
      picked_up_at: at(8),
      conflicts: Array(2).fill({ rule: 'review', open: false }),
    });
    expect(after(reviewOf(operator, 'uphold'), reviewOf(warehouse, 'uphold')).picked_up_at).toBe(at(9));
    expect(after(reviewOf(operator, 'uphold'), reviewOf(operator, 'reject')).picked_up_at).toBe(at(10));
    expect(after(reviewOf(carrier, 'reject')).picked_up_at).toBe(at(9));
  });

  it('is never the time of a label, a plan, a hub scan or a status in Salla, which at most bound it', () => {
    const others = [
      reported('carrier', 'SH014', 2, { carrier: 'aramex' }),
      reported('carrier', 'pickup_planned', 3),
      reported('warehouse', 'ready', 4),
    ];
    expect(given(others)).toMatchObject({
      status: 'label_created',
      ready_at: at(4),
      picked_up_at: null,
      pickup_bound: null,
    });
    const observations = [aSallaShipment({ status: 'shipped', stamp: at(12) })];
    expect(given(others, { sightings: observations })).toMatchObject({
      picked_up_at: null,
      pickup_bound: { no_later_than: at(12), basis: 'salla_history' },
    });
    expect(
      given([reported('carrier', 'AF', 11, { carrier: 'smsa' })], { sightings: observations }),
    ).toMatchObject({
      status: 'in_transit',
      picked_up_at: null,
      pickup_bound: { no_later_than: at(11), basis: 'first_scan' },
    });
  });
});

describe('a breach', () => {
  it.each([
    [/before the shipment existed/, reported('carrier', 'picked_up', 0.9)],
    [/in the future/, reported('carrier', 'picked_up', 48.1)],
    [
      /comes from dhl, and Salla gives this shipment to سمسا/,
      reported('carrier', 'PU', 5, { carrier: 'dhl' }),
    ],
    [/after the delivery, which Salla recorded/, reported('carrier', 'picked_up', 31)],
    [/after the delivery, at/, reported('carrier', 'picked_up', 21)],
  ])('is quarantined with the reason %s, until a person upholds it', (reason, pickup) => {
    const all = [pickup, reported('carrier', 'delivered', 20)];
    const observations = [aSallaShipment({ status: 'delivered', stamp: at(30) })];
    expect(given(all, { sightings: observations })).toMatchObject({
      picked_up_at: null,
      verdicts: [{ state: 'quarantined', reason: expect.stringMatching(reason) }, { state: 'accepted' }],
    });
    expect(given(all, { sightings: observations, reviews: [reviewOf(pickup, 'uphold')] }).picked_up_at).toBe(
      pickup.occurred_at,
    );
  });

  it('is not made of a small skew', () => {
    expect(
      [0.95, 48.05].map((hours) => given([reported('carrier', 'picked_up', hours)]).picked_up_at),
    ).toEqual([at(0.95), at(48.05)]);
  });

  it("falls on a lower source's delivery that would unseat a higher source's pickup", () => {
    expect(given([reported('operator', 'delivered', 5), reported('carrier', 'picked_up', 9)])).toMatchObject({
      picked_up_at: at(9),
      delivered_at: null,
      verdicts: [{ state: 'quarantined' }, { state: 'accepted' }],
    });
  });

  it('falls on a delivery after which a more trusted source still had the parcel', () => {
    const [delivery, returning] = [reported('driver', 'delivered', 11), reported('carrier', 'returning', 12)];
    expect(given([delivery, returning])).toMatchObject({
      status: 'returning',
      delivered_at: null,
      verdicts: [{ state: 'quarantined' }, {}],
    });
    expect(given([delivery, reported('carrier', 'out_for_delivery', 11.1)]).delivered_at).toBe(at(11));
    expect(given([delivery, returning], { reviews: [reviewOf(delivery, 'uphold')] }).delivered_at).toBe(
      at(11),
    );
  });

  it('stands for a time in doubt, whoever upholds it', () => {
    const pickup = reported('carrier', 'picked_up', 0, { time: '2026-03-01 09:00' });
    expect(given([pickup], { reviews: [reviewOf(pickup, 'uphold')] }).verdicts).toMatchObject([
      { state: 'quarantined', reason: expect.stringContaining('no zone was declared') },
    ]);
  });
});

it.each([
  ['cancelled', [], 'cancelled'],
  ['cancelled', [reported('carrier', 'picked_up', 5)], 'exception'],
  ['lost', [reported('carrier', 'picked_up', 5)], 'exception'],
  ['created', [reported('carrier', 'exception', 5)], 'exception'],
  [
    'shipped',
    [reported('carrier', 'exception', 5), reported('carrier', 'out_for_delivery', 6)],
    'out_for_delivery',
  ],
  ['shipped', [reported('carrier', 'delivered', 5), reported('carrier', 'in_transit', 6)], 'delivered'],
  ['a_new_status', [], 'label_created'],
])('takes the status from %s in Salla and the scans (%#)', (status, observations, expected) => {
  expect(given(observations, { sightings: [aSallaShipment({ status })] }).status).toBe(expected);
});

describe('a delivery', () => {
  const scan = (type, hours) => reported('carrier', type, hours);
  const inSalla = (...statuses) =>
    statuses.map((status, place) => aSallaShipment({ status, stamp: at(6 + 10 * place) }));
  const [returning, retried, delivered] = [
    scan('returning', 5),
    scan('out_for_delivery', 9),
    scan('delivered', 10),
  ];

  it.each([
    ['back at the store', [returning, delivered], inSalla('return_to_origin'), 'returning ignored'],
    [
      'that may be a second attempt',
      [returning, retried, delivered],
      inSalla('return_to_origin'),
      'returning quarantined',
    ],
    [
      'after a return that Salla does not show',
      [returning, delivered],
      inSalla('shipped'),
      'returning quarantined',
    ],
    [
      'of a parcel that only Salla has as returning',
      [delivered],
      inSalla('return_to_origin'),
      'returning quarantined',
    ],
    [
      'back at the store, which Salla repeats',
      [returning, delivered],
      inSalla('return_to_origin', 'delivered'),
      'returning quarantined',
    ],
    [
      'that the carrier then takes back',
      [scan('returning', 12), delivered],
      inSalla('shipped'),
      'returning quarantined',
    ],
    [
      'that a failed attempt follows',
      [scan('exception', 12), delivered],
      inSalla('delivered'),
      'exception quarantined',
    ],
    ['that Salla later has as lost', [delivered], inSalla('shipped', 'lost'), 'exception quarantined'],
    ['of only a part', [delivered], inSalla('partially_delivered'), 'exception quarantined'],
    [
      'after a failed attempt',
      [scan('exception', 5), delivered],
      inSalla('unable_to_deliver'),
      'delivered accepted',
    ],
    [
      'that a driver reports, before the customer sends it back',
      [reported('driver', 'returning', 30), delivered],
      inSalla('shipped'),
      'delivered accepted',
    ],
  ])('%s', (_, scans, observations, expected) => {
    const { status, verdicts, delivered_at } = given(scans, { sightings: observations });
    expect(`${status} ${verdicts.at(-1).state}`).toBe(expected);
    expect(delivered_at).toBe(status === 'delivered' ? at(10) : null);
  });

  it('after a return stands once a person upholds it', () => {
    const reviews = [reviewOf(delivered, 'uphold')];
    expect(given([returning, delivered], { sightings: inSalla('return_to_origin'), reviews })).toMatchObject({
      status: 'delivered',
      delivered_at: at(10),
    });
  });

  it.each([
    [inSalla('return_to_origin', 'delivered'), 'returning'],
    [inSalla('delivered', 'shipped'), 'in_transit'],
    [inSalla('delivered', 'shipped').toReversed(), 'in_transit'],
    [
      [...inSalla('delivered'), aSallaShipment({ status: 'shipped', is_read: true, stamp: at(6.01) })],
      'delivered',
    ],
  ])('that only Salla reports follows its other statuses (%#)', (observations, status) => {
    expect(given([], { sightings: observations }).status).toBe(status);
  });
});

it('stays delivered when its label is voided afterwards', () => {
  const observations = [
    aSallaShipment({ status: 'delivered' }),
    aSallaShipment({ status: 'cancelled', stamp: at(9) }),
  ];
  expect(given([], { sightings: observations })).toMatchObject({ status: 'delivered', has_left: true });
});

it('asks for a read only where the clocks cannot say which status is newer', () => {
  const doubts = (stored, outcome) =>
    raisesDoubt(
      addSallaObservation(undefined, aSallaShipment(stored)),
      aSallaShipment({ status: 'shipped', ...outcome }),
    );
  expect(
    [0.99, 1, 1.01, 2].map((hours) => doubts({ status: 'cancelled' }, { is_read: true, stamp: at(hours) })),
  ).toEqual([true, true, true, false]);
  expect([doubts({}, {}), doubts({ is_read: true, stamp: at(1.01) }, {})]).toEqual([true, true]);
  expect([
    doubts({}, { stamp: at(1.01) }),
    doubts({ stamp: at(1.01) }, {}),
    doubts({}, { is_read: true }),
  ]).toEqual([false, false, false]);
});

it('is the same shipment, with the same conflicts, in any order and with any repeats', () => {
  const hours = fc.integer({ min: 0, max: 100 }).map((half) => half / 2);
  const maybe = (...values) => fc.constantFrom(null, ...values);
  const observation = fc
    .tuple(
      fc.constantFrom(...SOURCES),
      fc.constantFrom('picked_up', 'picked_up', 'delivered', 'PU', ...TYPES),
      hours,
      maybe(null, 'smsa', 'dhl'),
    )
    .map(([source, type, time, carrier]) =>
      reported(source, type, time, { carrier: source === 'carrier' ? carrier : null }),
    );
  const sallaShipment = fc
    .record({
      is_read: fc.boolean(),
      stamp: maybe(at(1), at(2), at(30)),
      status: maybe('creating', 'created', 'in_progress', 'shipped', 'delivered', 'lost', 'cancelled'),
      shipping_number: maybe('WB7', 'WB8'),
      carrier_name: maybe('سمسا', 'DHL Express'),
      history: fc.constantFrom([], [{ status: 'shipped', at: at(3) }]),
    })
    .map(aSallaShipment);
  const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
  const cases = fc
    .tuple(
      fc.uniqueArray(observation, { maxLength: 10, selector: ({ event_key }) => event_key }),
      fc.array(sallaShipment, { minLength: 1, maxLength: 5 }),
    )
    .chain(([observations, sallaShipments]) =>
      fc.record({
        first: fc.constant({ observations, sightings: sallaShipments }),
        observations: shuffled(observations),
        sightings: shuffled([...sallaShipments, ...sallaShipments]),
        reviews: fc.shuffledSubarray(observations, { maxLength: Math.min(2, observations.length) }),
        verdict: fc.constantFrom('uphold', 'reject'),
        trust: shuffled([...SOURCES]),
      }),
    );
  let disputed = 0;
  fc.assert(
    fc.property(cases, ({ first, observations, sightings, reviews, verdict, trust }) => {
      const terms = { reviews: reviews.map((review) => reviewOf(review, verdict)), policy: { trust } };
      const item = given(first.observations, { ...terms, sightings: first.sightings });
      const other = given(observations, { ...terms, sightings });
      expect({ ...other, verdicts: new Set(other.verdicts) }).toEqual({
        ...item,
        verdicts: new Set(item.verdicts),
      });
      if (item.picked_up_at && item.delivered_at) expect(item.picked_up_at <= item.delivered_at).toBe(true);
      disputed += Number(item.conflicts.length > 0);
    }),
    { seed: 6, numRuns: sized(500, 20_000) },
  );
  expect(disputed).toBeGreaterThan(25);
});
