import { readWebhook, sampleWebhook } from '@sanad/salla';
import { anOrder, minutesLater, sized } from '@sanad/testing';
import fc from 'fast-check';
import { Account } from '../core/journal/account';
import { toRevision } from '../core/order-sheet';
import { addObservation } from './merge-facts';
import { sheetFromFacts } from './sheet-from-facts';

/** `anOrder` is paid with 204.13. */
const TOTAL = 20_413;

function webhook(event, minute, payload = {}, changes = {}) {
  const body = sampleWebhook(event, anOrder({ updatedAt: minutesLater(minute), ...changes }), payload);
  return readWebhook(body, new Date(minutesLater(minute + 1)));
}

const created = (changes = {}) => webhook('order.created', 0, {}, changes);
const notice = (minute, refund_amount = undefined, changes = {}) =>
  webhook('order.refunded', minute, { payment_actions: { refund_action: { refund_amount } } }, changes);
const transaction = (status, minor = TOTAL, id = '1') => ({
  payment: {
    kind: 'transaction',
    id,
    status,
    method: 'mada',
    amount: { minor, currency: 'SAR' },
    at: minutesLater(0),
  },
});
/** A refund that Sanad knows singly. */
const known = (minute, minor, via = 'salla') => ({
  act: (account) =>
    account.succeed(
      account.ask({ kind: 'refund', via, minor, currency: 'SAR', sent_at: minutesLater(minute) }),
    ),
});
const transfer = (minor) => ({
  act: (account) => account.post({ kind: 'capture', key: 't', source: 'outside', minor, currency: 'SAR' }),
});

function after(...news) {
  const now = minutesLater(600);
  const [account, held] = [new Account(now), new Map()];
  let facts, revision;
  for (const { observation, payment, act } of news) {
    act?.(account);
    if (observation) facts = addObservation(facts, observation);
    if (payment) held.set(payment.id, payment);
    if (!facts) continue;
    const payments = [...held.values()].sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
    const { sheet } = sheetFromFacts('2001', facts, account, {
      statusMap: {},
      payments,
      missing: false,
      now,
    });
    revision = toRevision(sheet, account, undefined);
  }
  const { payments, states } = revision.snapshot;
  const gist = [
    states.payment,
    payments.captured.amount,
    payments.refunded.amount,
    ...Object.keys(revision.troubles),
  ];
  return { gist: gist.join(' '), account, troubles: revision.troubles };
}

describe('a capture', () => {
  it("from the order's own fields is matched by its transaction, and never doubled", () => {
    const { account } = after(created(), created(), transaction('paid'), created());
    expect(account.entries.map(({ kind, source }) => `${kind} ${source}`)).toEqual([
      'capture salla_order',
      'match salla_transaction',
    ]);
    expect(account.standing).toMatchObject([{ minor: TOTAL, reference: '1' }]);
  });

  const bank = { paymentMethod: 'bank', stage: 'in_progress' };
  const stated = webhook('order.created', 0, { payment_actions: { refund_action: { paid_amount: 204.13 } } });
  it.each([
    ['captured 204.13 0.00', [transaction('paid'), created()]],
    ['captured 204.13 0.00', [created(), transaction('paid', 20_000), transaction('paid', 413, '2')]],
    ['partially_captured 200.00 0.00', [created(), transaction('paid', 20_000)]],
    ['captured 204.13 0.00', [created(bank), transfer(TOTAL)]],
    ['captured 204.13 0.00', [created(bank), transfer(10_000)]],
    [
      'captured 204.13 0.00',
      [
        created({ ...bank, stage: 'payment_pending' }),
        transfer(TOTAL),
        webhook('order.updated', 1, {}, bank),
      ],
    ],
    ['captured 224.13 0.00 overpaid', [created(), transaction('paid'), transfer(2_000)]],
    ['captured 204.13 0.00', [created({ paymentMethod: 'cod', stage: 'delivered' }), transfer(5_000)]],
    ['pending 0.00 0.00', [created(), transaction('paid'), transaction('canceled')]],
    ['pending 0.00 0.00', [stated, transaction('paid'), transaction('canceled')]],
    ['pending 0.00 0.00', [created(), transaction('canceled'), webhook('order.cancelled', 1)]],
    ['captured 204.13 0.00', [created(), transaction('canceled')]],
    ['partially_refunded 204.13 30.00', [stated, transaction('paid', 15_000), notice(5, 30)]],
    ['captured 204.13 0.00 payment_set_aside', [created({ currency: 'AED' }), transaction('paid')]],
  ])('comes to "%s" (%#)', (gist, news) => expect(after(...news).gist).toBe(gist));
});

describe("Salla's word of a refund", () => {
  it.each([
    ['with no amount', 'refunded 204.13 204.13', [notice(5)]],
    [
      'with no amount, of a part',
      'partially_refunded 204.13 0.00 refund_amount_unknown',
      [notice(5), transaction('partial_refunded')],
    ],
    ['whose webhook was lost', 'refunded 204.13 204.13', [transaction('refunded')]],
    [
      'of a part, whose webhook was lost',
      'partially_refunded 204.13 0.00 refund_amount_unknown',
      [transaction('partial_refunded')],
    ],
    [
      'once a person has given the amount',
      'partially_refunded 204.13 30.00',
      [notice(5), transaction('partial_refunded'), known(9, 3_000, 'salla_dashboard')],
    ],
    ['that comes twice', 'partially_refunded 204.13 60.00', [notice(5, 60), notice(5, 60)]],
    ['of two of one size', 'partially_refunded 204.13 120.00', [notice(5, 60), notice(6, 60)]],
    [
      'of rising amounts',
      'partially_refunded 204.13 50.00 refund_amount_unknown',
      [notice(5, 30), notice(6, 50)],
    ],
    ['that is more than was paid', 'captured 204.13 0.00 payment_set_aside', [notice(5, 300)]],
    [
      'in another currency',
      'captured 204.13 0.00 payment_set_aside',
      [notice(5, { amount: 9, currency: 'USD' })],
    ],
    ["that echoes Sanad's own", 'partially_refunded 204.13 30.00', [known(4, 3_000), notice(5, 30)]],
    [
      "that echoes Sanad's own with no amount",
      'partially_refunded 204.13 30.00',
      [known(4, 3_000), notice(5)],
    ],
    [
      "that echoes Sanad's own singly",
      'partially_refunded 204.13 80.00',
      [known(4, 3_000), notice(5, 30), known(8, 5_000), notice(9, 50)],
    ],
    [
      "that echoes Sanad's own as a total",
      'partially_refunded 204.13 80.00',
      [known(4, 3_000), notice(5, 30), known(8, 5_000), notice(9, 80)],
    ],
    [
      "from before Sanad's own of that size",
      'partially_refunded 204.13 60.00',
      [notice(5, 30), known(20, 3_000)],
    ],
    [
      "of the rest, after Sanad's own",
      'refunded 204.13 204.13',
      [known(4, 3_000), notice(5), notice(9), transaction('refunded')],
    ],
    [
      'beside one that was paid outside',
      'partially_refunded 204.13 60.00',
      [known(4, 3_000, 'outside'), notice(5, 30)],
    ],
    [
      "of twice Sanad's own",
      'partially_refunded 204.13 60.00 refund_amount_unknown',
      [known(4, 3_000), notice(5, 30), notice(9, 60)],
    ],
    ["of less than Sanad's own", 'partially_refunded 204.13 70.00', [known(4, 5_000), notice(90, 20)]],
  ])('%s comes to "%s"', (_, gist, news) => expect(after(created(), ...news).gist).toBe(gist));

  const refundIn = ({ account }) => account.standing.find(({ kind }) => kind === 'refund');

  it('has its tax and its day, whichever of the transaction, the details and the notice comes first', () => {
    const listed = webhook('order.created', 0, { amounts: { total: 204.13 }, items: null });
    expect(
      refundIn(after(listed, transaction('refunded'), webhook('order.updated', 1), notice(90))),
    ).toMatchObject({
      occurred_at: minutesLater(90),
      breakdown: { shares: { tax: 2_663 } },
    });
    expect(
      refundIn(after(listed, transaction('refunded'), webhook('order.updated', 1))).breakdown.shares.tax,
    ).toBe(2_663);
  });

  it('with no webhook is dated when it was noticed, if its transaction had been seen paid', () => {
    const later = { payment: { ...transaction('refunded').payment, seen_at: minutesLater(700) } };
    expect(refundIn(after(created(), transaction('paid'), later)).occurred_at).toBe(minutesLater(700));
    const atOnce = { payment: { ...later.payment, seen_at: minutesLater(600) } };
    expect(refundIn(after(created(), atOnce)).occurred_at).toBe(minutesLater(0));
  });

  it('of a transfer is the refund that was recorded for it', () => {
    const bank = { paymentMethod: 'bank', stage: 'in_progress' };
    expect(after(created(bank), notice(5, 30, bank), known(9, 3_000, 'outside')).gist).toBe(
      'partially_refunded 204.13 30.00',
    );
  });

  it('keeps two that together exceed the capture, and flags the excess', () => {
    const { gist, troubles } = after(created(), notice(5, 120), notice(6, 120));
    expect([gist, troubles.over_refunded.detail]).toEqual([
      'refunded 204.13 240.00 over_refunded',
      'Refunds of SAR 240.00 exceed the captures by SAR 35.87',
    ]);
  });

  it('adds up alike in any order, with any repeats', () => {
    const notices = fc.uniqueArray(fc.tuple(fc.nat(4), fc.constantFrom(undefined, 30, 60, 120, 300)), {
      maxLength: 4,
      selector: ([minute]) => minute,
    });
    const arrivals = fc
      .tuple(notices, fc.constantFrom(null, 'paid', 'partial_refunded', 'refunded'))
      .map(([told, status]) => [
        created(),
        ...told.map(([minute, amount]) => notice(minute + 1, amount)),
        ...(status ? [transaction(status)] : []),
      ])
      .chain((news) =>
        fc.tuple(fc.constant(news), fc.shuffledSubarray([...news, ...news], { minLength: 2 * news.length })),
      );
    fc.assert(
      fc.property(arrivals, ([news, jumbled]) => {
        expect(after(...jumbled).gist).toBe(after(...news).gist);
      }),
      { seed: 7, numRuns: sized(100, 20_000) },
    );
  }, 600_000);
});
