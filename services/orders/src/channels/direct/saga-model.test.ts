import { orThrow } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { toRevision } from '../../lifecycle/revision';
import { Journal } from '../../payments/journal/journal';
import { journalTotals } from '../../payments/journal/journal-totals';
import { commandFor, isOpen } from '../../payments/journal/operation';
import { applyPaymentReport } from '../../payments/providers/apply-payment-report';
import { decideRefund } from '../../payments/refund-rules/decide-refund';
import { applyReservation, applyReservationRefusal } from './apply-inventory-events';
import { channelOrderOf } from './channel-order-from-placement';
import { prepaymentOf } from './new-placement';
import { actionsFor, resume, stop } from './placement';
import { priceOrder } from './price-order';
import { Saga } from './saga';

const SEQUENCES = ['reserve_then_authorize', 'authorize_then_reserve', 'both_at_once', 'from_hold'];
const TOTAL = 10_000;
const sar = (minor) => toMoney({ minor, currency: 'SAR' });
const stored = (value) => JSON.parse(JSON.stringify(value));
const sum = (list, field) => list.reduce((total, item) => total + item[field], 0);

/** Inventory's side of the contract. Its commands keep their order, and its answers need not. */
class Inventory {
  reservations = new Map();
  answers = [];

  hold(id, now) {
    this.reservations.set(id, {
      id,
      version: 1,
      state: 'held',
      allocated: 0,
      shipped: 0,
      until: now + 900_000,
    });
  }

  change(reservation, changes) {
    Object.assign(reservation, changes).version++;
    const { id, version, state, allocated, shipped, isClaimed } = reservation;
    const lines = [{ item: 'a', location: 'main', quantity: 2, allocated, shipped }];
    if (isClaimed) this.answers.push({ reservation: { id, version, state, lines } });
  }

  expire(now) {
    for (const existing of this.live)
      if (existing.allocated === 0 && existing.until <= now) this.change(existing, { state: 'expired' });
  }

  handleCommands({ kind, reservation_id }, now, isShort) {
    const refuse = (code) => this.answers.push({ refusal: { reservation_id, code, detail: code } });
    if (kind === 'reserve' && isShort) return refuse('insufficient_stock');
    if (kind === 'reserve') this.hold(reservation_id, now);
    const existing = this.reservations.get(reservation_id);
    if (existing.state !== 'held') return kind === 'release' || refuse('reservation_closed');
    if (kind === 'allocate') return existing.allocated === 2 || this.change(existing, { allocated: 2 });
    return this.change(existing, kind === 'release' ? { state: 'released' } : { isClaimed: true });
  }

  get live() {
    return [...this.reservations.values()].filter(({ state }) => state === 'held');
  }
}

/** The provider's side. It keeps the contract's promises, and may refuse, fail or stall at any step. */
class Provider {
  answered = new Map();
  authorizations = [];
  captures = [];
  refunded = 0;
  /** What a provider with no checks of its own would have done wrong. */
  overreach = [];

  answer({ type, operation }, now, mood) {
    const { id, kind, amount } = operation;
    const about = { operation_id: id, kind, amount };
    if (this.answered.has(id)) return this.answered.get(id);
    const outcome = type === 'payment.query' ? 'failed' : mood;
    const report = { ...about, ...(outcome === 'succeeded' ? this.carryOut(operation, now) : { outcome }) };
    this.answered.set(id, report);
    return report;
  }

  carryOut({ id: reference, kind, amount, concerns }, now) {
    const minor = Math.round(amount.amount * 100);
    if (kind === 'authorize') {
      const until = now + 7 * 86_400_000;
      this.authorizations.push({ reference, until, isOpen: true });
      return { outcome: 'succeeded', reference, expires_at: new Date(until).toISOString() };
    }
    if (kind === 'refund') {
      this.refunded += minor;
      if (this.refunded > sum(this.captures, 'minor')) this.overreach.push('refund');
      return { outcome: 'succeeded', reference };
    }
    const authorization = this.authorizations.find((authorization) => authorization.reference === concerns);
    if (!authorization.isOpen) this.overreach.push(`${kind} of a spent authorization`);
    if (kind === 'capture' && authorization.until <= now) return { outcome: 'declined' };
    authorization.isOpen = false;
    if (kind === 'capture') this.captures.push({ reference, minor });
    return { outcome: 'succeeded', reference };
  }
}

/** One order, its two peers, and the messages on their way between them. */
class Run {
  now = Date.parse('2026-03-01T09:00:00Z');
  inventory = new Inventory();
  provider = new Provider();
  toInventory = [];
  toProvider = [];
  reports = [];
  books = { entries: [], operations: [] };
  silent = new Set();
  seen = new Set();
  placement;
  terms;
  order;

  keepsFailing;
  findings;
  hasAnswered;
  hasProvider;
  isPaid;

  constructor({
    sequence,
    method,
    capture_on,
    past_cap,
    keepsFailing = null,
    provider = 'known',
    paid = false,
  }) {
    this.keepsFailing = keepsFailing;
    [this.hasAnswered, this.hasProvider] = [provider === 'known', provider !== 'none'];
    this.isPaid = paid && method !== 'cod';
    const since = new Date(this.now).toISOString();
    const lines = [{ item: 'a', quantity: 2, unit_price: sar(TOTAL / 2) }];
    const prepaid = this.isPaid && {
      payment: { method, paid: { reference: 'R' } },
      placed_at: '2026-01-01T09:00:00Z',
    };
    const asked = { currency: 'SAR', lines, payment: { method }, ...prepaid };
    this.terms = priceOrder('o', asked, '15', since);
    const waits = { hold_seconds: 900, max_age_seconds: 1_800, transfer_seconds: 86_400, retry_seconds: 5 };
    this.placement = {
      order_id: 'o',
      workflow: 1,
      rules: { sequence, capture_on, past_cap, ...waits },
      payment: { method, provider: method === 'mada' && !this.isPaid ? 'p' : null, token: null },
      hold_id: sequence === 'from_hold' ? 'hold' : null,
      ...{
        phase: 'placing',
        stop: null,
        since,
        earlier_operations: 0,
        stock: null,
        steps: [],
        queued_for: null,
      },
    };
    if (sequence === 'from_hold') this.inventory.hold('hold', this.now);
    const prepayment = prepaymentOf(asked, this.terms, since);
    this.transact((_placement, journal) => prepayment && journal.post(prepayment));
  }

  /** Everything goes through its stored form, as it does between transactions. */
  transact(change = undefined, turnAt = undefined) {
    const placement = stored(this.placement);
    const { entries, operations } = stored(this.books);
    const journal = new Journal(new Date(this.now).toISOString(), entries, operations);
    change?.(placement, journal);
    if (placement.payment.provider) placement.provider_never_answered = !this.hasAnswered;
    const mayAsk = (peer, isQueued) => peer === turnAt || (!isQueued && !this.silent.has(peer));
    const saga = new Saga(placement, journal, this.terms, mayAsk);
    saga.advance();
    if (saga.stockStep) this.toInventory.push({ ...saga.stockStep });
    this.toProvider.push(...journal.outgoing.map((operation) => commandFor({ order_id: 'o' }, operation)));
    const before = { phase: this.placement.phase, entries: this.books.entries };
    const revision = toRevision(channelOrderOf(placement, this.terms, {}, journal), journal, '');
    [this.order, this.findings] = [revision.snapshot, revision.findings];
    [this.placement, this.books] = [placement, { entries: journal.entries, operations: journal.operations }];
    this.check(before, journal);
  }

  check(before, journal) {
    const { placement, order, provider, inventory } = this;
    const money = journalTotals(journal, 'SAR');
    const own = [...inventory.reservations.values()].filter(({ isClaimed }) => isClaimed);
    const hasLeft = own.some(({ shipped }) => shipped > 0);
    const isNewlyConfirmed = placement.phase === 'confirmed' && before.phase !== 'confirmed';
    const isAuthorized = provider.authorizations.some(({ isOpen: open, until }) => open && until > this.now);
    const isCovered = placement.payment.method === 'cod' || isAuthorized || money.captured >= TOTAL;
    const charges = journal.outgoing.filter(
      ({ kind, queries }) => queries === 0 && (kind === 'authorize' || kind === 'capture'),
    );
    const isCancelled = placement.phase.startsWith('cancel');
    const broken = Object.entries({
      'the journal only grows':
        JSON.stringify(journal.entries.slice(0, before.entries.length)) === JSON.stringify(before.entries),
      'a promise has its stock': !isNewlyConfirmed || own.some(({ allocated }) => allocated === 2),
      'a promise has its money': !isNewlyConfirmed || hasLeft || isCovered,
      'only a confirmed order shows so':
        (order.states.commercial === 'confirmed') === (placement.phase === 'confirmed'),
      'a cancelled order stays so': before.phase !== 'cancelled' || placement.phase === 'cancelled',
      'no cancelled order ships': placement.phase !== 'cancelled' || !hasLeft,
      'stock is held once': own.filter(({ state }) => state === 'held' || state === 'used').length <= 1,
      'the customer is charged once': sum(provider.captures, 'minor') <= TOTAL,
      'a paid order is not charged': !this.isPaid || charges.length === 0,
      'an outcome is unknown only at a provider that exists':
        this.hasAnswered || !this.findings.payment_outcome_unknown,
      'a missing provider matters only while the order needs one':
        !this.findings.payment_provider_missing || !(this.hasAnswered || this.isPaid || isCancelled),
      'only a promise is charged for': provider.captures.length === 0 || this.seen.has('confirmed'),
      'shipping comes before its capture':
        placement.rules.capture_on === 'confirmation' || hasLeft || provider.captures.length === 0,
      'refunds stay within captures': money.refunded + sum(money.refunding, 'minor') <= money.captured,
      'nothing is asked twice': provider.overreach.length === 0,
      'an undecided order has a deadline':
        placement.phase !== 'placing' || (placement.waiting.length > 0 && placement.due_at > journal.now),
    }).flatMap(([invariant, holds]) => (holds ? [] : invariant));
    if (broken.length > 0) throw new Error(`Broken: ${broken.join('; ')}`);
    this.seen.add(placement.phase).add(placement.stop?.reason);
    for (const kind of Object.keys(this.findings)) this.seen.add(kind);
    if (journal.operations.some(({ detail }) => detail?.startsWith('Withdrawn'))) this.seen.add('withdrawn');
  }

  static take(queue, at, repeats) {
    const place = at % queue.length;
    return repeats ? queue[place] : queue.splice(place, 1)[0];
  }

  inventoryWorks({ isShort }) {
    if (this.toInventory.length > 0)
      this.inventory.handleCommands(this.toInventory.shift(), this.now, isShort);
  }

  inventoryAnswers({ at, repeats }) {
    const { reservation, refusal } = Run.take(this.inventory.answers, at, repeats) ?? {};
    if (reservation) this.transact((placement, { now }) => applyReservation(placement, reservation, now));
    if (refusal) this.transact((placement, { now }) => applyReservationRefusal(placement, refusal, now));
  }

  providerWorks({ at, repeats, mood }) {
    const command = this.hasProvider && Run.take(this.toProvider, at, repeats);
    if (!command) return;
    this.reports.push(
      this.provider.answer(command, this.now, command.operation.kind === this.keepsFailing ? 'failed' : mood),
    );
  }

  providerAnswers({ at, repeats }) {
    const report = Run.take(this.reports, at, repeats);
    if (!report) return;
    this.hasAnswered = true;
    if (report.kind === 'authorize' && report.outcome === 'succeeded' && this.placement.phase === 'cancelled')
      this.seen.add('approved after a cancel');
    this.transact((_placement, journal) => applyPaymentReport(journal, this.terms, 'p', report));
  }

  commandIsLost({ at }) {
    Run.take(this.toProvider, at, false);
  }

  reportIsLost({ at }) {
    Run.take(this.reports, at, false);
  }

  timesOut() {
    this.transact((_placement, journal) =>
      journal.operations.filter(isOpen).forEach((open) => journal.query(open)),
    );
  }

  /** Only the due time wakes it, so one that is missing shows as an order that never ends. */
  timePasses({ seconds }) {
    this.now += seconds * 1000;
    this.inventory.expire(this.now);
    if (Date.parse(this.placement.due_at) <= this.now) this.transact();
  }

  peerFallsSilent({ at }) {
    const peer = ['inventory', 'provider:p'][at % 2];
    if (!this.silent.delete(peer)) this.silent.add(peer);
  }

  queueDrains() {
    if (this.placement.queued_for) this.transact(undefined, this.placement.queued_for);
  }

  cancels() {
    if (actionsFor(this.placement).includes('cancel'))
      this.transact((placement) => stop(placement, 'cancelled', 'cancelled', ''));
  }

  resumes() {
    if (actionsFor(this.placement).includes('resume'))
      this.transact((placement, { operations, now }) => resume(placement, operations.length, now));
  }

  ships({ at }) {
    const [existing] = this.inventory.live.filter(({ allocated }) => allocated > 0);
    if (existing)
      this.inventory.change(
        existing,
        at % 3 === 0 && existing.shipped === 0 ? { shipped: 1 } : { shipped: 2, state: 'used' },
      );
  }

  /** Not during a capture, when the customer has really paid twice. */
  paymentIsRecorded() {
    const payment = { kind: 'capture', key: 'recorded', source: 'outside', minor: TOTAL, currency: 'SAR' };
    const isCharged = this.books.operations.some(({ kind }) => kind === 'capture');
    if (this.placement.payment.method === 'cod' || this.isPaid || isCharged) return;
    this.isPaid = true;
    this.transact((_placement, journal) => journal.post(payment));
  }

  refunds({ at }) {
    try {
      const asked = { amount: sar(3_000 * (1 + (at % 3))), reason: 'late' };
      this.transact((_placement, journal) =>
        orThrow(decideRefund(this.order, journal, asked)).forEach((part) =>
          journal.ask({ ...part, state: part.via === 'outside' ? 'to_record' : 'pending' }),
        ),
      );
    } catch (error) {
      if (!['exceeds_captured', 'cannot_send'].includes(error.code)) throw error;
    }
  }

  /** Both peers answer and every message arrives, with nobody stepping in. */
  settle() {
    const calm = { at: 0, repeats: false, isShort: false, mood: 'succeeded' };
    this.silent.clear();
    this.hasProvider = true;
    for (let placements = 0; placements < 40; placements++) {
      this.queueDrains();
      while (
        this.toInventory.length +
          this.toProvider.length +
          this.inventory.answers.length +
          this.reports.length >
        0
      )
        for (const event of ['inventoryWorks', 'inventoryAnswers', 'providerWorks', 'providerAnswers'])
          this[event](calm);
      const { waiting } = this.placement;
      const isWithdrawn = ({ state, offered }) => state === 'failed' && offered;
      if (this.books.operations.some(isWithdrawn))
        this.transact((_placement, journal) =>
          journal.operations.filter(isWithdrawn).forEach((operation) => journal.check(operation)),
        );
      else if (waiting.some(({ on }) => on === 'provider')) this.timesOut();
      else if (waiting.some(({ on }) => on === 'timer')) this.timePasses({ seconds: 5 });
      else if (!waiting.some(({ on }) => on === 'queue')) return;
    }
    throw new Error(`It never settles: ${JSON.stringify(this.placement.waiting)}`);
  }
}

const WEIGHTS = {
  ...{
    inventoryWorks: 8,
    inventoryAnswers: 8,
    providerWorks: 8,
    providerAnswers: 8,
    timePasses: 4,
    queueDrains: 2,
  },
  ...{ commandIsLost: 1, reportIsLost: 1, timesOut: 2, peerFallsSilent: 1 },
  ...{ cancels: 1, resumes: 1, ships: 1, paymentIsRecorded: 1, refunds: 1 },
};
const rarely = fc.nat(5).map((draw) => draw === 5);
const events = fc.array(
  fc.record({
    event: fc.constantFrom(
      ...Object.entries(WEIGHTS).flatMap(([event, weight]) => Array(weight).fill(event)),
    ),
    at: fc.nat(5),
    repeats: rarely,
    isShort: rarely,
    mood: fc.constantFrom(...Array(5).fill('succeeded'), 'failed', 'failed', 'declined'),
    seconds: fc.constantFrom(...Array(8).fill(6), 30, 1_000, 1_000, 8 * 86_400),
  }),
  { maxLength: 80, size: 'max' },
);
const terms = fc.record({
  method: fc.constantFrom('mada', 'mada', 'mada', 'mada', 'cod', 'bank'),
  capture_on: fc.constantFrom('confirmation', 'shipping'),
  past_cap: fc.constantFrom('refuse', 'hold'),
  provider: fc.constantFrom('known', 'known', 'new', 'none'),
  paid: rarely,
  keepsFailing: fc.constantFrom(null, null, null, 'authorize', 'capture', 'void', 'refund'),
});

it.each(SEQUENCES)(
  'under %s, breaks no invariant, and ends finished or waiting on somebody named',
  (sequence) => {
    const seen = new Set();
    fc.assert(
      fc.property(terms, events, (given, steps) => {
        const run = new Run({ sequence, ...given });
        for (const step of steps) run[step.event](step);
        run.settle();

        const { placement, provider, inventory, order, now } = run;
        const awaited = placement.waiting.map(({ on }) => on);
        expect(['person', 'warehouse', 'customer']).toEqual(expect.arrayContaining(awaited));
        const open = provider.authorizations.filter(({ isOpen: still, until }) => still && until > now);
        if (run.isPaid) expect(provider.captures).toEqual([]);
        if (placement.payment.provider)
          expect(order.payments).toMatchObject({
            captured: sar(run.isPaid ? TOTAL : sum(provider.captures, 'minor')),
            refunded: sar(provider.refunded),
          });
        if (awaited.length === 0 && placement.phase === 'cancelled')
          expect([
            open,
            inventory.live.filter(({ isClaimed }) => isClaimed),
            order.payments.refunded,
          ]).toEqual([[], [], order.payments.captured]);
        else if (awaited.length === 0)
          expect([placement.phase, open, order.payments.captured]).toEqual([
            'confirmed',
            [],
            sar(given.method === 'cod' ? 0 : TOTAL),
          ]);
        for (const outcome of [...run.seen, ...awaited]) seen.add(outcome);
      }),
      { seed: 7, numRuns: sized(600, 25_000) },
    );
    // Or the runs have proved less than they seem to.
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...[
          'confirmed',
          'on_hold',
          'cancelling',
          'cancelled',
          'approved after a cancel',
          'person',
          'warehouse',
          'customer',
        ],
        ...['insufficient_stock', 'payment_declined', 'payment_failed', 'timed_out'],
        ...['payment_provider_missing', 'withdrawn', 'refund_due'],
      ]),
    );
  },
  600_000,
);

it('leaves an order of a newer workflow alone', () => {
  const run = new Run({ sequence: 'both_at_once', method: 'mada' });
  expect(() => run.transact((placement) => (placement.workflow = 2))).toThrow(
    'Workflow 2 is from a newer release',
  );
});
