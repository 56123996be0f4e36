import type { Instant, JournalEntry, LineUnits, Order, OrderTimes } from '@sanad/contracts';
import { minorOf, sumOf } from '@sanad/money';
import { isDeepStrictEqual } from 'node:util';
import type { Dated } from './calendar';
import { type ChargedLine, chargedLinesOf } from './charged-line';
import { type Takeback, takebackIn } from './takebacks';

/** The order's lines and charges from some time on. */
export type Prices = Dated & { lines: ChargedLine[] };

export type DatedEntry = Dated & { entry: JournalEntry };

/** What the books need of an order's past, which the order itself no longer shows. */
export interface OrderFacts {
  /** Oldest first. The first counts from the sale, whatever its time. Empty until the VAT is known. */
  prices: Prices[];
  /** Oldest first. Each replaces the one before. */
  takebacks: (Dated & Takeback)[];
  shipment: Dated | null;
  /** The captures, refunds and remittances that have not been reversed. */
  money: DatedEntry[];
  /** It is kept when an erasure removes the address. */
  country: string | null;
}

export const NO_FACTS: OrderFacts = { prices: [], takebacks: [], shipment: null, money: [], country: null };

/** One version of an order, from an event or from the API. */
export interface OrderUpdate {
  order: Order;
  times: OrderTimes;
  /** When Sanad made this version. */
  versionAt: Instant;
  /** The entries that this version adds, or with `isWholeJournal` all of them. */
  journal: JournalEntry[];
  isWholeJournal: boolean;
}

/** Dates what a version shows. In an order that is first seen late, its last change is only an upper bound. */
class Dating {
  constructor(
    private readonly change: OrderUpdate,
    private readonly isFirstSight: boolean,
  ) {}

  /** For what Salla did, by its own clock. */
  get lastChange(): Dated {
    return this.of(this.change.times.changed_at);
  }

  /** For what Sanad did, which its event follows at once. */
  get thisVersion(): Dated {
    return { at: this.change.versionAt, is_estimated: this.change.isWholeJournal };
  }

  of(at: Instant | null): Dated {
    if (at === null) return this.thisVersion;
    const { times, order } = this.change;
    return { at, is_estimated: this.isFirstSight && at === times.changed_at && at !== order.placed_at };
  }
}

const notBefore = (dated: Dated, earlier: Dated | undefined): Dated =>
  earlier && dated.at < earlier.at ? { ...dated, at: earlier.at } : dated;

function pricesAfter(prices: Prices[], { order }: OrderUpdate, dating: Dating): Prices[] {
  const [lines, last] = [chargedLinesOf(order), prices.at(-1)];
  if (!lines) return prices;
  const amountsOf = (all: ChargedLine[]): unknown[] =>
    all.map(({ kind, line_id, quantity, vat_rate, net, vat }) => [
      kind,
      line_id,
      quantity,
      vat_rate,
      net,
      vat,
    ]);
  if (last && isDeepStrictEqual(amountsOf(last.lines), amountsOf(lines)))
    return [...prices.slice(0, -1), { ...last, lines }];
  return [...prices, { ...notBefore(dating.lastChange, last), lines }];
}

function takebacksAfter(
  takebacks: OrderFacts['takebacks'],
  change: OrderUpdate,
  dating: Dating,
): OrderFacts['takebacks'] {
  const [takeback, last] = [takebackIn(change.order, change.times), takebacks.at(-1)];
  const endedAt = takeback.isWhole ? (change.times.cancelled_at ?? change.times.returned_at) : null;
  const isFirstEnd = takebacks.slice(0, -1).every(({ isWhole }) => !isWhole);
  const unitsOf = (known: Takeback | undefined): LineUnits[] => known?.units ?? [];
  if (takeback.isWhole === (last?.isWhole ?? false) && isDeepStrictEqual(unitsOf(takeback), unitsOf(last))) {
    // A late webhook can show that the order ended earlier than was known.
    const isEarlier = last && isFirstEnd && endedAt !== null && endedAt < last.at;
    return isEarlier ? takebacksAfter(takebacks.slice(0, -1), change, dating) : takebacks;
  }
  // Salla keeps the time of an order's first cancellation, so a later one goes by its last change.
  const isAgain = takebacks.some(({ isWhole }) => isWhole) && (endedAt !== null || last?.isWhole === true);
  const dated = isAgain ? dating.lastChange : dating.of(endedAt);
  return [...takebacks, { ...takeback, ...notBefore(dated, last) }];
}

/** Many stores never take an order past `completed`, so one that has stayed there counts as shipped, as it does for stock. */
function hasShipped({ milestones, states, status, activity }: Order): boolean {
  if (milestones.shipped || ['fulfilled', 'partially_fulfilled'].includes(states.fulfillment)) return true;
  if (status === 'cancelled' || status === 'returned') return false;
  return (
    activity === 'shipped' || activity === 'closed' || (activity === 'dormant' && status === 'ready_to_ship')
  );
}

function shipmentAfter(known: Dated | null, { order, times }: OrderUpdate, dating: Dating): Dated | null {
  // A cancellation or a return hides that the status before it meant shipped.
  if (!hasShipped(order)) return (times.cancelled_at ?? times.returned_at) ? known : null;
  if (times.shipped_at !== null) return times.shipped_at === known?.at ? known : dating.of(times.shipped_at);
  return (
    known ?? (order.activity === 'dormant' ? { ...dating.lastChange, is_estimated: true } : dating.lastChange)
  );
}

const MOVES_MONEY: JournalEntry['kind'][] = ['capture', 'refund', 'remittance'];

function moneyAfter(known: DatedEntry[], change: OrderUpdate, dating: Dating): DatedEntry[] {
  const { journal, isWholeJournal, times } = change;
  const dated = (entry: JournalEntry): DatedEntry => {
    const earlier = known.find((candidate) => candidate.entry.id === entry.id);
    // Salla gives no time for a transfer, so its entry has the time at which Sanad learnt of it.
    const isLate =
      entry.source === 'salla_order' && entry.occurred_at > (times.changed_at ?? entry.occurred_at);
    return { ...(earlier ?? (isLate ? dating.lastChange : dating.of(entry.occurred_at))), entry };
  };
  const ids = new Set(journal.map(({ id }) => id));
  const reversed = new Set(journal.flatMap(({ kind, concerns }) => (kind === 'reversal' ? concerns : [])));
  return [
    ...(isWholeJournal ? [] : known.filter(({ entry }) => !ids.has(entry.id))),
    ...journal.filter(({ kind }) => MOVES_MONEY.includes(kind)).map(dated),
  ].filter(({ entry }) => !reversed.has(entry.id));
}

/** The entries that have an amount, and that are not set aside. */
export const countedMoney = ({ money }: OrderFacts): DatedEntry[] =>
  money.filter(({ entry }) => entry.amount !== null && entry.set_aside === null);

export const totalOfKind = (money: DatedEntry[], kind: JournalEntry['kind']): number =>
  sumOf(money.map(({ entry }) => (entry.kind === kind ? minorOf(entry.amount) : 0)));

/** No event says that an entry has stopped being set aside, or has started to be. The order's totals show it. */
export function agreesWithTotals(facts: OrderFacts, { payments }: Order): boolean {
  const money = countedMoney(facts);
  return (
    totalOfKind(money, 'capture') === minorOf(payments?.captured) &&
    totalOfKind(money, 'refund') === minorOf(payments?.refunded)
  );
}

export function factsAfter(facts: OrderFacts, change: OrderUpdate): OrderFacts {
  const dating = new Dating(change, facts.prices.length === 0);
  return {
    prices: pricesAfter(facts.prices, change, dating),
    takebacks: takebacksAfter(facts.takebacks, change, dating),
    shipment: shipmentAfter(facts.shipment, change, dating),
    money: moneyAfter(facts.money, change, dating),
    country: change.order.destination_country ?? facts.country,
  };
}
