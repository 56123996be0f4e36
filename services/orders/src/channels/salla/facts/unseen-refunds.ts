import type { SallaPayment } from '@sanad/contracts';
import { formatMoney } from '@sanad/money';
import type { Findings } from '../../../order/findings';
import type { Journal } from '../../../payments/journal/journal';

/** A refund that Salla accepted is in the journal at once. This stands for as long as its transaction shows none. */
export function unseenRefunds(journal: Journal, payments: SallaPayment[]): Findings {
  const refund = journal.operations.find(
    ({ id, unseen_at, concerns }) =>
      unseen_at &&
      payments.some(
        (payment) => payment.kind === 'transaction' && payment.id === concerns && payment.status === 'paid',
      ) &&
      journal.standing.some((entry) => entry.id === id),
  );
  if (!refund) return {};
  const { id, minor, currency, concerns, ended_at, unseen_at } = refund;
  const amount = formatMoney(minor, currency);
  return {
    refund_not_in_salla: {
      severity: 'serious',
      detail: `Salla accepted the refund ${id} of ${amount}, and transaction ${String(concerns)} shows no refund`,
      ref: id,
      sides: [
        { source: 'journal', value: `refund ${amount}`, at: ended_at },
        { source: 'salla', value: 'paid, and not refunded', at: unseen_at },
      ],
    },
  };
}
