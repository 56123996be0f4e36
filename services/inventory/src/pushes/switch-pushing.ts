import type { Instant } from '@sanad/contracts';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';

/** The switch applies from the moment that it was set, and movements may have been made before we heard of that. */
export async function startPushing(book: Book, since: Instant, by: Author): Promise<void> {
  const balances = await book.balances('AND moved_at > $2 AND anchored_at < $2', since);
  const tailOf = await book.tailsAfter(balances, since);
  for (const balance of balances) {
    const { own_effect, own_units } = tailOf(balance);
    book.ledger.touch(balance, by);
    balance.unsent += own_effect;
    balance.difference += own_effect;
    balance.untold -= own_effect - own_units;
  }
}

/** What was waiting to be pushed becomes a difference. */
export async function stopPushing(book: Book, by: Author): Promise<void> {
  for (const balance of await book.balances('AND unsent <> 0')) {
    book.ledger.touch(balance, by);
    balance.difference -= balance.unsent;
    balance.unsent = 0;
  }
}
