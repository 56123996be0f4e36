import { type Board, panel, problemFrom } from '../panels';
import { chosen, each, share } from '../promql';

const CALLS = 'sanad_salla_calls_total';
const ROWS = 'sanad_backfill_rows_total';

export const salla: Board = {
  name: 'salla',
  title: 'Salla budget and backfill',
  description: "What each store spends of Salla's rate limit, and how its orders are read",
  figures: [
    panel('Calls', 'cpm', 'To Salla, in every lane.', chosen.perMinute(CALLS)),
    problemFrom(
      10,
      panel(
        '429s in the hour',
        'short',
        'Calls that Salla refused for their rate.',
        chosen.inAnHour(CALLS, { where: 'status="429"' }),
      ),
    ),
    problemFrom(
      3_600,
      panel(
        'Healing lag',
        's',
        'The longest that a store has gone without a sweep.',
        chosen.highest('sanad_healing_lag_seconds'),
      ),
    ),
    panel(
      'Reads waiting',
      'short',
      'Orders whose details have yet to be read.',
      chosen.count('sanad_order_reads_pending'),
    ),
  ],
  sections: {
    Budget: [
      panel(
        'Remaining',
        'short',
        "Calls left in the minute, after every app's spending.",
        each.highest('sanad_salla_remaining', { name: 'remaining' }),
        each.highest('sanad_salla_limit', { name: 'limit' }),
      ),
      panel(
        'Calls by lane',
        'cpm',
        'Live calls go first. The other two lanes share a part of the limit.',
        each.perMinute(CALLS, { by: ['lane'] }),
      ),
      panel(
        '429s and failures',
        'cpm',
        "Calls that were refused for their rate, met a fault of Salla's, or got no answer.",
        each.perMinute(CALLS, { by: ['status'], where: 'status=~"429|5..|no_answer"' }),
      ),
      panel(
        'Told to wait',
        's',
        'What is left of the wait that Retry-After or the reset time has set.',
        each.highest('sanad_salla_blocked_seconds'),
      ),
    ],
    Backfill: [
      problemFrom(
        600,
        panel(
          'Window duration',
          's',
          "A pass over a window must end within Salla's 15 minutes: the 95th percentile of the hour.",
          each.p95OfAnHour('sanad_backfill_pass_seconds'),
        ),
      ),
      panel(
        'Pages in a window',
        'short',
        "The mean of the hour's passes.",
        share(
          each.inAnHour('sanad_backfill_pass_pages_sum'),
          each.inAnHour('sanad_backfill_pass_pages_count'),
        ),
      ),
      panel(
        'Duplicate ratio',
        'percentunit',
        "The share of the hour's rows that their backfill had listed before.",
        share(each.inAnHour(ROWS, { where: 'row="duplicate"' }), each.inAnHour(ROWS)),
      ),
      panel(
        'Setbacks in the hour',
        'short',
        'Windows that went back to page 1, passes that neared the limit, and leases that another instance took over.',
        each.inAnHour('sanad_backfill_restarts_total', { name: 'replays' }),
        each.inAnHour('sanad_backfill_slow_passes_total', { name: 'slow passes' }),
        each.inAnHour('sanad_backfill_leases_lost_total', { name: 'leases lost' }),
      ),
      problemFrom(
        3_600,
        panel(
          'Healing lag',
          's',
          'Since the last sweep that went through. A lost webhook can go unseen for this long.',
          each.highest('sanad_healing_lag_seconds'),
        ),
      ),
      panel(
        'Reads waiting',
        'short',
        'Orders whose details have yet to be read.',
        each.count('sanad_order_reads_pending'),
      ),
    ],
  },
};
