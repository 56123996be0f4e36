import { type Board, panel, problemFrom } from '../panels';
import { all, each, share } from '../promql';

const BY_SERVICE = { by: ['service'] };
const CONSUMED = 'sanad_messages_consumed_total';

export const messaging: Board = {
  name: 'messaging',
  title: 'Messaging',
  description: 'Outboxes, consumers and dead letters. Stores share the queues, so most panels are by service',
  figures: [
    problemFrom(
      120,
      panel(
        'Oldest unsent',
        's',
        'The oldest record in any outbox.',
        all.highest('sanad_outbox_oldest_seconds'),
      ),
    ),
    problemFrom(
      300,
      panel(
        'Oldest unhandled',
        's',
        'The oldest record that a service has yet to take from the bus, rounded down.',
        all.highest('sanad_consumer_oldest_seconds'),
      ),
    ),
    panel('Lag', 'short', 'Records that the services have yet to handle.', all.count('sanad_consumer_lag')),
    problemFrom(
      1,
      panel(
        'Dead letters',
        'short',
        'Parked messages, and those that wait behind them.',
        all.count('sanad_dead_letters'),
      ),
    ),
  ],
  sections: {
    Outboxes: [
      problemFrom(
        120,
        panel(
          'Oldest message',
          's',
          'Committed, and not yet on the bus.',
          all.highest('sanad_outbox_oldest_seconds', BY_SERVICE),
        ),
      ),
      panel(
        'Pending',
        'short',
        'Records that are not yet on the bus.',
        all.count('sanad_outbox_pending', BY_SERVICE),
      ),
      problemFrom(
        2 ** 30,
        panel(
          'WAL held for Debezium',
          'bytes',
          "What each replication slot keeps on PostgreSQL's disk. Zero with the built-in relay.",
          all.highest('sanad_slot_retained_bytes', BY_SERVICE),
        ),
      ),
    ],
    Consumers: [
      problemFrom(
        300,
        panel(
          'Oldest message',
          's',
          'On the bus, and not yet handled. It is rounded down to a step, from 5 s to a day.',
          all.highest('sanad_consumer_oldest_seconds', BY_SERVICE),
        ),
      ),
      panel(
        'Lag',
        'short',
        'Records on the bus that each service has yet to handle.',
        all.count('sanad_consumer_lag', BY_SERVICE),
      ),
      panel(
        'Time in each stage',
        's',
        'From publishing to handling: the 95th percentile.',
        all.p95('sanad_message_delay_seconds', { by: ['service', 'topic'] }),
      ),
      panel(
        'In',
        'mps',
        'Records that each built-in relay puts on the bus. Debezium is not counted.',
        all.perSecond('sanad_records_published_total', BY_SERVICE),
      ),
      panel(
        'Out',
        'mps',
        'Records that each service takes from the bus. Several services may take the same one.',
        all.perSecond(CONSUMED, { ...BY_SERVICE, where: 'outcome!="failed"' }),
      ),
      panel(
        'Retry rate',
        'percentunit',
        'The share of attempts that failed, or that met a message which had been handled before.',
        share(
          all.perSecond(CONSUMED, { ...BY_SERVICE, where: 'outcome=~"failed|repeat"' }),
          all.perSecond(CONSUMED, BY_SERVICE),
        ),
      ),
    ],
    'Scheduled jobs': [
      panel(
        'Stalled jobs',
        'short',
        'Jobs that keep failing as a whole, or are stuck.',
        all.count('sanad_job_stalled', BY_SERVICE),
      ),
      panel(
        'Tasks set aside',
        'short',
        'Orders, stores and other rows on which a job keeps failing.',
        all.count('sanad_job_tasks_set_aside', BY_SERVICE),
      ),
    ],
    'Dead letters and partners': [
      panel(
        'Dead letters by service',
        'short',
        'Parked messages, and those that wait behind them.',
        all.count('sanad_dead_letters', BY_SERVICE),
      ),
      panel(
        'Dead letters by store',
        'short',
        'Those whose discrepancy is open. Empty if there are none.',
        each.count('sanad_discrepancies', { where: 'kind="dead_letter"' }),
      ),
      panel(
        "Posts to partners' webhooks",
        'cpm',
        'Attempts, by outcome.',
        each.perMinute('sanad_webhook_attempts_total', { by: ['outcome'] }),
      ),
    ],
  },
};
