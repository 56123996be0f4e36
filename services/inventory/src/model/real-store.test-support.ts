import { Refusal } from '@sanad/refusals';
import { keyOf } from '../ledger/balance';
import { levelOf } from '../ledger/ledger';
import { noteBaseline, sendableOf, takeOff } from '../ledger/salla-side';
import { decideMovement } from '../movements/decide-movement';
import { isDecided, judgeChange } from '../pushes/verify-change';
import { applyRead } from '../salla/compare';
import { mirrors } from '../store-copy/store-copy';
import { BY, effectOf, ITEMS, LOCATIONS, Shop, sum } from './shop.test-support';

const DAY_MS = 86_400_000;
const [ITEM] = ITEMS;
const at = (location) => ({ item: ITEM, location });
const each = (valueOf) => Object.fromEntries(LOCATIONS.map((location) => [location, valueOf(location)]));

/**
 * Real shelves, and Salla's quantities, of one item at two branches. Neither is ever worked out from the ledger.
 * `ways` are Salla's undocumented ones: `restocks` a cancelled order, `relocatesBackwards`, and `stopsAtZero`.
 */
export class RealStore {
  orders = [];
  /** Those that are `lost` come only with an order sweep. */
  webhooks = [];
  counts = [];
  pushes = [];
  shelf;
  inSalla;
  ordersThrough = null;
  shop;

  constructor(
    store,
    public ways,
    units,
    public tally,
  ) {
    this.shop = new Shop(store);
    this.shelf = each(() => units);
    this.inSalla = each(() => units);
    for (const location of LOCATIONS) this.read({ location });
    this.shop.tick();
  }

  /** What a customer could really be sent from a branch. Negative while it is oversold. */
  sellable(location) {
    return this.shelf[location] - this.reserved(location);
  }

  reserved(location) {
    return sum(this.orders, (order) =>
      order.state === 'open' && order.location === location ? order.quantity : 0,
    );
  }

  balance(location) {
    return this.shop.balances.get(keyOf(at(location)));
  }

  level(location) {
    return levelOf(this.balance(location), mirrors(this.shop.store, ITEM));
  }

  addInSalla(location, units) {
    const floor = this.ways.stopsAtZero ? 0 : -Infinity;
    this.inSalla[location] = Math.max(floor, this.inSalla[location] + units);
  }

  orderIn(state, pick) {
    const orders = this.orders.filter((order) => order.state === state);
    return orders[pick % orders.length];
  }

  publish(order, lost = false) {
    const { quantity, state, origin, location, isCalledOff, restocked } = order;
    const now = this.shop.tick();
    const line = {
      ...{ id: '1', ...at(origin), ordered: quantity, returned: restocked.length, restocked: [...restocked] },
      allocation: location === origin ? null : [{ location, quantity }],
      wanted: state === 'cancelled' ? 0 : quantity,
      shipped: state === 'shipped' ? quantity : 0,
      sold: isCalledOff && !order.hidesCallOff ? 0 : null,
    };
    order.placed_at ??= now;
    if (state !== 'open') order.ended_at ??= now;
    const { placed_at, ended_at: changed_at = now } = order;
    const claim = { version: ++order.version, placed_at, changed_at, lines: [line] };
    this.webhooks.push({ id: order.id, claim, lost });
  }

  /** What Sanad itself does to an order is booked at once. */
  sendAndDeliver(order) {
    this.publish(order);
    this.shop.receive(order.id, this.webhooks.pop().claim);
  }

  sell({ location, quantity, lost }) {
    if (this.inSalla[location] <= 0) return;
    const order = { id: String(this.orders.length), state: 'open', version: 0, restocked: [], writtenOff: 0 };
    this.orders.push(Object.assign(order, { quantity, location, origin: location }));
    const isCutOff = this.ways.stopsAtZero && quantity > this.inSalla[location];
    this.addInSalla(location, -quantity);
    this.publish(order, lost);
    // Sanad can tell that Salla stopped at zero only if it learns of the oversell before units come back.
    if (isCutOff) this.sweepOrders();
  }

  ship({ pick, lost }) {
    const order = this.orderIn('open', pick);
    if (!order || this.shelf[order.location] < order.quantity) return;
    order.state = 'shipped';
    this.shelf[order.location] -= order.quantity;
    this.publish(order, lost);
  }

  cancel({ pick, lost }) {
    const order = this.orderIn('open', pick);
    if (!order) return;
    order.state = 'cancelled';
    if (this.ways.restocks) this.addInSalla(order.location, order.quantity);
    this.publish(order, lost);
  }

  /** The merchant marks a shipped order as returned or cancelled, wherever its parcel is. */
  callOff({ pick, lost }) {
    const order = this.orderIn('shipped', pick);
    if (!order || order.isCalledOff) return;
    order.isCalledOff = true;
    if (this.ways.restocks) {
      this.addInSalla(order.location, order.quantity);
      this.tally(order.restocked.length > 0 ? 'restocks by Salla after Sanad' : 'restocks by Salla first');
    }
    this.publish(order, lost);
  }

  /** One unit comes back, to any branch. */
  inspect({ pick, location, isDamaged }) {
    const order = this.orderIn('shipped', pick);
    if (!order || order.restocked.length + order.writtenOff === order.quantity) return;
    if (isDamaged) return void order.writtenOff++;
    order.restocked.push({ location, quantity: 1 });
    this.shelf[location]++;
    this.sendAndDeliver(order);
  }

  /** The whole parcel is back where it left from, and the merchant has marked the order in Salla just before. */
  callOffAndInspect({ pick, lost }) {
    const order = this.orderIn('shipped', pick);
    if (!order || order.isCalledOff) return;
    // A lost webhook leaves Sanad without the status when it restocks.
    order.hidesCallOff = lost;
    this.callOff({ pick, lost });
    for (let unit = 0; unit < order.quantity; unit++) this.inspect({ pick, location: order.location });
  }

  /** Once for each order, and only one that Sanad knows of. */
  relocate({ pick }) {
    const order = this.orderIn('open', pick);
    const destination = LOCATIONS.find((location) => location !== order?.origin);
    if (!this.shop.orders.has(order?.id) || order.location !== order.origin) return;
    if (this.sellable(destination) < order.quantity) return;
    const freed = this.ways.relocatesBackwards ? -order.quantity : order.quantity;
    this.addInSalla(order.origin, freed);
    this.addInSalla(destination, -freed);
    order.location = destination;
    this.sendAndDeliver(order);
    this.tally('relocations');
  }

  /** Salla says nothing for 31 days, so every open order turns dormant, and is derived again. */
  idle() {
    this.settle();
    this.shop.clock += 31 * DAY_MS;
    for (const { id, state } of this.orders) {
      if (state !== 'open') continue;
      this.shop.receive(id, this.shop.orders.get(id).claim);
      this.tally('dormant orders');
    }
  }

  move({ location, delta }) {
    if (this.sellable(location) + delta < 0) return;
    const move = { ...at(location), reason: delta > 0 ? 'receipt' : 'damage', delta, reference: null };
    if (!(this.shop.turn((stock) => decideMovement(stock, move, BY)) instanceof Refusal))
      this.shelf[location] += delta;
  }

  /** Finds that some units are gone. It reaches Sanad later, with its true time. */
  takeCount({ location, gone }) {
    gone = Math.min(gone, this.shelf[location]);
    this.shelf[location] -= gone;
    this.counts.push({ location, gone, quantity: this.shelf[location], asOf: this.shop.tick() });
  }

  deliverCount({ pick }) {
    const [count] = this.counts.splice(pick % this.counts.length, 1);
    if (!count) return;
    if (count.quantity !== this.shelf[count.location]) this.tally('stale counts');
    this.shop.count(at(count.location), count.quantity, count.asOf);
  }

  deliver({ pick }) {
    const webhook = this.webhooks[pick % this.webhooks.length];
    if (webhook && !webhook.lost) this.shop.receive(webhook.id, webhook.claim);
  }

  sweepOrders() {
    for (const { id, claim } of this.webhooks.splice(0)) this.shop.receive(id, claim);
    this.shop.tick();
    this.ordersThrough = this.shop.tick();
  }

  read({ location }) {
    const { shop, ordersThrough } = this;
    const time = new Date(Date.parse(shop.tick()) + 999).toISOString();
    const read = { quantity: this.inSalla[location], at: time, answeredAt: time, sweepStart: time };
    const known = { since: 0, ownUnits: 0, blur: shop.blurOf(at(location)), ordersThrough };
    shop.turn(({ ledger }) => applyRead(ledger, ledger.at(at(location)), { ...read, ...known }, BY));
  }

  send({ location }) {
    this.changeBalance(location, (balance) => {
      if (sendableOf(balance) === 0) return;
      const [delta, sentAt] = [takeOff(balance), this.shop.tick()];
      noteBaseline(balance);
      this.pushes.push({ location, delta, sentAt, fate: 'queued', evidence: { seen_at: null } });
      this.tally('pushes');
    });
  }

  runQueue({ drops = false } = {}) {
    for (const push of this.pushes.filter(({ fate }) => fate === 'queued')) {
      push.fate = drops ? 'dropped' : 'applied';
      push.doneAt = this.shop.tick();
      const before = this.inSalla[push.location];
      if (drops) this.tally('dropped pushes');
      else this.addInSalla(push.location, push.delta);
      push.untaken = Math.max(0, this.inSalla[push.location] - before - push.delta);
    }
  }

  /** The deadline is long enough for Salla's queue, and for a read after that. */
  judge({ isLate }) {
    for (const push of this.pushes.filter(({ evidence }) => !isDecided(evidence))) {
      const { location, delta, sentAt, doneAt, evidence } = push;
      const { match } = evidence;
      const lateEffect = sum(this.shop.movementsAt(at(location)), (movement) => {
        const { seq, salla_applies, reference, occurred_at } = movement;
        const isLateOrder = seq > match?.last_seq && salla_applies && reference && occurred_at <= match.at;
        return isLateOrder ? effectOf(movement) : 0;
      });
      this.changeBalance(location, (balance) => {
        push.evidence = judgeChange(balance, delta, evidence, {
          isReadUsable: balance.read_at >= sentAt,
          isOverdue: isLate && balance.read_at > doneAt,
          ordersThrough: this.ordersThrough,
          lateEffect,
        });
      });
      if (!match && push.evidence.match && push.fate !== 'applied') this.tally('pushes that a sale mimicked');
    }
  }

  changeBalance(location, change) {
    this.shop.turn(({ ledger }) => {
      const balance = ledger.at(at(location));
      ledger.touch(balance, BY);
      change(balance);
    });
  }

  /** Nothing more happens, and every message, sweep and push has its turn. */
  settle() {
    while (this.counts.length > 0) this.deliverCount({ pick: 0 });
    for (let round = 0; round < 8; round++) {
      this.runQueue();
      this.sweepOrders();
      for (const location of LOCATIONS) this.read({ location });
      this.judge({ isLate: true });
      for (const location of LOCATIONS) this.send({ location });
    }
  }
}
