import { firstCause, type UnitOfWork } from '@sanad/messaging';
import { requestRepublish } from '@sanad/service';

/** The stores service will say the same, but a change that was pushed already could be pushed before it is heard. */
export async function holdPushes(work: UnitOfWork): Promise<void> {
  await work.manager.query('UPDATE store_copies SET writes_paused = true');
  await requestRepublish(work, firstCause(), 'SELECT store_id FROM store_copies');
}
