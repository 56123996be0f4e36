import { refuse } from '@sanad/refusals';
import { currencyOf } from '../../payments/journal/amounts';
import { journalTotals } from '../../payments/journal/journal-totals';
import type { CommandDefinition } from '../command-definition';

/** `RefundsController` serves it. */
export const refund = {
  permission: 'refunds.ask',
  route: 'refunds',
  label: { en: 'Refund', ar: 'ردّ مبلغًا' },
  description: {
    en: 'Gives back some or all of what was paid. No goods move.',
    ar: 'يردّ للعميل ما دفعه أو بعضه، ولا تتحرك أي بضاعة.',
  },
  check({ context: { order, journal } }) {
    const { captured, refundable } = journalTotals(journal, currencyOf(order));
    if (!order.complete) return refuse('order_details_incomplete');
    if (captured === 0) return refuse('order_unpaid');
    if (refundable === 0) return refuse('order_has_no_refundable_balance');
  },
} satisfies CommandDefinition;
