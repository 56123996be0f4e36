import { type Board, panel, problemFrom } from '../panels';
import { chosen, each } from '../promql';

export const pickups: Board = {
  name: 'pickups',
  title: 'Pickups',
  description: 'The handoff from warehouse to carrier, for the shipments of the last 30 days',
  figures: [
    panel(
      'Awaiting pickup',
      'short',
      'Parcels that are ready and have not left.',
      chosen.count('sanad_shipments_awaiting_pickup'),
    ),
    panel(
      'Longest wait',
      's',
      'How long the oldest of them has been ready.',
      chosen.highest('sanad_shipments_awaiting_pickup_age_seconds'),
    ),
    problemFrom(
      1,
      panel(
        'Open conflicts',
        'short',
        'Times on which the sources disagree.',
        chosen.count('sanad_shipments_conflicts'),
      ),
    ),
    problemFrom(
      1,
      panel(
        'Unknown outcomes',
        'short',
        'Times that may or may not be in Salla.',
        chosen.count('sanad_shipments_unknown_outcomes'),
      ),
    ),
  ],
  sections: {
    Handoff: [
      panel(
        'Awaiting pickup',
        'short',
        'Parcels that are ready and have not left.',
        each.count('sanad_shipments_awaiting_pickup'),
      ),
      panel(
        'Ready-to-pickup age',
        's',
        'How long the oldest of them has been ready.',
        each.highest('sanad_shipments_awaiting_pickup_age_seconds'),
      ),
      panel(
        'Handoff lag',
        's',
        'The median time from ready to a verified pickup.',
        each.highest('sanad_shipments_handoff_lag_seconds'),
      ),
    ],
    Evidence: [
      panel(
        'Conflicts by source',
        'short',
        'Open conflicts of time, by the source that lost.',
        each.count('sanad_shipments_conflicts', { by: ['source'] }),
      ),
      panel(
        'Delivered without a pickup',
        'short',
        'Delivered parcels whose pickup nobody witnessed.',
        each.count('sanad_shipments_delivered_without_pickup'),
      ),
    ],
    'Times in Salla': [
      panel(
        'Awaiting read-back',
        'short',
        'Times that were sent to Salla, and have yet to be read back.',
        each.count('sanad_shipments_awaiting_read_back'),
      ),
      panel(
        'Unknown outcomes',
        'short',
        'Times that may or may not be in Salla.',
        each.count('sanad_shipments_unknown_outcomes'),
      ),
      panel(
        'Backlog age',
        's',
        'The oldest write or read that is not settled.',
        each.highest('sanad_shipments_backlog_age_seconds'),
      ),
    ],
  },
};
