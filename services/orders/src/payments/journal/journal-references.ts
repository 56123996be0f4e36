import type { OrderRef } from '../../order/orders.store';
import type { Reference } from '../../order/references.store';
import type { Journal } from './journal';

/** Those that an account's new entries bring. A statement's entries name a waybill, which is there already. */
export function referencesIn(ref: OrderRef, { entries, storedEntries }: Journal): Reference[] {
  return entries.slice(storedEntries).flatMap(({ id, kind, reference, source, provider, actor }) => {
    if (!reference || source === 'statement') return [];
    const isTransaction = source === 'salla_transaction';
    return {
      ...ref,
      ...(kind === 'refund'
        ? { subject_type: 'refund' as const, subject_id: id }
        : { subject_type: 'order' as const, subject_id: ref.order_id }),
      system: provider ?? (source.startsWith('salla') ? 'salla' : source),
      type: isTransaction ? 'transaction' : kind,
      id: reference,
      actor,
    };
  });
}
