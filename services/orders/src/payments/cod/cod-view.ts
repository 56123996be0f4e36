import type { CodView } from '@sanad/extracts';
import { minorOf, toMoney } from '@sanad/money';
import type { CodRow } from './cod.store';

export function showCod({
  id,
  reference,
  cash,
  collected_at,
  before_connection,
  carriers,
  waybills,
}: CodRow): CodView {
  const { state, amount, remitted } = cash;
  const outstanding = toMoney({
    minor: state === 'collected' && !before_connection ? minorOf(amount) - minorOf(remitted) : 0,
    currency: amount.currency,
  });
  return {
    order_id: id,
    reference,
    state,
    amount,
    remitted,
    outstanding,
    before_connection,
    collected_at: collected_at?.toISOString() ?? null,
    carriers,
    waybills,
  };
}
