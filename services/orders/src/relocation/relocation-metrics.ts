import { Gauges, meter } from '@sanad/telemetry';
import { DAY_MS } from '@sanad/time';
import type { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';

const DUPLICATES = ['command', 'acknowledgement'] as const;
export type Duplicate = (typeof DUPLICATES)[number];

/** Relocations are too rare for rates of counters, which miss the first of each kind after every start. */
const DESCRIPTIONS = {
  sanad_relocations_sent: 'Relocations of the last 24 hours that Salla has answered, or failed to',
  sanad_relocations_unknown: 'Those of them that got no clear answer',
  sanad_relocations_exceptions: 'Those of them that no read confirmed in time, and still has not',
  sanad_relocations_unsettled: 'Relocations of any age that are not settled, by state',
};

/** Ids are in the order of time, so the day is a range of an index. */
const OF_THE_DAY = `
  SELECT copy.id AS store, day.* FROM store_copies AS copy, LATERAL (
    SELECT count(reply) AS sanad_relocations_sent, count(*) FILTER (WHERE reply = 'unknown') AS sanad_relocations_unknown,
      count(*) FILTER (WHERE reply = 'unknown' AND state IN ('exception', 'reviewed', 'compensated', 'closed'))
        AS sanad_relocations_exceptions
    FROM remote_writes WHERE store_id = copy.id AND kind = 'relocation' AND id > $1
  ) AS day`;

const UNSETTLED = `
  SELECT store_id AS store, state, count(*) AS sanad_relocations_unsettled FROM remote_writes
  WHERE kind = 'relocation' AND due_at IS NOT NULL GROUP BY 1, 2`;

export class RelocationMetrics {
  private readonly duplicates = meter().createCounter('sanad_relocation_duplicates', {
    description: 'Commands and acknowledgements that came again, and changed nothing',
  });
  private readonly gauges = new Gauges(DESCRIPTIONS, async () => {
    const dayAgo = uuidv7({ msecs: Date.now() - DAY_MS });
    const stores = await this.database.query<{ store: string }[]>(OF_THE_DAY, [dayAgo]);
    // Prometheus sees no increase in a series' first sample.
    for (const { store } of stores) for (const what of DUPLICATES) this.duplicates.add(0, { store, what });
    return stores.concat(await this.database.query<typeof stores>(UNSETTLED));
  });

  constructor(private readonly database: DataSource) {}

  suppressed(store: string, what: Duplicate): void {
    this.duplicates.add(1, { store, what });
  }

  stop(): void {
    this.gauges.stop();
  }
}
