import { refundedOf } from '@sanad/salla-simulator';
import { broken, type Complaints, notYet, sumOf } from './complaint';
import type { Diary } from './diary';
import { halalasOf, type Journal } from './shapes';
import { type CollectedEvidence, isInQueue } from './testimony';

export function* nothingIsOversold(diary: Diary, reported: CollectedEvidence): Complaints {
  const { hotItem } = diary.facts;
  for (const { stock } of reported.feed)
    if (stock?.item === hotItem && (stock.short > 0 || stock.reserved > (stock.on_hand ?? 0)))
      yield broken(`The hot item was once ${JSON.stringify(stock)}`);

  const unitsIn = ({ lines }: { lines: { item: string | null; quantity: number }[] }): number =>
    sumOf(lines, ({ item, quantity }) => (item === hotItem ? quantity : 0));
  const promised =
    sumOf(reported.orders.values(), (order) =>
      order.states.commercial === 'confirmed' ? unitsIn(order) : 0,
    ) +
    sumOf(reported.reservations.values(), (reservation) =>
      reservation.state === 'held' ? unitsIn(reservation) : 0,
    );
  const received = sumOf(diary.all('receipt'), ({ item, units }) => (item === hotItem ? units : 0));
  const reserved = sumOf(reported.ledgers.keys(), (level) => (level.item === hotItem ? level.reserved : 0));
  if (promised > received || promised !== reserved)
    yield notYet(`Of the hot item, ${received} came in, ${promised} are promised and ${reserved} reserved`);
}

export function* ledgersBalance({ truth, facts }: Diary, { ledgers }: CollectedEvidence): Complaints {
  for (const [{ item, location, on_hand, reserved, short, available, salla }, listed] of ledgers) {
    const name = `${item} at ${location}`;
    let [units, held] = [0, 0];
    for (const [at, movement] of listed.toSorted((a, b) => a.seq - b.seq).entries()) {
      [units, held] = [units + movement.delta, held + movement.held_delta];
      if (movement.seq !== at + 1 || movement.quantity_after !== units)
        yield broken(`The ledger of ${name} breaks at ${movement.seq}`);
    }
    if (units !== on_hand || held !== reserved + short)
      yield notYet(
        `${name} has ${String(on_hand)} and holds ${reserved}; its movements say ${units} and ${held}`,
      );

    const product = truth.stock.products.find(({ id }) => String(id) === item);
    const inSalla = product && truth.stock.quantityOf(product, location);
    // Salla is never told of the hold of a relocation that is still in doubt.
    const unseen = sumOf(listed, (movement) =>
      movement.reference?.startsWith('relocation:') ? movement.held_delta : 0,
    );
    // What Salla has made up by its way of relocating is reported, and is not available.
    const surplus = Math.max(0, salla?.difference ?? 0);
    if (product && facts.stockOwner === 'salla' && (available ?? 0) + unseen + surplus !== inSalla)
      yield notYet(`${String(available)} of ${name} are available, and Salla has ${String(inSalla)}`);
  }
}

/** As the docs tell an ERP to book a journal. */
export function booked(entries: Journal['entries'], kind: 'capture' | 'refund'): number {
  const undone = new Set(entries.map((entry) => entry.kind === 'reversal' && entry.concerns));
  return sumOf(entries, (entry) =>
    entry.kind === kind && !entry.set_aside && !undone.has(entry.id) ? halalasOf(entry.amount) : 0,
  );
}

export function* moneyBalances({ truth, payments }: Diary, reported: CollectedEvidence): Complaints {
  for (const [id, journal] of reported.journals) {
    const [captured, refunded] = [halalasOf(journal.captured), halalasOf(journal.refunded)];
    if (captured !== booked(journal.entries, 'capture') || refunded !== booked(journal.entries, 'refund'))
      yield broken('Its journal does not add up to its totals', id);
    if (refunded > captured) yield broken(`${refunded} is refunded of ${captured}`, id);

    const order = truth.orders.get(id);
    if (order) {
      const inSalla = sumOf(truth.payments.transactionsOf(order), refundedOf);
      const text = `${refunded} is booked as refunded, and Salla has paid back ${inSalla}`;
      const isOwnedUpTo = isInQueue(reported, id, /^(payment_outcome|refund_amount)_unknown$/);
      if (refunded > inSalla) yield broken(text, id);
      if (refunded < inSalla && !isOwnedUpTo) yield notYet(text, id);
    } else {
      const withProvider = sumOf(payments.values(), ({ orderId, left }) =>
        orderId === id ? Number(left) : 0,
      );
      if (withProvider !== captured - refunded)
        yield notYet(`It has kept ${captured - refunded}, and its provider holds ${withProvider}`, id);
    }
  }
}
