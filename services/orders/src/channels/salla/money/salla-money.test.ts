import { readWebhook, sampleWebhook } from '@sanad/salla';
import { anOrder, minutesLater, sized } from '@sanad/testing';
import fc from 'fast-check';
import { toRevision } from '../../../lifecycle/revision';
import { Journal } from '../../../payments/journal/journal';
import { channelOrderFromFacts } from '../facts/channel-order-from-facts';
import { addObservation } from '../merge/merge-facts';

/** `anOrder` is paid with 204.13. */
const TOTAL = 20_413;

function webhook(event, minute, payload = {}, changes = {}) {
  const body = sampleWebhook(event, anOrder({ updatedAt: minutesLater(minute), ...changes }), payload);
  return readWebhook(body, new Date(minutesLater(minute + 1)));
}

const actions = ({
  paid = undefined,
  owed = undefined,
  remaining = null,
  refunds = undefined,
  refunding = null,
}) => ({
  payment_actions: {
    refund_action: {
      paid_amount: paid,
      refund_amount: owed,
      pending_refund_amount: refunding,
      refunded_transactions: refunds?.map((amount) => ({ amount })),
    },
    remaining_action: { paid_amount: paid, remaining_amount: remaining },
  },
});

const created = (changes = {}, payload = {}) => webhook('order.created', 0, payload, changes);
const status = (minute, stage, changes = {}, payload = {}) =>
  webhook('order.status.updated', minute, payload, { ...changes, stage });
const notice = (minute, refunds = undefined, changes = {}) =>
  webhook('order.refunded', minute, actions({ refunds }), changes);
const transaction = (state, minor = TOTAL, id = '1') => ({
  payment: {
    kind: 'transaction',
    id,
    status: state,
    method: 'mada',
    amount: minor === null ? null : { minor, currency: 'SAR' },
    at: minutesLater(0),
    seen_at: minutesLater(0),
  },
});
const note = (minute, minor) => ({
  payment: {
    kind: 'refund_note',
    id: `n${minute}`,
    amount: minor && { minor, currency: 'SAR' },
    at: minutesLater(minute),
  },
  checkedAt: minutesLater(minute + 2),
});
const checked = (minute) => ({ checkedAt: minutesLater(minute) });
const beforeCancel = (stage) => ({
  payment: { kind: 'status_before_cancel', id: 'h', status: stage, at: minutesLater(1) },
});

/** A refund that Sanad has sent, or that a person has recorded. */
const known = (minute, minor, via = 'salla') => ({
  minute,
  act: (journal) =>
    journal.succeed(
      journal.ask({
        kind: 'refund',
        via,
        minor,
        currency: 'SAR',
        sent_at: via === 'salla' ? minutesLater(minute) : null,
      }),
    ),
});
const transfer = (minor) => ({
  act: (journal) => journal.post({ kind: 'capture', key: 't', source: 'outside', minor, currency: 'SAR' }),
});
/** As the first release booked one, from `refund_amount`. */
const guessed = (minor) => ({
  act: (journal) =>
    journal.post({ kind: 'refund', key: 'notice:1', source: 'salla_refund', minor, currency: 'SAR' }),
});
const reverses = (source) => ({
  act: (journal) =>
    journal.reverse(
      journal.standing.find((entry) => entry.source === source),
      { source: 'outside' },
    ),
});

/** Takes each piece of news in turn, as its own transaction, on a clock that follows the news. */
function after(...change) {
  const [entries, operations, stored] = [[], [], new Map()];
  let [now, checkedAt] = [minutesLater(0), null];
  let facts, revision, journal, checkAt;
  for (const { observation, payment, act, minute = 0, checkedAt: readAt } of change) {
    now = [now, observation?.observed_at ?? '', readAt ?? '', minutesLater(minute)].sort().at(-1);
    journal = new Journal(now, entries, operations);
    act?.(journal);
    if (observation) facts = addObservation(facts, observation);
    if (payment) stored.set(payment.id, payment);
    if (readAt > (checkedAt ?? '')) checkedAt = readAt;
    if (!facts) continue;
    const payments = [...stored.values()].sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
    const connectedAt = minutesLater(0);
    const derived = channelOrderFromFacts('2001', facts, journal, {
      statusMap: {},
      payments,
      missing: false,
      now,
      checkedAt,
      connectedAt,
    });
    revision = toRevision(derived.channelOrder, journal, connectedAt);
    checkAt = derived.checkAt();
  }
  const { snapshot: order, findings } = revision;
  const { captured, refunded } = order.payments;
  const summary = [
    order.states.payment,
    captured.amount,
    refunded.amount,
    ...Object.keys(findings).sort(),
  ].join(' ');
  return { gist: summary, order, journal, findings, checkAt };
}

const [bank, cod] = [{ paymentMethod: 'bank' }, { paymentMethod: 'cod' }];
const PAID = actions({ paid: 204.13, remaining: 0 });

describe('a capture', () => {
  it("from the order's own fields is matched by its transaction, and never doubled", () => {
    const { journal } = after(created(), created(), transaction('paid'), created());
    expect(journal.entries.map(({ kind, source }) => `${kind} ${source}`)).toEqual([
      'capture salla_order',
      'match salla_transaction',
    ]);
    expect(journal.standing).toMatchObject([{ minor: TOTAL, reference: '1' }]);
  });

  const accepted = { ...bank, stage: 'in_progress' };
  it.each([
    ['captured 204.13 0.00', [transaction('paid'), created()]],
    ['captured 204.13 0.00', [created(), transaction('paid', 20_000), transaction('paid', 413, '2')]],
    ['partially_captured 200.00 0.00', [created(), transaction('paid', 20_000)]],
    ['captured 204.13 0.00', [created(accepted), transfer(TOTAL)]],
    ['captured 204.13 0.00', [created(accepted), transfer(10_000)]],
    [
      'captured 204.13 0.00',
      [created({ ...bank, stage: 'payment_pending' }), transfer(TOTAL), status(1, 'in_progress', bank)],
    ],
    ['captured 224.13 0.00 refund_due', [created(), transaction('paid'), transfer(2_000)]],
    ['captured 204.13 0.00', [created({ ...cod, stage: 'delivered' }), transfer(5_000)]],
    ['pending 0.00 0.00', [created(), transaction('paid'), transaction('canceled')]],
    ['pending 0.00 0.00', [created({}, PAID), transaction('paid'), transaction('canceled')]],
    ['pending 0.00 0.00', [created(), transaction('canceled'), webhook('order.cancelled', 1)]],
    ['captured 204.13 0.00', [created(), transaction('canceled')]],
    [
      'partially_refunded 204.13 30.00',
      [created({}, PAID), transaction('partial_refunded', 15_000), notice(5, [30])],
    ],
    ['captured 204.13 0.00 payment_conflict', [created(), transaction('paid', null)]],
  ])('comes to "%s" (%#)', (summary, change) => expect(after(...change).gist).toBe(summary));

  it.each([
    ['its transaction', [transaction('partial_refunded', 10_063)]],
    ['no transaction', []],
  ])('does not grow with a line that is added unpaid before a refund, with %s', (_, read) => {
    const paid = actions({ paid: 100.63 });
    for (const figures of [paid, {}]) {
      const change = [
        created({ lines: anOrder({}).lines.slice(1) }, paid),
        webhook('order.products.updated', 1, figures),
      ];
      expect(after(...change, ...read, note(5, 2_000)).gist).toBe('partially_refunded 100.63 20.00');
    }
  });

  it('that a person reverses is reported until it is restored', () => {
    const change = [created(accepted), reverses('salla_order'), status(2, 'shipped', bank)];
    const restores = { act: (journal) => journal.restore(journal.dismissed[0], {}) };
    expect([after(...change).gist, after(...change, restores, status(3, 'delivered', bank)).gist]).toEqual([
      'pending 0.00 0.00 payment_reversed',
      'captured 204.13 0.00',
    ]);
  });
});

describe('a bank transfer that shows as paid', () => {
  const uploaded = created(bank, PAID);
  it.each([
    ['is pending while it is under review', 'pending 0.00 0.00', []],
    ['is captured once the store accepts it', 'captured 204.13 0.00', [status(1, 'in_progress', bank)]],
    [
      'is pending again if the store takes that back',
      'pending 0.00 0.00',
      [status(1, 'in_progress', bank), status(2, 'under_review', bank)],
    ],
    [
      'stays captured when an old payload is sent again',
      'captured 204.13 0.00',
      [status(1, 'in_progress', bank), webhook('order.updated', 2, PAID, bank)],
    ],
    [
      'is not booked if it is returned under review',
      'pending 0.00 0.00 payment_conflict',
      [status(1, 'restored', bank, PAID)],
    ],
    [
      'was never paid if it is cancelled under review',
      'pending 0.00 0.00',
      [status(1, 'canceled', bank, PAID)],
    ],
    [
      'is owed back if it is cancelled later',
      'captured 204.13 0.00 refund_due',
      [status(1, 'in_progress', bank), status(2, 'canceled', bank)],
    ],
    [
      'is owed back if only the history shows the acceptance',
      'captured 204.13 0.00 refund_due',
      [status(2, 'canceled', bank), beforeCancel('in_progress')],
    ],
  ])('%s', (_, summary, change) => expect(after(uploaded, ...change).gist).toBe(summary));
});

describe('a cash order', () => {
  const cashOf = (...change) => {
    const { order, gist } = after(...change);
    return `${gist}, ${order.amount_to_collect?.amount} at the door`;
  };
  const deposit = created(cod, actions({ paid: 50 }));
  const waiting = { paymentMethod: 'waiting', stage: 'in_progress' };
  const withFee = { amounts: { sub_total: 100, cash_on_delivery: 10, total: 110 } };

  it.each([
    ['with a deposit and no remaining amount', 'partially_captured 50.00 0.00, 154.13', [deposit]],
    [
      'whose deposit Salla stops showing at delivery',
      'captured 204.13 0.00, 154.13',
      [deposit, status(1, 'delivered', cod, PAID)],
    ],
    [
      'whose deposit becomes its total before it ships',
      'partially_captured 50.00 0.00 payment_conflict, 154.13',
      [deposit, status(1, 'in_progress', cod, PAID)],
    ],
    [
      'whose balance is then recorded',
      'captured 204.13 0.00, 0.00',
      [deposit, status(1, 'in_progress', cod, PAID), transfer(15_413)],
    ],
    ['that Salla shows as paid from the start', 'pending 0.00 0.00, 204.13', [created(cod, PAID)]],
    [
      'that is `waiting` and accepts only cash',
      'pending 0.00 0.00, 204.13',
      [created(waiting, { accepted_payment_methods: ['cod'] }), status(1, 'completed', waiting)],
    ],
    ['that is `waiting` and has a cash fee', 'pending 0.00 0.00, 110.00', [created(waiting, withFee)]],
    [
      'that is `waiting`, with no sign of its method',
      'pending 0.00 0.00 payment_method_unknown, undefined',
      [created(waiting)],
    ],
    [
      'that is refunded after delivery',
      'partially_refunded 204.13 30.00, 204.13',
      [
        status(1, 'delivered', cod),
        webhook('order.refunded', 2, actions({ paid: 174.13, refunds: [30] }), {
          ...cod,
          stage: 'delivered',
        }),
      ],
    ],
    [
      'that is cancelled straight from delivered',
      'pending 0.00 0.00 delivery_conflict, 0.00',
      [status(1, 'delivered', cod), status(2, 'canceled', cod)],
    ],
    [
      'whose history shows that it was put back before it was cancelled',
      'pending 0.00 0.00, 0.00',
      [status(1, 'delivered', cod), status(3, 'canceled', cod), beforeCancel('in_progress')],
    ],
    [
      'that loses a line after delivery',
      'captured 204.13 0.00 refund_due, 100.63',
      [
        status(1, 'delivered', cod),
        webhook('order.updated', 2, {}, { ...cod, stage: 'delivered', lines: anOrder({}).lines.slice(1) }),
      ],
    ],
  ])('%s comes to "%s"', (_, summary, change) => expect(cashOf(...change)).toBe(`${summary} at the door`));

  it.each([
    [['shipped', 'restoring', 'delivered'], 'pending 0.00 0.00 delivery_conflict'],
    [['shipped', 'restored', 'delivered'], 'pending 0.00 0.00 delivery_conflict'],
    [['delivered', 'restoring', 'delivered'], 'captured 204.13 0.00'],
  ])('whose statuses are %j comes to "%s", in either order of arrival', (stages, summary) => {
    const change = stages.map((stage, at) => status(at + 1, stage, cod));
    expect([after(...change).gist, after(...change.toReversed()).gist]).toEqual([summary, summary]);
  });

  it('counts a refund in Salla and an equal one by hand as one, and asks if they are weeks apart', () => {
    const delivered = { ...cod, stage: 'delivered' };
    const change = [status(1, 'delivered', cod), notice(5, [50], delivered)];
    const weeksLater = known(30_000, 5_000, 'outside');
    expect([
      after(...change, known(60, 5_000, 'outside')).gist,
      after(...change, weeksLater).gist,
      after(...change, weeksLater, known(30_001, 5_000, 'salla_dashboard')).gist,
    ]).toEqual([
      'partially_refunded 204.13 50.00',
      'partially_refunded 204.13 50.00 payment_conflict',
      'partially_refunded 204.13 100.00',
    ]);
  });
});

describe('an order that loses a line', () => {
  const linesOf = (count) => ({
    shippingMinor: 0,
    lines: ['1', '2', '3']
      .slice(0, count)
      .map((id) => ({ id, productId: id, sku: id, name: id, quantity: 1, unitPriceMinor: 17_400 })),
  });
  const placed = (count) => created(linesOf(count), actions({ paid: count * 200.1 }));
  const edited = (count, more = {}) =>
    webhook(
      'order.products.updated',
      10,
      actions({ paid: (count + 1) * 200.1, owed: 200.1, ...more }),
      linesOf(count),
    );
  const refunded = (count, figures) => webhook('order.refunded', 20, actions(figures), linesOf(count));

  it('owes its price to the customer, and has refunded nothing', () => {
    const { gist, findings } = after(placed(2), edited(1));
    expect([gist, findings.refund_due.detail]).toEqual([
      'captured 400.20 0.00 refund_due',
      expect.stringContaining('SAR 200.10 is still owed'),
    ]);
    expect(after(placed(2), edited(1, { refunding: 200.1 })).gist).toBe('captured 400.20 0.00');
  });

  it.each([200.1, 400.2])(
    'keeps its other line paid once that is refunded, with `paid_amount` at %d',
    (paid) => {
      const change = [placed(2), edited(1), refunded(1, { paid, owed: 0, refunds: [200.1] })];
      for (const arrival of [change, change.toReversed()])
        expect(after(...arrival).gist).toBe('partially_refunded 400.20 200.10');
    },
  );

  it.each([550.3, 600.3])(
    'books what was refunded and reports the rest, with `paid_amount` at %d',
    (paid) => {
      const last = refunded(2, { paid, owed: 150.1, refunds: [50] });
      for (const change of [[placed(3), edited(2), last], [last]]) {
        const { gist, findings } = after(...change);
        expect([gist, findings.refund_due.detail]).toEqual([
          'partially_refunded 600.30 50.00 refund_due',
          expect.stringContaining('SAR 150.10 is still owed'),
        ]);
      }
    },
  );

  it('takes no amount from `refund_amount`', () => {
    expect(after(placed(3), refunded(2, { paid: 550.3, owed: 150.1 })).gist).toBe(
      'partially_refunded 600.30 0.00 refund_amount_unknown',
    );
  });
});

describe('a foreign order', () => {
  const zero = { amount: 0, currency: 'SAR' };
  const inAed = (rate) =>
    created(
      { currency: 'AED' },
      { exchange_rate: { rate }, amounts: { sub_total: 200, cash_on_delivery: zero, total: 200 } },
    );

  it('has no flag for zeros that are labelled SAR', () => {
    expect(after(inAed('1.021')).order).toMatchObject({
      flags: [],
      cod_fee: { amount: '0.00', currency: 'AED' },
    });
  });

  it.each([
    ['in SAR for one unit', '1.021', 'captured 200.00 0.00'],
    ['the other way round', '0.979432', 'captured 200.00 0.00'],
    ['that does not fit', '3.75', 'captured 200.00 0.00 payment_set_aside'],
    ['that is missing', undefined, 'captured 200.00 0.00 payment_set_aside'],
  ])('with a transaction in SAR and a rate %s', (_, rate, summary) => {
    expect(after(inAed(rate), transaction('paid', 20_420)).gist).toBe(summary);
  });

  it('has one payment, and its refunds in SAR are converted', () => {
    const { gist, journal } = after(inAed('1.021'), transaction('partial_refunded', 20_420), note(5, 5_105));
    expect([gist, journal.standing.filter(({ kind }) => kind === 'capture').length]).toEqual([
      'partially_refunded 200.00 50.00',
      1,
    ]);
    expect(after(inAed('1.021'), transaction('refunded', 20_420)).gist).toBe('refunded 200.00 200.00');
  });
});

describe("a line's tax", () => {
  it.each([
    ['for one unit', 3, 174, 0, 26.1, 600.3, '78.30'],
    ['for one unit, and rounded', 3, 62.5, 0, 9.38, 215.63, '28.13'],
    ['for one unit, after a discount', 2, 100, 40, 12, 184, '24.00'],
    ['for the whole line', 3, 174, 0, 78.3, 522, '78.30'],
  ])(
    'that Salla gives %s is for all its units',
    (_, quantity, price_without_tax, total_discount, amount, total, tax) => {
      const amounts = {
        price_without_tax,
        total_discount,
        tax: { percent: '15.00', amount: { amount } },
        total,
      };
      expect(after(created({}, { items: [{ id: 1, quantity, amounts }] })).order.lines[0].tax.amount).toBe(
        tax,
      );
    },
  );
});

it.each([194, 174])('gives a priced option as a charge of its own, with a subtotal of %d', (sub_total) => {
  const option = (id, price, tax) => ({
    id,
    name: 'تغليف',
    amounts: { price_without_tax: price, tax: { amount: { amount: tax } }, total: price + tax },
  });
  const payload = {
    options: [option(1, 20, 3), option(2, 0, 0)],
    amounts: { sub_total, tax: 29.1, total: 223.1 },
  };
  expect(after(created({}, payload)).order).toMatchObject({
    flags: [],
    options: [
      { id: '1', item: null, quantity: 1, unit_price: { amount: '20.00' }, total: { amount: '23.00' } },
    ],
  });
});

describe('a payload whose figures disagree', () => {
  it.each([
    [
      actions({ paid: 204.13, remaining: 100 }),
      ['paid SAR 204.13 and remaining SAR 100.00', 'total SAR 204.13'],
    ],
    [actions({ paid: 100, owed: 150 }), ['paid SAR 100.00', 'owed to the customer SAR 150.00']],
    [
      { payment_actions: { refund_action: { paid_amount: 204.13 }, remaining_action: { paid_amount: 4 } } },
      ['paid SAR 204.13', 'paid SAR 4.00'],
    ],
  ])('is kept, moves no money, and shows both (%#)', (payload, figures) => {
    const { gist, order, findings } = after(created({}, payload), status(1, 'in_progress'));
    expect([gist, order.flags, order.complete]).toEqual([
      'pending 0.00 0.00 payment_conflict',
      ['payment_conflict'],
      true,
    ]);
    expect(findings.payment_conflict.sides.map(({ value }) => value)).toEqual(figures);
    expect(after(created({}, payload), webhook('order.updated', 1, PAID)).gist).toBe('captured 204.13 0.00');
  });

  it.each([
    [actions({ paid: 'n/a' }), 'data.payment_actions.remaining_action.paid_amount is not a decimal number'],
    [actions({ paid: -5 }), 'data.payment_actions.remaining_action.paid_amount is negative'],
    [
      actions({ refunds: ['some'] }),
      'data.payment_actions.refund_action.refunded_transactions.0.amount is not a decimal number',
    ],
  ])('is refused by name if an amount cannot be read (%#)', (payload, cause) => {
    expect(created({}, payload)).toMatchObject({ outcome: 'parked', cause });
  });
});

describe('a refund in Salla', () => {
  const UNKNOWN = 'partially_refunded 204.13 0.00 refund_amount_unknown';
  const partly = transaction('partial_refunded');
  it.each([
    ['with no amount', UNKNOWN, [notice(5)]],
    ['with a row that has no amount', UNKNOWN, [notice(5, [undefined])]],
    [
      'with no amount, of the whole transaction',
      'refunded 204.13 204.13',
      [notice(5), transaction('refunded')],
    ],
    [
      'with no amount, which the history gives',
      'partially_refunded 204.13 30.00',
      [notice(5), partly, note(5, 3_000)],
    ],
    [
      'that follows another by hours, with no note of its own',
      'partially_refunded 204.13 35.00 refund_amount_unknown',
      [notice(5), partly, note(5, 3_500), notice(300), checked(303)],
    ],
    [
      "that follows Sanad's own by hours, with no note of its own",
      'partially_refunded 204.13 35.00 refund_amount_unknown',
      [known(4, 3_500), notice(5), partly, note(5, 3_500), notice(300), checked(303)],
    ],
    ['whose note has no readable amount', UNKNOWN, [notice(5), partly, note(5, null)]],
    [
      'that no transaction or note shows',
      'captured 204.13 0.00',
      [notice(5), transaction('paid'), checked(7)],
    ],
    ['whose webhook was lost', 'refunded 204.13 204.13', [transaction('refunded')]],
    ['of a part, whose webhook was lost', UNKNOWN, [partly]],
    [
      'once a person has given the amount',
      'partially_refunded 204.13 30.00',
      [notice(5), partly, known(9, 3_000, 'salla_dashboard')],
    ],
    [
      'that a person records as one with another',
      'partially_refunded 204.13 80.00',
      [notice(5, [30, 50]), known(9, 8_000, 'salla_dashboard')],
    ],
    [
      'that comes twice',
      'partially_refunded 204.13 60.00',
      [notice(5, [60]), notice(5, [60]), partly, note(5, 6_000)],
    ],
    ['of two of one size', 'partially_refunded 204.13 120.00', [notice(5, [60]), notice(6, [60, 60])]],
    ['that is more than was paid', UNKNOWN, [notice(5, [300])]],
    ['in another currency', UNKNOWN, [notice(5, [{ amount: 9, currency: 'USD' }])]],
    ['in a note, while its transaction is paid', UNKNOWN, [transaction('paid'), note(5, 3_000)]],
    [
      "that echoes Sanad's own",
      'partially_refunded 204.13 30.00',
      [known(4, 3_000), notice(5, [30]), partly, note(5, 3_000)],
    ],
    [
      "that echoes Sanad's own with no amount",
      'partially_refunded 204.13 30.00',
      [known(4, 3_000), notice(5)],
    ],
    [
      "that sums Sanad's own",
      'partially_refunded 204.13 80.00',
      [known(4, 3_000), notice(5, [30]), known(8, 5_000), notice(9, [80])],
    ],
    [
      "from before Sanad's own of that size",
      'partially_refunded 204.13 60.00',
      [notice(5, [30]), known(20, 3_000)],
    ],
    [
      "after Sanad's own, of the same size",
      'partially_refunded 204.13 60.00',
      [known(4, 3_000), notice(5, [30]), notice(9, [30, 30])],
    ],
    [
      "of the rest, after Sanad's own",
      'refunded 204.13 204.13',
      [known(4, 3_000), notice(5), notice(9), transaction('refunded')],
    ],
    [
      'beside one that was paid outside',
      'partially_refunded 204.13 60.00',
      [known(4, 3_000, 'outside'), notice(5, [30])],
    ],
    [
      'beside a transfer that was paid back outside',
      'partially_refunded 204.13 50.00',
      [
        created({ ...bank, stage: 'in_progress' }),
        known(4, 2_000, 'outside'),
        notice(5, [30], { ...bank, stage: 'in_progress' }),
      ],
    ],
    [
      'that a person has reversed',
      'captured 204.13 0.00 payment_reversed',
      [notice(5, [30]), reverses('salla_refund')],
    ],
  ])('%s comes to "%s"', (_, summary, change) => expect(after(created(), ...change).gist).toBe(summary));

  it.each([
    ['is kept, if Salla confirms it', 'partially_refunded 204.13 150.10', [partly, note(5, 15_010)], 1],
    ['is corrected by the history', 'partially_refunded 204.13 50.00', [partly, note(5, 5_000)], 2],
    [
      'is reversed, if no transaction shows one',
      'captured 204.13 0.00',
      [transaction('paid'), checked(7)],
      1,
    ],
    [
      'stays taken, without evidence',
      'partially_refunded 204.13 150.10 refund_unconfirmed',
      [partly, checked(7)],
      1,
    ],
    [
      'gives way to what a person records',
      'partially_refunded 204.13 50.00',
      [partly, checked(7), known(9, 5_000, 'salla_dashboard')],
      2,
    ],
  ])('that was booked from `refund_amount` %s', (_, summary, change, posted) => {
    const result = after(created(), { ...notice(5), ...guessed(15_010) }, ...change);
    expect([result.gist, result.journal.entries.filter(({ kind }) => kind === 'refund').length]).toEqual([
      summary,
      posted,
    ]);
  });

  it('that Salla accepted does not prove an earlier one of that amount whose reply was lost', () => {
    const lost = { kind: 'refund', via: 'salla', state: 'unknown', minor: 3_000, currency: 'SAR' };
    const unanswered = { minute: 3, act: (journal) => journal.ask({ ...lost, sent_at: minutesLater(3) }) };
    const isShown = (...change) =>
      'shown_at' in after(created(), unanswered, partly, ...change).journal.operations[0];
    expect([isShown(note(4, 3_000)), isShown(known(4, 3_000), note(4, 3_000))]).toEqual([true, false]);
  });

  const refundIn = ({ journal }) => journal.standing.find(({ kind }) => kind === 'refund');

  it('has its tax and its day, whichever of the transaction, the details and the history comes first', () => {
    const listed = webhook('order.created', 0, { amounts: { total: 204.13 }, items: null });
    expect(
      refundIn(
        after(
          listed,
          { ...transaction('refunded'), minute: 200 },
          webhook('order.updated', 1),
          note(90, TOTAL),
        ),
      ),
    ).toMatchObject({
      occurred_at: minutesLater(90),
      breakdown: { shares: { tax: 2_663 } },
    });
  });

  it('with no webhook is dated when it was noticed, if its transaction had been seen paid', () => {
    const later = { payment: { ...transaction('refunded').payment, seen_at: minutesLater(700) } };
    expect(refundIn(after(created(), transaction('paid'), later)).occurred_at).toBe(minutesLater(700));
    expect(refundIn(after(created(), transaction('refunded'))).occurred_at).toBe(minutesLater(0));
  });

  it.each(['bank', 'tabby_installment'])(
    'of an order paid by %s is the refund that was recorded for it',
    (paymentMethod) => {
      const order = { paymentMethod, stage: 'in_progress' };
      expect(after(created(order), notice(5, [30], order), known(9, 3_000, 'outside')).gist).toBe(
        'partially_refunded 204.13 30.00',
      );
    },
  );

  it('shows both figures if the refunds exceed the payment, or the history has less', () => {
    const figuresOf = (...change) =>
      after(created(), ...change).findings.refund_amount_unknown.sides.map(({ value }) => value);
    expect(figuresOf(notice(5, [120, 120]))).toEqual(['refunded SAR 240.00', 'paid SAR 204.13']);
    expect(figuresOf(partly, note(2, 3_000), { ...notice(5, [100]), ...checked(9) })).toEqual([
      'refunded SAR 100.00',
      "SAR 30.00 in the order's history",
    ]);
  });

  it('has its order read once, and once more a minute later if the amount is still unknown', () => {
    const change = [created(), notice(5), partly];
    expect([
      after(created(), transaction('paid')).checkAt,
      after(...change).checkAt,
      after(...change, note(5, 3_000)).checkAt,
      after(...change, checked(6.5)).checkAt,
      after(...change, checked(7)).checkAt,
    ]).toEqual([null, minutesLater(6), null, minutesLater(7), null]);
  });

  it('adds up alike in any order, with any repeats', () => {
    const amounts = fc.array(fc.constantFrom(30, 60), { maxLength: 3 });
    const arrivals = fc
      .tuple(amounts, fc.boolean(), fc.boolean())
      .map(([made, hasRows, hasNotes]) => [
        created(),
        ...made.map((_amount, at) => notice(at + 1, hasRows ? made.slice(0, at + 1) : undefined)),
        ...(hasNotes ? made.map((amount, at) => note(at + 1, amount * 100)) : []),
        transaction(made.length > 0 ? 'partial_refunded' : 'paid'),
      ])
      .chain((change) =>
        fc.tuple(
          fc.constant(change),
          fc.shuffledSubarray([...change, ...change], { minLength: 2 * change.length }),
        ),
      );
    fc.assert(
      fc.property(arrivals, ([change, jumbled]) => {
        expect(after(...jumbled).gist).toBe(after(...change).gist);
      }),
      { seed: 7, numRuns: sized(200, 20_000) },
    );
  }, 600_000);
});
