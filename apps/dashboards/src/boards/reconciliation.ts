import { type Board, panel, problemFrom } from '../panels';
import { all, chosen, each } from '../promql';

const OPEN = 'sanad_discrepancies';
const OLDEST = 'sanad_discrepancy_oldest_seconds';
const SERIOUS = { where: 'severity="serious"' };

export const reconciliation: Board = {
  name: 'reconciliation',
  title: 'Reconciliation',
  description: 'What needs a person, for how long it has, and whether the comparisons keep up',
  figures: [
    problemFrom(
      1,
      panel(
        'Serious',
        'short',
        'Open discrepancies that put money, stock or an order at risk. Empty if there are none.',
        chosen.count(OPEN, SERIOUS),
      ),
    ),
    panel(
      'Warnings',
      'short',
      'The other open discrepancies. Empty if there are none.',
      chosen.count(OPEN, { where: 'severity="warning"' }),
    ),
    problemFrom(
      14_400,
      panel(
        'Oldest serious',
        's',
        'How long it has been open. Empty if there is none.',
        chosen.highest(OLDEST, SERIOUS),
      ),
    ),
    problemFrom(
      1,
      panel(
        'Undelivered alerts',
        'short',
        "Sanad's own alerts that a mail server or a webhook has refused.",
        all.count('sanad_alerts_undelivered'),
      ),
    ),
  ],
  sections: {
    Discrepancies: [
      panel(
        'By store',
        'short',
        'Open discrepancies. Empty if there are none.',
        each.count(OPEN, { by: ['severity'] }),
      ),
      panel(
        'By kind',
        'short',
        'Of the chosen stores together. Empty if there are none.',
        chosen.count(OPEN, { by: ['kind'] }),
      ),
      problemFrom(
        14_400,
        panel(
          'Oldest serious',
          's',
          'A gap that lasts is one that nobody is working on.',
          each.highest(OLDEST, { ...SERIOUS, by: ['kind'] }),
        ),
      ),
    ],
    Checks: [
      panel(
        'Orders compared',
        'cpm',
        'Across orders, inventory and shipments.',
        each.perMinute('sanad_orders_compared_total'),
      ),
      problemFrom(
        900,
        panel(
          'Backlog age',
          's',
          'How long the most overdue comparison has been due.',
          each.highest('sanad_reconciliation_backlog_seconds'),
        ),
      ),
      panel(
        'Oldest unsettled write to Salla',
        's',
        'Each is read back until it shows.',
        each.highest('sanad_remote_write_age_seconds', { by: ['kind'] }),
      ),
    ],
  },
};
