import type { SallaPayment } from '@sanad/contracts';
import { inWords } from '@sanad/money';
import type { Account } from '../core/journal/account';
import type { Findings } from '../core/findings';

/** A refund that Salla accepted is in the journal at once. This stands for as long as its transaction shows none. */
export function unseenRefunds(account: Account, payments: SallaPayment[]): Findings {
  const refund = account.operations.find(
    ({ id, unseen_at, concerns }) =>
      unseen_at &&
      payments.some((one) => one.kind === 'transaction' && one.id === concerns && one.status === 'paid') &&
      account.standing.some((entry) => entry.id === id),
  );
  if (!refund) return {};
  const { id, minor, currency, concerns, ended_at, unseen_at } = refund;
  const amount = inWords(minor, currency);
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
