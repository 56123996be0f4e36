import type { UnitOfWork } from '@sanad/messaging';
import { isOut } from '../core/handling/fulfillment';
import type { Case, Move } from '../core/handling/handling';
import { fulfillmentsAt, lotsOf, sharesOf, unitsAt } from '../core/handling/lots';
import { covers, minus, together, unitsInWords } from '../core/handling/units';
import { OrderBook } from '../core/order-book';
import type { Orders } from '../core/orders';
import { refOf } from '../core/orders.store';
import { byPolicy } from '../core/testimony';
import { No } from './five-questions';
import type { Command } from './relocation';

export const moveOf = ({ id, intent: { source, items } }: Command): Move => ({
  id,
  source,
  units: items && together([items]),
});

/** Null once no warehouse can ship these units from the source. The other questions say if they were never there. */
export function whyNotClear(its: Case, { source, units }: Move): No | null {
  const [own] = lotsOf(its);
  const there = unitsAt(sharesOf(its), source);
  const gone = minus(units ?? there, unitsAt(own.due, source));
  if (own.fulfillments.length > 0 && gone.length > 0 && covers(there, units ?? []))
    return new No(
      4,
      `${unitsInWords(gone)} can no longer be taken from ${source}: it has left, or been cancelled`,
    );
  const isStopping = fulfillmentsAt(own.fulfillments, source).some((one) => one.stop !== null && isOut(one));
  return isStopping ? new No(4, `The warehouse at ${source} has been asked to stop`, 'warehouse') : null;
}

/** Keeps the order from every warehouse until the verdict, and asks the source to stop if it has these units. */
export async function clearSource(work: UnitOfWork, orders: Orders, command: Command): Promise<No | null> {
  const ref = refOf(command);
  const book = await OrderBook.open(work, [ref]);
  if (!book.mustHave(ref).handling && !book.storeOf(ref)?.fulfillment_since) return null;
  const { moves } = (await book.handle(ref)).handling;
  if (!moves.some(({ id }) => id === command.id)) {
    moves.push(moveOf(command));
    await orders.restate(book, [{ ...ref, testimony: byPolicy('relocation.started', command.because) }]);
  }
  return whyNotClear(await book.handle(ref), moveOf(command));
}

/** Ends what `clearSource` began. True if there was anything to end: the caller then has the order derived again. */
export function endMove(book: OrderBook, command: Command): boolean {
  const handling = book.current(refOf(command))?.handling;
  if (!handling?.moves.some(({ id }) => id === command.id)) return false;
  handling.moves = handling.moves.filter(({ id }) => id !== command.id);
  return true;
}

/** The fulfillment is issued again, wherever the units now are. */
export async function letGo(work: UnitOfWork, orders: Orders, command: Command): Promise<void> {
  const book = await OrderBook.open(work, [refOf(command)]);
  if (endMove(book, command))
    await orders.restate(book, [
      { ...refOf(command), testimony: byPolicy('relocation.ended', command.because) },
    ]);
}
