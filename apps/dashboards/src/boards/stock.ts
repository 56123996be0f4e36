import { type Board, panel, problemFrom } from '../panels';
import { chosen, each, openOfKinds, share } from '../promql';

const RESERVATIONS = 'sanad_reservations_total';

const shareOfEnded = (outcome: string) =>
  share(
    each.inAnHour(RESERVATIONS, { where: `outcome="${outcome}"`, name: outcome }),
    each.inAnHour(RESERVATIONS, { where: 'outcome=~"used|released|expired"' }),
  );

export const stock: Board = {
  name: 'stock',
  title: 'Stock',
  description: 'Reservations, the ledger, and its agreement with Salla',
  figures: [
    panel(
      'Reservations held',
      'short',
      'Those that hold stock now.',
      chosen.count('sanad_reservations_held'),
    ),
    problemFrom(
      1,
      panel(
        'Expired, not released',
        'short',
        'Reservations that hold stock past their time.',
        chosen.count('sanad_reservations_overdue'),
      ),
    ),
    panel(
      'Unmatched orders',
      'short',
      'They have a line that matches no item or branch, and moves no stock.',
      chosen.count('sanad_stock_unmatched_orders'),
    ),
    problemFrom(
      1,
      panel(
        'Ledger breaks',
        'short',
        'What the last nightly check found not to add up.',
        chosen.count('sanad_ledger_breaks'),
      ),
    ),
  ],
  sections: {
    Reservations: [
      panel(
        'Outcomes in the hour',
        'short',
        'The line for short counts requests that were refused, so as not to oversell.',
        each.inAnHour(RESERVATIONS, { by: ['outcome'] }),
      ),
      panel(
        'Conversion and expiry',
        'percentunit',
        'Of the reservations that ended in the hour, the shares that shipped and that expired.',
        shareOfEnded('used'),
        shareOfEnded('expired'),
      ),
      panel(
        'Hold time',
        's',
        'From making a reservation to its end: the 95th percentile of the hour.',
        each.p95OfAnHour('sanad_reservation_seconds', { by: ['outcome'] }),
      ),
      panel(
        'Locked without a purchase',
        'short',
        'Units that are held for a basket, or for an order that is not confirmed.',
        each.count('sanad_reservations_unbought_units'),
      ),
      panel(
        'Expired, not released',
        'short',
        'Reservations that hold stock past their time.',
        each.count('sanad_reservations_overdue'),
      ),
      problemFrom(
        300,
        panel(
          'Longest overdue release',
          's',
          'Inventory releases an expired reservation within a second or so.',
          each.highest('sanad_reservations_overdue_seconds'),
        ),
      ),
    ],
    'The ledger and Salla': [
      panel(
        'Ledger breaks',
        'short',
        'Balances that are not the sum of their movements, and movements that do not follow the one before.',
        each.count('sanad_ledger_breaks'),
      ),
      problemFrom(
        172_800,
        panel(
          'Since the ledger was checked',
          's',
          'The check runs each night.',
          each.highest('sanad_ledger_check_age_seconds'),
        ),
      ),
      panel(
        'Shortages and differences',
        'short',
        'Open discrepancies. Empty if there are none.',
        openOfKinds(
          'stock_shortage',
          'stock_difference',
          'reservation_differs',
          'reservation_orphaned',
          'push_overdue',
          'push_rejected',
        ),
      ),
      panel(
        "Since Salla's quantities were read",
        's',
        'By default they are read every 15 minutes.',
        each.highest('sanad_stock_sweep_age_seconds'),
      ),
      panel(
        'Changes to push',
        'short',
        'Balances with a change that has yet to be sent to Salla.',
        each.count('sanad_stock_unpushed'),
      ),
      panel(
        'Unmatched orders',
        'short',
        'They have a line that matches no item or branch, and moves no stock.',
        each.count('sanad_stock_unmatched_orders'),
      ),
    ],
  },
};
