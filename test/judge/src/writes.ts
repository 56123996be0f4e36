import { broken, type Complaints, notYet, sumOf } from './complaint';
import type { Diary } from './diary';
import { halalasOf } from './shapes';
import type { CollectedEvidence } from './testimony';

const callsTo = ({ writes }: Diary, path: string): number => writes.filter((write) => write === path).length;

/** No two refunds of one order have the same amount, so the amount names each in Salla. */
export function* refundsGoOnce(diary: Diary, { refunds }: CollectedEvidence): Complaints {
  for (const transaction of diary.truth.payments.transactions) {
    const orderId = String(transaction.order.id);
    const asked = refunds.filter(({ order_id, via }) => order_id === orderId && via === 'salla');
    const calls = callsTo(diary, `/transactions/${transaction.id}`);
    if (calls > asked.length) yield broken(`${asked.length} refunds made ${calls} calls to Salla`, orderId);
    for (const { id, amount, state } of asked) {
      const paid = transaction.refunds.filter(({ halalas }) => halalas === halalasOf(amount)).length;
      const wanted = { succeeded: 1, failed: 0, declined: 0 }[state] ?? Math.min(paid, 1);
      if (paid !== wanted)
        yield broken(`The refund ${id} is ${state}, and Salla paid it ${paid} times`, orderId);
    }
  }
}

/** An order is relocated at most once in a run. */
export function* relocationsGoOnce(diary: Diary, { relocations }: CollectedEvidence): Complaints {
  for (const { id, order_id, state, moved } of relocations) {
    const calls = callsTo(diary, `/orders/${order_id}/inventory/relocate`);
    const moves = diary.truth.relocated.filter(({ order }) => String(order.id) === order_id).length;
    if (calls > 1) yield broken(`The relocation ${id} made ${calls} calls, and ${moves} moves`, order_id);
    if (moved !== null && moves !== Number(moved))
      yield broken(`The relocation ${id} is ${state}, and Salla made ${moves} moves`, order_id);
  }
}

/** Setting a time again is harmless, but each call must be an attempt that Sanad owns up to. */
export function* pickupsAreAccountedFor(diary: Diary, { shipments }: CollectedEvidence): Complaints {
  for (const { id, order_id, pickup_sync } of shipments) {
    const calls = callsTo(diary, `/shipments/${id}`);
    if (calls > pickup_sync.attempts)
      yield notYet(`Its pickup made ${calls} calls in ${pickup_sync.attempts} attempts`, order_id);
    const isSet = diary.truth.shipping.updates.some(({ parcel }) => String(parcel.id) === id);
    if (!isSet && ['observed_succeeded', 'accepted_unverified'].includes(pickup_sync.state))
      yield broken(`Its pickup is ${pickup_sync.state}, and Salla never took it`, order_id);
  }
}

export function* pushesGoOnce(diary: Diary, { discrepancies }: CollectedEvidence): Complaints {
  const { item, location, atFirst } = diary.facts.pushed;
  const { stock } = diary.truth;
  const receipts = diary.all('receipt').filter((receipt) => receipt.item === item);
  const wanted = atFirst + sumOf(receipts, ({ units }) => units);
  const inSalla = sumOf(stock.products, (product) =>
    String(product.id) === item ? stock.quantityOf(product, location) : 0,
  );
  const text = `Receipts bring ${item} to ${wanted}, and Salla has ${inSalla}`;
  if (inSalla > wanted) yield broken(text);
  const isOwnedUpTo = discrepancies.some(({ subject }) => subject === `stock:${location}:${item}`);
  if (inSalla < wanted && !isOwnedUpTo) yield notYet(text);
}

export function* tokensGoOnce({ truth }: Diary): Complaints {
  if (truth.installation.revoked)
    yield broken('A refresh token was sent twice, and Salla has revoked the app');
}
