import { orThrow } from '@sanad/http';
import { toMoney } from '@sanad/money';
import { Refusal } from '@sanad/refusals';
import { sized } from '@sanad/testing';
import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { followWrite, judgeChange, prepareChange, requestOf } from '../channels/salla/changes/judge-change';
import { withdrawRequest } from '../commands/change-requests';
import { applyCommand } from '../commands/command-definition';
import { cancel } from '../commands/definitions/cancel';
import { requestAddressChange } from '../commands/definitions/change-address';
import { hold, release } from '../commands/definitions/hold';
import { reship } from '../commands/definitions/reship';
import {
  fulfillmentsAt,
  markShortfalls,
  moved,
  sharesOf,
  toReallocate,
} from '../fulfillment/handling/fulfillment-groups';
import { planFulfillment } from '../fulfillment/handling/plan-fulfillment';
import { blockReason } from '../fulfillment/handling/release-rule';
import { claimedBy } from '../fulfillment/handling/returns';
import { withUnitsHandled } from '../fulfillment/handling/stock-lines';
import { allShippedIn } from '../fulfillment/handling/unit-positions';
import { inspect, openReturn, receive, refundToAsk, stepsFor } from '../fulfillment/returns/decide-return';
import { applyWarehouseReport } from '../fulfillment/warehouses/apply-warehouse-report';
import { applyLabel, excessOf } from '../order/fulfillment';
import { noHandling, pendingRequestOf } from '../order/handling';
import { stockLinesOf } from '../order/order-stock';
import { toAddress } from '../order/request-fields';
import { covers, hasUnits, minUnits, minus, plus, sumUnits } from '../order/units';
import { Journal } from '../payments/journal/journal';
import { journalTotals, sumAmounts } from '../payments/journal/journal-totals';
import { askRefund } from '../payments/refunds/refunds';
import { whyNotClear } from '../relocation/clear-source';
import { toRevision } from './revision';

// The real rules, among a Salla, two warehouses and a carrier that are played here. A world is plain data, so it can be copied.

const NOW = '2026-03-01T10:00:00.000Z';
const PRICES = { a: 3_333, b: 5_000 };
const ORDERED = [
  { id: 'a', quantity: 3 },
  { id: 'b', quantity: 1 },
];
const STORE = {
  fulfillment_since: new Date(0),
  status_since: new Date(0),
  readable: true,
  locations: ['A', 'B'].map((id) => ({ id, active: true })),
};
const POLICY = { short_pick: 'reallocate', silence_seconds: 60, max_age_seconds: 60, label_seconds: 60 };
const STAGES = ['payment_pending', 'under_review', 'in_progress', 'shipped', 'delivered'];

const sar = (minor) => toMoney({ minor, currency: 'SAR' });
const addressAt = (line) => toAddress({ city: 'Riyadh', line });
const priceOf = (lines) => lines.reduce((sum, { id, quantity }) => sum + PRICES[id] * quantity, 0);
const pick = (list, n) => list[n % list.length];
const item = (id) => [{ id, quantity: 1 }];

function aWorld({ cod = false, paid = true, ownLabels = false } = {}) {
  const stage = paid || cod ? 'under_review' : 'payment_pending';
  const salla = { version: 1, stage, lines: ORDERED, address: 'old', shipped: false, delivered: false };
  const world = {
    ...{ cod, ownLabels, salla, seen: { ...salla }, webhooks: [], writes: [], relocation: null },
    ...{ handling: noHandling(), entries: [], operations: [], allocation: null, parcels: [] },
    ...{ commands: [], heard: [], reports: [], delivered: [], jobs: {}, news: [], left: [], lied: false },
  };
  if (paid && !cod) pay(world);
  derive(world);
  return world;
}

function pay(world) {
  const capture = { kind: 'capture', key: 'paid', source: 'salla_order', currency: 'SAR' };
  new Journal(NOW, world.entries).postOnce({ ...capture, minor: priceOf(world.salla.lines) });
}

function channelOrderOf({
  seen: { stage, lines, address, shipped, delivered, version, branch = 'A' },
  cod,
  activity,
}) {
  return {
    terms: {
      ...{
        id: '1',
        channel: null,
        complete: true,
        flags: [],
        placed_at: NOW,
        branch_id: branch,
        discounts: [],
      },
      activity:
        activity ?? (['canceled', 'delivered'].includes(stage) ? 'closed' : shipped ? 'shipped' : 'open'),
      ...{ salla_status: { slug: stage }, payment_method: cod ? 'cod' : 'mada', total: sar(priceOf(lines)) },
      lines: lines.map((line) => ({ ...line, item: line.id, unit_price: sar(PRICES[line.id]) })),
    },
    progress: {
      stage,
      proven: { shipped, delivered },
      physical: true,
      cashOnDelivery: cod,
      returnLabel: null,
    },
    stock: { changedAt: NOW, endedAt: null, locatedAt: null },
    contact: { customer: { name: 'x', phone: null }, receiver: null, shipping_address: addressAt(address) },
    addressedAt: new Date(Date.parse(NOW) + version * 1000).toISOString(),
  };
}

const derivedOf = new WeakMap();

/** As the order book does, with each message put on its way. */
function derive(world) {
  const journal = new Journal(NOW, world.entries, world.operations);
  const { handling, parcels, allocation } = world;
  const facts = {
    handling,
    journal,
    parcels,
    store: STORE,
    policy: POLICY,
    createdAt: new Date(NOW),
    now: NOW,
  };
  const queues = { isFull: () => false, admit: () => true };
  const { context, channelOrder, messages, derived } = planFulfillment(
    channelOrderOf(world),
    facts,
    queues,
    (given) => toRevision(given, journal, undefined, allocation),
  );
  for (const command of messages.warehouse) {
    const isNew = command.type === 'fulfillment.release' && !isReship(world, command.fulfillment.id);
    const { commercial, payment } = context.order.states;
    if (isNew && (commercial === 'cancelled' || (!world.cod && !/captured|partially_refunded/.test(payment))))
      throw new Error(`It was released while ${commercial} and ${payment}`);
    if (isNew && handling.holds.some(({ kind }) => kind === 'manual'))
      throw new Error('It was released on hold');
  }
  world.commands.push(...structuredClone(messages.warehouse));
  for (const command of messages.shipments) publishToShipments(world, command);
  world.writes.push(...messages.salla.map((intent) => ({ intent, state: 'prepared', evidence: null })));
  const stock = withUnitsHandled(
    stockLinesOf(context.order, channelOrder, allocation),
    context,
    channelOrder,
  );
  return derivedOf.set(world, { context, stock, findings: derived.findings }).get(world);
}

const caseOf = (world) => (derivedOf.get(world) ?? derive(world)).context;

const isReship = ({ handling }, id) =>
  handling.fulfillments.find((made) => made.id === id).reship_id !== null;

function publishToShipments(world, { type, parcel }) {
  const label = { parcel_id: parcel.id, try: parcel.try, shipment_id: parcel.id, tracking_number: parcel.id };
  const status = {
    'parcel.ready': 'label_created',
    'parcel.shipped': 'in_transit',
    'parcel.void': 'cancelled',
  }[type];
  const version = world.news.length + world.parcels.reduce((sum, stored) => sum + stored.version, 1);
  world.news.push({
    label: { ...label, state: status === 'cancelled' ? 'voided' : 'issued' },
    status,
    version,
  });
}

/** What a command does, unless it is refused. A refusal must have changed nothing. */
function command(world, act) {
  const [before, context] = [JSON.stringify(world.handling), caseOf(world)];
  const stamp = () => ({ id: randomUUID(), actor: 'agent', reason: 'asked', asked_at: NOW });
  const policy = { address_change: true, refund_approval_above: null };
  const result = act({ context, version: 1, policy, stamp });
  if (result instanceof Refusal && JSON.stringify(world.handling) !== before)
    throw new Error(`The refused command changed the order: ${result.detail}`);
}

function changeInSalla(world, changes) {
  Object.assign(world.salla, changes).version++;
  world.webhooks.push({ ...world.salla });
}

function report(world, job, type, more = {}) {
  world.reports.push({ fulfillment_id: job.id, type, revision: job.revision, ...more });
}

const goneIn = (job) => sumUnits(job.parcels.filter(({ gone }) => gone).map(({ lines }) => lines));
const toPack = (job) => minus(job.lines, sumUnits([job.short, ...job.parcels.map(({ lines }) => lines)]));
const working = ({ jobs }) => Object.values(jobs).filter(({ stopped }) => !stopped);

function handleCommand(
  world,
  { type, location, fulfillment: { id, lines, revision, ship_to, collect, labels } },
) {
  const isNew = !world.jobs[id];
  const job = (world.jobs[id] ??= {
    id,
    location,
    lines,
    revision,
    ship_to,
    collect,
    short: [],
    parcels: [],
  });
  for (const parcel of job.parcels)
    parcel.labelled ||= labels.some(({ parcel_id }) => parcel_id === parcel.name);
  if (type === 'fulfillment.stop' || (revision > job.revision && job.parcels.length > 0)) job.stopped = true;
  if (job.stopped) return report(world, job, 'stopped', { lines: goneIn(job) });
  if (revision > job.revision) Object.assign(job, { revision, ship_to, collect });
  else if (!isNew) return;
  report(world, job, 'accepted');
}

function pack(world, job, lines) {
  const parcel = { name: `p${job.parcels.length}`, lines, labelled: world.ownLabels, gone: false };
  job.parcels.push(parcel);
  report(world, job, 'packed', {
    parcel_id: parcel.name,
    lines,
    ...(parcel.labelled && { tracking_number: 'T' }),
  });
}

function ship(world, job, parcel) {
  const { packages } = world.handling.fulfillments.find(({ id }) => id === job.id);
  const isFirst = world.ownLabels
    ? !hasUnits(goneIn(job))
    : packages.find(({ name }) => name === parcel.name).collects;
  const collect = isFirst ? job.collect : null;
  parcel.gone = true;
  world.left.push({ id: job.id, location: job.location, lines: parcel.lines, to: job.ship_to.line, collect });
  report(world, job, 'shipped', { parcel_id: parcel.name, lines: parcel.lines });
}

/** One step of the first write, as the remote-write protocol takes them. Salla may refuse, or lose the call or its reply. */
function stepWrite(world, fate) {
  const write = world.writes[0];
  world.seen = { ...world.salla };
  const { context } = derive(world);
  const request = requestOf(context, write.intent);
  const enter = (state, more = {}) => {
    Object.assign(write, { state, ...more });
    if (request?.state === 'pending') followWrite(context, request, write);
    if (!['prepared', 'sending', 'accepted', 'unknown'].includes(state)) world.writes.shift();
  };
  if (write.state === 'prepared') {
    const { evidence, call, needless, refused } = prepareChange(context, write);
    return enter(call ? 'sending' : needless ? 'confirmed' : 'preflight_failed', {
      evidence,
      call,
      detail: refused,
    });
  }
  if (write.state !== 'sending') {
    const asRead = { ...write, state: 'reconciling', created_at: new Date(), sent_at: new Date(0) };
    const { verdict } = judgeChange(context, asRead, { wasRead: true, settleMs: 60_000 });
    if (verdict !== 'overdue') return enter(verdict === 'missing' ? 'prepared' : 'confirmed');
    world.writes.shift();
    // A person looks, and finds that it was not applied.
    if (request?.state === 'pending')
      followWrite(context, request, { state: 'rejected', detail: 'reviewed' });
    return;
  }
  const isOver = world.salla.stage === 'canceled' || (request && world.salla.shipped);
  if (fate === 'refused' || isOver) return enter('rejected', { reply: 'rejected', detail: 'no' });
  if (fate !== 'lost') changeInSalla(world, changesIn(world.salla, write.call));
  const reply = fate === 'answered' ? 'accepted' : 'unknown';
  enter(reply, { reply, sent_at: new Date(Date.parse(NOW) + world.salla.version * 1000 - 1) });
}

function changesIn({ lines, shipped }, { path, body = '{}' }) {
  const { slug, ship_to, quantity = 0 } = JSON.parse(body);
  if (slug)
    return { stage: slug, shipped: shipped || STAGES.indexOf(slug) > 2, delivered: slug === 'delivered' };
  if (ship_to) return { address: ship_to.address_line };
  return { lines: sumUnits([lines.map((line) => (path.endsWith(line.id) ? { ...line, quantity } : line))]) };
}

function startRelocation(world, source, units) {
  world.relocation = { id: 'move', source, units, state: 'prepared' };
  world.handling.moves.push({ id: 'move', source, units });
}

function stepRelocation(world, isTaken) {
  const { relocation, handling } = world;
  const context = caseOf(world);
  const [{ source }, shares] = [relocation, sharesOf(context)];
  const there = shares.find(({ location }) => location === source)?.units ?? [];
  const units = relocation.units ?? there;
  if (relocation.state === 'prepared') {
    const no = whyNotClear(context, relocation);
    if (no?.cure) return;
    if (!no && hasUnits(units) && covers(there, units) && !context.order.milestones.shipped)
      return void Object.assign(relocation, { state: 'sent', units, gone: leftFrom(world, source) });
  } else if (isTaken) {
    const [home, ...rest] = moved(shares, { location: source, units }, source === 'A' ? 'B' : 'A');
    const away = rest.flatMap(({ location, units: some }) =>
      some.map(({ id, quantity }) => ({ line_id: id, branch_id: location, quantity })),
    );
    if (home) world.allocation = { home: home.location, away, origin: 'A' };
  }
  world.relocation = null;
  handling.moves = [];
}

const ownLeft = (world) => world.left.filter(({ id }) => !isReship(world, id));
const unitsLeft = (left) => sumUnits(left.map(({ lines }) => lines));
const leftFrom = (world, place) => unitsLeft(ownLeft(world).filter(({ location }) => location === place));

/** What happens by itself: each gives the steps that are possible now. */
const FLOWS = {
  command: (world) =>
    world.commands.length > 0
      ? [() => handleCommand(world, (world.heard[world.heard.length] = world.commands.shift()))]
      : [],
  report: (world) =>
    world.reports.map((_report, place) => () => {
      const [fromChannel] = world.reports.splice(place, 1);
      world.delivered.push(fromChannel);
      applyReport(world, fromChannel);
    }),
  webhook: (world) =>
    world.webhooks.map((_state, place) => () => {
      const [state] = world.webhooks.splice(place, 1);
      if (state.version > world.seen.version) world.seen = state;
    }),
  shipments: (world) =>
    world.news.length > 0
      ? [
          () => {
            const { label, status, version } = world.news.shift();
            applyLabel(world.handling.fulfillments, label, version);
            const has_left = status === 'in_transit';
            const parcel = {
              id: label.shipment_id,
              direction: 'outbound',
              status,
              has_left,
              lines: [],
              version,
            };
            world.parcels = [...world.parcels.filter(({ id }) => id !== parcel.id), parcel];
          },
        ]
      : [],
  work: (world) =>
    working(world).flatMap((job) => {
      const ready = job.parcels.findLast(({ labelled, gone }) => labelled && !gone);
      if (!job.picking) return () => report(world, Object.assign(job, { picking: true }), 'picking');
      if (ready) return () => ship(world, job, ready);
      return hasUnits(toPack(job)) ? () => pack(world, job, toPack(job)) : [];
    }),
  write: (world) => (world.writes.length > 0 ? [() => stepWrite(world, 'answered')] : []),
  relocation: (world) => {
    const { relocation } = world;
    const isWaiting = relocation?.state === 'prepared' && whyNotClear(caseOf(world), relocation)?.cure;
    return relocation && !isWaiting ? [() => stepRelocation(world, true)] : [];
  },
  returning: (world) =>
    world.handling.returns
      .filter(({ ended }) => !ended)
      .map(
        (orderReturn) =>
          (n = 0) =>
            command(world, (command) => stepReturn(command, orderReturn, n)),
      ),
  reallocation: (world) => {
    const { group: group, share } = toReallocate(caseOf(world)) ?? {};
    const reallocate = () => {
      markShortfalls(fulfillmentsAt(group.fulfillments, share.location), 'tried');
      if (share.location === 'A' && !group.reship) startRelocation(world, 'A', share.units);
    };
    return group ? [reallocate] : [];
  },
};

function stepReturn(command, orderReturn, n) {
  const steps = stepsFor(orderReturn);
  if (steps.includes('approve')) return void (orderReturn.approved = true);
  // A stop has shown that its units never left, though Salla had called them shipped. They cannot be received.
  if (
    steps.includes('withdraw') &&
    !covers(allShippedIn(command.context), claimedBy(command.context.handling.returns))
  )
    return void (orderReturn.ended = 'withdrawn');
  if (!steps.includes('inspect'))
    return receive(command.context, orderReturn, { location: 'B', lines: n % 2 ? line(n >> 1) : undefined });
  const verdict = n % 3 ? 'write_off' : 'restock';
  if (!steps.includes('settle'))
    return inspect(command.context, orderReturn, {
      lines: orderReturn.received.map(({ id, quantity }) => ({ id, [verdict]: quantity })),
    });
  const what = refundToAsk(command.context, orderReturn, 0);
  const refusal = what && refund(command, what);
  if (refusal) return refusal;
  Object.assign(orderReturn, { ended: 'completed', resolution: 'refund' });
}

function applyReport(world, report) {
  const fulfillment = world.handling.fulfillments.find(({ id }) => id === report.fulfillment_id);
  orThrow(applyWarehouseReport(fulfillment, report, NOW));
}

const onJob = (act) => (world, n) => working(world).length > 0 && act(world, pick(working(world), n), n);
const line = (n) => item(pick(['a', 'b'], n));
const PLACES = { country: { id: '1' }, city: { id: '2' }, district: { id: '3', name: null } };

/** What somebody chooses to do, and what goes wrong. */
const ACTS = {
  hold: (world) => command(world, (command) => applyCommand(hold, command, {})),
  release: (world) => command(world, (command) => applyCommand(release, command, {})),
  cancel: (world) => command(world, (command) => applyCommand(cancel, command, {})),
  cancelLine: (world, n) => command(world, (command) => applyCommand(cancel, command, { lines: line(n) })),
  changeAddress: (world, n) =>
    command(world, (command) =>
      requestAddressChange(command, {
        address: addressAt(`new ${n}`),
        salla: { places: PLACES, coordinates: {} },
      }),
    ),
  withdraw: (world) =>
    command(world, (command) => withdrawRequest(command, pendingRequestOf(world.handling)?.id)),
  reship: (world, n) =>
    command(world, (command) =>
      applyCommand(reship, command, n % 3 ? { lines: line(n), collect: sar(0) } : {}),
    ),
  relocate: (world, n) =>
    world.relocation ?? startRelocation(world, pick(['A', 'A', 'B'], n), n % 2 ? line(0) : null),
  refund: (world, n) =>
    command(world, (command) => refund(command, n % 2 ? { lines: line(n >> 1) } : { amount: sar(2_000) })),
  openReturn: (world, n) => command(world, (command) => openReturn(command, n % 3 ? { lines: line(n) } : {})),

  packSome: onJob((world, job, n) => hasUnits(minUnits(toPack(job), line(n))) && pack(world, job, line(n))),
  comeShort: onJob((world, job, n) => {
    job.short = plus(job.short, minUnits(toPack(job), line(n)));
    if (hasUnits(job.short)) report(world, job, 'short_picked', { lines: job.short });
  }),
  refuse: onJob((world, job) =>
    report(world, Object.assign(job, { stopped: true }), 'stopped', { lines: goneIn(job) }),
  ),
  overReport: onJob((world, job) => {
    world.lied = true;
    report(world, job, 'shipped', {
      parcel_id: 'phantom',
      lines: [{ id: 'a', quantity: 9 }, ...item('nothing')],
    });
  }),
  repeatReport: (world, n) => world.delivered.length > 0 && applyReport(world, pick(world.delivered, n)),
  repeatCommand: (world, n) => world.heard.length > 0 && handleCommand(world, pick(world.heard, n)),
  failWrite: (world, n) =>
    world.writes.length > 0 && stepWrite(world, pick(['refused', 'lost', 'unanswered'], n)),
  failRelocation: (world) => world.relocation && stepRelocation(world, false),
  carry: (world, n) => {
    const parcel = pick(world.parcels, n >> 1);
    if (parcel?.status === 'in_transit') parcel.status = n % 2 ? 'delivered' : 'returning';
  },

  payInSalla: (world) => {
    if (world.salla.stage !== 'payment_pending') return;
    pay(world);
    changeInSalla(world, { stage: 'under_review' });
  },
  cancelInSalla: (world) => changeInSalla(world, { stage: 'canceled' }),
  editInSalla: (world) =>
    !world.salla.shipped &&
    world.salla.lines.length > 1 &&
    changeInSalla(world, { lines: minus(world.salla.lines, item('a')) }),
  moveInSalla: (world, n) => changeInSalla(world, { address: `dashboard ${n}` }),
  // Salla calls the order shipped as soon as any parcel is.
  shipInSalla: (world) =>
    ownLeft(world).length > 0 &&
    STAGES.slice(1, 3).includes(world.salla.stage) &&
    changeInSalla(world, { stage: 'shipped', shipped: true }),
};

function refund(command, what) {
  const paid = command.context.order.payment_method === 'cod' ? { reference: randomUUID() } : undefined;
  const asked = askRefund(command, { ...what, paid, reason: 'asked' }, { id: 'agent', issuers: [] });
  if (asked instanceof Refusal) return asked;
  command.context.journal.succeed(asked);
}

function must(holds, what) {
  if (!holds) throw new Error(what);
}

/** What is true at every moment. */
function checkInvariants(world) {
  const { context, stock } = derive(world);
  const { handling, order, journal } = context;
  const left = ownLeft(world);
  must(world.lied || covers(ORDERED, unitsLeft(left)), 'A unit has left twice');
  must(left.filter(({ collect }) => collect).length <= 1, 'The cash is being collected twice');
  for (const { lines, shipped } of order.handling.fulfillments)
    must(covers(lines, shipped), 'Shipped exceeds allocated');
  if (!world.lied)
    for (const excess of handling.fulfillments.map(excessOf))
      must(!hasUnits(excess.shipped) && !hasUnits(excess.other), 'An honest report was taken for an excess');
  if (world.relocation?.state === 'sent' && !world.lied) {
    const { source, units, gone } = world.relocation;
    const since = minus(leftFrom(world, source), gone);
    must(!hasUnits(since) || covers(minus(ORDERED, units), since), 'Units have left a source that was clear');
  }

  for (const { lines, received, restocked, written_off } of handling.returns)
    must(
      covers(lines, received) && covers(received, plus(restocked, written_off)),
      'A return does not add up',
    );
  for (const { ordered, wanted, shipped, returned, allocation, reships } of stock) {
    const again = (reships ?? []).reduce((sum, reship) => sum + reship.shipped, 0);
    must(shipped <= wanted && wanted <= ordered, 'Stock leaves that was not wanted');
    must(
      !allocation || allocation.reduce((sum, { quantity }) => sum + quantity, 0) === ordered,
      'Units are nowhere',
    );
    must(world.seen.shipped || returned <= shipped + again, 'More is restocked than has left');
  }

  const { captured, refunded, refunding, setAside } = journalTotals(journal, 'SAR');
  must(
    world.cod || (refunded + sumAmounts(refunding) <= captured && setAside.size === 0),
    'Refunds exceed captures',
  );
  must(captured <= priceOf(ORDERED), 'More has been collected than the order is worth');
  const isCancelledByUs = handling.requests.some(
    ({ lines, state }) => lines === null && state === 'accepted',
  );
  must(world.lied || !isCancelledByUs || left.length === 0, 'A cancel was accepted, and goods have left');
}

const stepsIn = (world) => Object.values(FLOWS).flatMap((flow) => flow(world));

/** Lets everything arrive, and checks that Sanad then knows what happened and has left nothing hanging. */
function settle(world) {
  for (let steps = 0, next; (next = stepsIn(world)[0]); steps++) {
    must(steps < 1_000, 'It never comes to rest');
    next();
    derive(world);
  }
  const { context, stock, findings } = derivedOf.get(world);
  const { handling, order } = context;
  must(
    !pendingRequestOf(handling) && handling.moves.length === 0,
    'A request or a relocation is still pending',
  );
  if (world.lied) return must(findings.warehouse_excess, 'An excess raised no finding') ?? context;
  expect(sumUnits([stock.map(({ id, shipped }) => ({ id, quantity: shipped }))])).toEqual(
    unitsLeft(ownLeft(world)),
  );
  expect(allShippedIn(context)).toEqual(unitsLeft(world.left));
  const unshipped = minus(minus(world.salla.lines, handling.dropped), unitsLeft(ownLeft(world)));
  must(
    !hasUnits(unshipped) || handling.holds.length > 0 || blockReason(context),
    'Units are waiting, and nothing says why',
  );
  const isAsked = ownLeft(world).some(({ collect }) => collect) || findings.cash_not_collected;
  const isOwed =
    world.cod && hasUnits(unitsLeft(ownLeft(world))) && !hasUnits(unshipped) && handling.returns.length === 0;
  must(!isOwed || isAsked || blockReason(context), 'Nobody collects the cash, and nothing says so');
  must(order.states.commercial !== 'on_hold' || handling.holds.length > 0, 'It is on hold for nothing');
  return context;
}

it('keeps every rule of money and quantity through random commands, reports, changes in Salla and repeats', () => {
  const steps = fc.array(fc.tuple(fc.nat(99), fc.nat(999), fc.nat(11)), {
    minLength: 20,
    maxLength: 80,
    size: 'max',
  });
  const kinds = fc.record({
    cod: fc.boolean(),
    paid: fc.constantFrom(true, true, false),
    ownLabels: fc.boolean(),
  });
  // Each run leaves most acts out, or nearly all would end cancelled before anything shipped.
  const allowed = fc.subarray(Object.keys(ACTS), { minLength: 2, maxLength: 7 });
  const reached = new Set();
  fc.assert(
    fc.property(kinds, allowed, steps, (kind, acts, script) => {
      const world = aWorld(kind);
      for (const [chance, which, n] of script) {
        const flow = chance < 35 ? undefined : pick(stepsIn(world), which);
        if (flow) flow(n);
        else
          ACTS[pick(world.salla.stage === 'payment_pending' ? [...acts, 'payInSalla'] : acts, which)](
            world,
            n,
          );
        checkInvariants(world);
      }
      const { handling } = settle(world);
      for (const { kind: asked, state } of handling.requests) reached.add(`${asked} ${state}`);
      for (const { kind: stored } of handling.holds) reached.add(stored);
      for (const { ended } of handling.returns) reached.add(`return ${ended}`);
    }),
    { seed: 8, numRuns: sized(50, 5_000) },
  );
  expect([...reached]).toEqual(
    expect.arrayContaining([
      ...['accepted', 'rejected'].flatMap((state) => [`cancel ${state}`, `address_change ${state}`]),
      ...['address_change fulfillment_recreated', 'short_pick', 'warehouse_excess', 'return completed'],
    ]),
  );
}, 900_000);

it('does not send again, once it turns dormant, an order that the store shipped under a status of its own', () => {
  const world = aWorld();
  for (const activity of ['shipped', 'dormant']) {
    world.activity = activity;
    derive(world);
    while (FLOWS.command(world)[0]) FLOWS.command(world)[0]();
    for (const fromChannel of world.reports.splice(0)) applyReport(world, fromChannel);
  }
  expect(derive(world).context.order.handling.fulfillments).toMatchObject([{ state: 'stopped' }]);
});

it('knows where packed units are, if Salla calls them shipped and takes their line off', () => {
  const world = aWorld({ ownLabels: true });
  handleCommand(world, world.commands.shift());
  const [job] = working(world);
  pack(world, job, item('a'));
  ship(world, job, job.parcels[0]);
  pack(world, job, toPack(job));
  for (const fromChannel of world.reports.splice(0)) applyReport(world, fromChannel);
  Object.assign(world.seen, { stage: 'shipped', shipped: true, lines: item('b') });
  expect(derive(world).stock.find(({ id }) => id === 'a')).toMatchObject({
    shipped: 3,
    allocation: [1, 2].map((quantity) => ({ location: 'A', quantity })),
  });
});

/** The same for two worlds that differ only in their made-up ids, and in what is past. */
function fingerprintOf(world) {
  const ids = new Map();
  return JSON.stringify({ ...world, heard: null, delivered: null }).replace(
    /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
    (id) => String(ids.get(id) ?? ids.set(id, ids.size).get(id)),
  );
}

/** The ends of every interleaving of the first fulfillment's steps with the act, and of all their messages. */
function everyRace(act, judge) {
  const [visited, ends] = [new Set(), new Set()];
  // What follows the race is the same in any order, and would only multiply the interleavings.
  const isStopping = ({ stop, stopped }) => stop && !stopped;
  const isRacing = ({ acted, handling, relocation }) =>
    !acted || pendingRequestOf(handling) || relocation || handling.fulfillments.some(isStopping);
  const movesIn = (world) => [
    ...(world.acted ? [] : [() => act(Object.assign(world, { acted: true }))]),
    ...['command', 'report', 'work', 'relocation'].flatMap((flow) => FLOWS[flow](world)),
    ...(pendingRequestOf(world.handling) ? FLOWS.write(world) : []),
  ];
  const explore = (world) => {
    const fingerprint = fingerprintOf(world);
    if (visited.has(fingerprint)) return;
    visited.add(fingerprint);
    if (!isRacing(world)) return void ends.add(judge(world, settle(world)));
    must(movesIn(world).length > 0, 'The race is stuck');
    for (const place of movesIn(world).keys()) {
      const next = structuredClone(world);
      movesIn(next)[place]();
      checkInvariants(next);
      explore(next);
    }
  };
  explore(aWorld({ ownLabels: true }));
  return [...ends].sort();
}

describe('in every interleaving with a pick', () => {
  const stateOf = ({ handling }) => handling.requests[0]?.state ?? 'refused';

  it('an address change sends the parcel to the address that it reports, once', () => {
    const ends = everyRace(
      (world) => ACTS.changeAddress(world, 1),
      (world, { contact }) => {
        expect(unitsLeft(world.left)).toEqual(ORDERED);
        const addresses = [
          contact.shipping_address.line,
          world.salla.address,
          ...world.left.map(({ to }) => to),
        ];
        return `${stateOf(world)}: ${[...new Set(addresses)].join()}`;
      },
    );
    expect(ends).toEqual([
      'accepted: new 1',
      'fulfillment_recreated: new 1',
      'refused: old',
      'rejected: old',
    ]);
  });

  it('a cancel is accepted only if nothing has left', () => {
    const ends = everyRace(
      ACTS.cancel,
      (world) => `${stateOf(world)}: ${world.salla.stage}, ${world.left.length} left`,
    );
    expect(ends).toEqual([
      'accepted: canceled, 0 left',
      'refused: shipped, 1 left',
      'rejected: shipped, 1 left',
    ]);
  });

  it('a relocation moves the order only if it then leaves from the destination alone', () => {
    const ends = everyRace(
      (world) => startRelocation(world, 'A', null),
      (world, { order }) => {
        expect(unitsLeft(world.left)).toEqual(ORDERED);
        return `at ${order.branch_id}, left from ${world.left.map(({ location }) => location).join()}`;
      },
    );
    expect(ends).toEqual(['at A, left from A', 'at B, left from B']);
  });

  it('a change of branch in Salla, which asks nobody first, has the order leave once', () => {
    const ends = everyRace(
      (world) => [world.salla, world.seen].forEach((order) => (order.branch = 'B')),
      (world) => {
        expect(unitsLeft(world.left)).toEqual(ORDERED);
        return world.left.map(({ location }) => location).join();
      },
    );
    expect(ends).toEqual(['A', 'B']);
  });
});
