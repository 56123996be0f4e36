import type { Instant } from '@sanad/contracts';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { giveUp, queueForPush, withhold } from '../ledger/salla-side';

/** The switch applies from the moment that it was set, and movements may have been made before we heard of that. */
export async function startPushing(book: Book, since: Instant, by: Author): Promise<void> {
  const balances = await book.balances(
    'AND moved_at > $2 AND salla_quantity IS NOT NULL AND (anchored_at IS NULL OR anchored_at < $2)',
    since,
  );
  const tailOf = await book.tailsAfter(balances, since);
  for (const balance of balances) {
    const { own_effect, own_units } = tailOf(balance);
    book.ledger.touch(balance, by);
    withhold(balance, -own_effect, -own_units);
    queueForPush(balance, own_effect, own_units);
  }
}

/** What was waiting to be pushed becomes a difference. */
export async function stopPushing(book: Book, by: Author): Promise<void> {
  for (const balance of await book.balances('AND unsent <> 0')) {
    book.ledger.touch(balance, by);
    giveUp(balance, 'unsent');
  }
}
