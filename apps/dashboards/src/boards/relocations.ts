import { type Board, panel, problemFrom } from '../panels';
import { chosen, each, openOfKinds, share } from '../promql';

const RELOCATION = { where: 'kind="relocation"' };
const SENT = each.count('sanad_relocations_sent');

export const relocations: Board = {
  name: 'relocations',
  title: 'Relocations',
  description: "Moves of orders between Salla's branches, and how each was confirmed",
  figures: [
    panel(
      'Sent in 24 hours',
      'short',
      'Relocations that reached Salla, or may have.',
      chosen.count('sanad_relocations_sent'),
    ),
    panel(
      'With no clear answer',
      'short',
      'Those of them that met a 5xx, a broken reply or none.',
      chosen.count('sanad_relocations_unknown'),
    ),
    problemFrom(
      1,
      panel(
        'Exceptions',
        'short',
        'Those of them that no read has confirmed, and that went to a person.',
        chosen.count('sanad_relocations_exceptions'),
      ),
    ),
    problemFrom(
      1_200,
      panel(
        'Oldest unsettled',
        's',
        'Since it was asked for.',
        chosen.highest('sanad_remote_write_age_seconds', RELOCATION),
      ),
    ),
  ],
  sections: {
    'Under way': [
      panel(
        'Unsettled',
        'short',
        'By state. Empty if all are settled.',
        each.count('sanad_relocations_unsettled', { by: ['state'] }),
      ),
      problemFrom(
        1_200,
        panel(
          'Relocation age',
          's',
          'The oldest that is not settled.',
          each.highest('sanad_remote_write_age_seconds', RELOCATION),
        ),
      ),
      panel(
        'Stuck, or waiting for somebody',
        'short',
        'Open discrepancies. Empty if there are none.',
        openOfKinds('relocation_stuck', 'relocation_needs_review', 'relocation_unacknowledged'),
      ),
    ],
    Outcomes: [
      panel(
        'Unknown outcome rate',
        'percentunit',
        'Of those sent in 24 hours, the share with no clear answer from Salla.',
        share(each.count('sanad_relocations_unknown'), SENT),
      ),
      panel(
        'Exception rate',
        'percentunit',
        'Of those sent in 24 hours, the share that no read has confirmed.',
        share(each.count('sanad_relocations_exceptions'), SENT),
      ),
      panel(
        'Reconciliation lag',
        's',
        'From sending a move to the verdict on it: the 95th percentile of the hour.',
        each.p95OfAnHour('sanad_remote_write_lag_seconds', RELOCATION),
      ),
      panel(
        'Duplicates suppressed in the hour',
        'short',
        'Commands and acknowledgements that came again, and changed nothing.',
        each.inAnHour('sanad_relocation_duplicates_total', { by: ['what'] }),
      ),
    ],
  },
};
