import type { Movement } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { secondsAfter } from '@sanad/time';
import type { ItemCreated } from '../catalog/catalog';
import { loadSimilarItems } from '../catalog/catalog.store';
import { Accounts } from '../orders/accounts';
import { ORDER_STOCK } from '../orders/order-stock.store';
import { takeBack } from '../orders/returns';
import type { StockBatch } from '../stock/stock-batch';
import type { QueuedRequest } from '../stock/stock.service';
import { decideMovement, type MoveStock } from './decide-movement';
import { referencedMovements } from './movements.store';
import { refuseRepeat, sameMovement } from './repeated-movement';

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
  batch: StockBatch,
  item: string,
  decide: () => Movement | Refusal,
): RecordedMovement | Refusal {
  if (batch.catalog.get(item)) return decide();
  const outcome = batch.catalog.refuseAsNew(item) ?? decide();
  return outcome instanceof Refusal ? outcome : { ...outcome, item_created: true };
}

/** Decides a batch of movements. A return that names its order is also counted against what that order shipped. */
export async function moveStock(
  batch: StockBatch,
  asks: QueuedRequest<MovementAsk>[],
): Promise<(RecordedMovement | Refusal)[]> {
  const orderIds = asks.flatMap(({ ask }) => ask.order_id ?? []);
  const orders = await ORDER_STOCK.find(batch, 'order_id', orderIds);
  const items = asks.map(({ ask }) => ask.item);
  await batch.load(items);
  await loadSimilarItems(batch, items);
  const reservationIds = orders.flatMap(({ reservation_ids }) => reservation_ids);
  const accounts = await Accounts.open(batch, reservationIds);
  const references = asks.flatMap(({ ask: { item, reference }, request }) =>
    request.mayBeRepeat && reference !== undefined ? { item, reference } : [],
  );
  const earlier = await referencedMovements(batch, references);
  const bookOnce = (wanted: MoveStock, { by, request }: QueuedRequest<MovementAsk>): Movement | Refusal => {
    if (wanted.reference === null) return decideMovement(batch, wanted, by);
    const isSale = wanted.reason === 'sale';
    const since = isSale ? secondsAfter(batch.ledger.now, -SALE_REPEAT_SECONDS) : '';
    const same = request.mayBeRepeat ? sameMovement(earlier, wanted) : undefined;
    const repeated = same && same.recorded_at >= since ? same : undefined;
    // The first movement as the reply would pass for a second, if the key is new or a till uses one reference for many sales.
    if (repeated && (request.claim ?? isSale)) return refuseRepeat(repeated);
    if (repeated) batch.work.afterCommit(() => request.markReplayed());
    const outcome = repeated ?? decideMovement(batch, wanted, by);
    if (!(outcome instanceof Refusal)) earlier.push(outcome);
    return outcome;
  };
  const outcomes = asks.map((job) => {
    const { ask, by } = job;
    const { item, location, delta, reason, order_id, reference = null, salla_applies = false } = ask;
    const wanted = { item, location, delta, reason, reference, salla_applies };
    if (order_id === undefined)
      return delta > 0 ? creatingItem(batch, item, () => bookOnce(wanted, job)) : bookOnce(wanted, job);
    if (reason !== 'return') return refuse('movement_order_not_allowed', { field: 'order_id' });
    if (reference !== null) return refuse('movement_reference_not_allowed', { field: 'reference' });
    const order = orders.find((known) => known.order_id === order_id);
    const account = order && accounts.of(order);
    // Salla may restock a cancelled or returned order by itself, and a warehouse cannot know whether it has.
    const { difference, unexplained, read_at } = batch.ledger.at(ask);
    const isRestocked = (units: number): boolean =>
      ask.salla_applies ??
      (!order?.claim.reservation_id && read_at !== null && difference + unexplained >= units);
    const outcome = takeBack(batch.ledger, account, { item, location }, delta, (already_booked) => {
      const ofOrder = { reference: `order:${order_id}`, salla_applies: isRestocked(delta - already_booked) };
      return decideMovement(batch, { ...wanted, ...ofOrder, already_booked }, by);
    });
    if (account) accounts.keep(account, by);
    return outcome;
  });
  await ORDER_STOCK.upsert(batch, orders);
  await accounts.save();
  return outcomes;
}
