import type { Instant } from '@sanad/contracts';
import type { Author } from '../ledger/ledger';
import { balancesMovedSince, tailsAfter, unsentBalances } from '../ledger/ledger.store';
import { giveUp, queueForPush, withhold } from '../ledger/salla-side';
import type { StockBatch } from './stock-batch';

/** The switch applies from the moment that it was set, and movements may have been made before we learned of that. */
export async function startPushing(batch: StockBatch, since: Instant, by: Author): Promise<void> {
  const balances = await batch.balances(balancesMovedSince, since);
  const tailOf = await tailsAfter(batch, balances, since);
  for (const balance of balances) {
    const { own_effect, own_units } = tailOf(balance);
    batch.ledger.touch(balance, by);
    withhold(balance, -own_effect, -own_units);
    queueForPush(balance, own_effect, own_units);
  }
}

/** What was waiting to be pushed becomes a difference. */
export async function stopPushing(batch: StockBatch, by: Author): Promise<void> {
  for (const balance of await batch.balances(unsentBalances)) {
    batch.ledger.touch(balance, by);
    giveUp(balance, 'unsent');
  }
}
