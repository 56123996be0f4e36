import type { Movement } from '@sanad/contracts';
import { secondsAfter } from '@sanad/time';
import type { ItemCreated } from '../catalogue/catalogue';
import { loadSimilarItems } from '../catalogue/catalogue.store';
import type { Book } from '../ledger/book';
import type { Job } from '../ledger/desk';
import { Accounts } from '../orders/accounts';
import { ORDER_STOCK } from '../orders/order-record';
import { takeBack } from '../orders/returns';
import { Refusal } from '../refusal';
import { decideMovement, type MoveStock } from './decide-movement';
import { referencedMovements } from './movements.store';
import { sameMovement } from './repeated-movement';

const SALE_REPEAT_SECONDS = 86_400;

export interface MovementAsk extends Pick<MoveStock, 'item' | 'location' | 'delta' | 'reason'> {
  reference?: string;
  /** For a return: the order that the units come back from. */
  order_id?: string;
  salla_applies?: boolean;
}

export type RecordedMovement = Movement & ItemCreated;

/** Units for an unknown id add an item, unless that id stands for a known one. */
function creatingItem(
  book: Book,
  item: string,
  decide: () => Movement | Refusal,
): RecordedMovement | Refusal {
  if (book.catalogue.get(item)) return decide();
  const outcome = book.catalogue.refuseAsNew(item) ?? decide();
  return outcome instanceof Refusal ? outcome : { ...outcome, item_created: true };
}

/** Decides a batch of movements. A return that names its order is also counted against what that order shipped. */
export async function moveStock(
  book: Book,
  asks: Job<MovementAsk>[],
): Promise<(RecordedMovement | Refusal)[]> {
  const { work, storeId } = book;
  const orderIds = asks.flatMap(({ ask }) => ask.order_id ?? []);
  const orders = await ORDER_STOCK.find(work.manager, storeId, 'order_id', orderIds);
  const items = asks.map(({ ask }) => ask.item);
  await book.load(items);
  await loadSimilarItems(book, items);
  const accounts = await Accounts.open(
    book,
    orders.flatMap(({ reservation_ids }) => reservation_ids),
  );
  const earlier = await referencedMovements(
    work.manager,
    storeId,
    asks.flatMap(({ ask: { item, reference }, request }) =>
      request.mayBeRepeat && reference !== undefined ? { item, reference } : [],
    ),
  );
  const bookOnce = (wanted: MoveStock, { by, request }: Job<MovementAsk>): Movement | Refusal => {
    if (wanted.reference === null) return decideMovement(book, wanted, by);
    const isSale = wanted.reason === 'sale';
    const since = isSale ? secondsAfter(book.ledger.now, -SALE_REPEAT_SECONDS) : '';
    const same = request.mayBeRepeat ? sameMovement(earlier, wanted) : undefined;
    const repeated = same && same.recorded_at >= since ? same : undefined;
    // The first movement as the reply would pass for a second, if the key is new or a till uses one reference for many sales.
    if (repeated && (request.claim ?? isSale)) return Refusal.repeated('movement', repeated);
    if (repeated) work.afterCommit(() => request.markReplayed());
    const outcome = repeated ?? decideMovement(book, wanted, by);
    if (!(outcome instanceof Refusal)) earlier.push(outcome);
    return outcome;
  };
  const outcomes = asks.map((job) => {
    const { ask, by } = job;
    const { item, location, delta, reason, order_id, reference = null, salla_applies = false } = ask;
    const wanted = { item, location, delta, reason, reference, salla_applies };
    if (order_id === undefined)
      return delta > 0 ? creatingItem(book, item, () => bookOnce(wanted, job)) : bookOnce(wanted, job);
    if (reason !== 'return') return Refusal.invalid('order_id', 'goes only with the reason return');
    if (reference !== null)
      return Refusal.invalid('reference', 'must be left out, since the order is the reference');
    const order = orders.find((known) => known.order_id === order_id);
    const account = order && accounts.of(order);
    // Salla may restock a cancelled or returned order by itself, and a warehouse cannot know whether it has.
    const { difference, unexplained, read_at } = book.ledger.at(ask);
    const isRestocked = (units: number): boolean =>
      ask.salla_applies ??
      (!order?.claim.reservation_id && read_at !== null && difference + unexplained >= units);
    const outcome = takeBack(account, { item, location }, delta, (already_booked) =>
      decideMovement(
        book,
        {
          ...wanted,
          reference: `order:${order_id}`,
          salla_applies: isRestocked(delta - already_booked),
          already_booked,
        },
        by,
      ),
    );
    if (account) accounts.keep(account, by);
    return outcome;
  });
  await ORDER_STOCK.upsert(work.manager, storeId, orders);
  await accounts.save();
  return outcomes;
}
