import type { BatchObservableCallback, ObservableGauge } from '@opentelemetry/api';
import { WriteProbe } from '@sanad/database';
import type { Jobs, JobStatus } from '@sanad/jobs';
import {
  type Backlog,
  backlogOf,
  type BusTransport,
  type Consuming,
  type DeadLetters,
  type Drain,
  holdsAnyFrom,
  newestOpenFindings,
  type StoredFinding,
} from '@sanad/messaging';
import { meter } from '@sanad/telemetry';
import type { DataSource } from 'typeorm';

export interface ServiceStatus {
  ready: boolean;
  /** Why it is not ready. */
  unready: string | null;
  outbox: Backlog & Pick<Drain, 'stalled'>;
  /** Null for a service that consumes nothing. `lag` is null while the bus cannot be asked. */
  consumer: (Consuming & { lag: number | null }) | null;
  dead_letters: number;
  jobs: JobStatus[];
  /** The newest hundred. */
  findings: StoredFinding[];
}

const GAUGES: [
  name: string,
  description: string,
  read: (status: ServiceStatus) => number | null | undefined,
][] = [
  ['sanad_outbox_pending', 'Records not yet on the bus', (status) => status.outbox.pending],
  [
    'sanad_outbox_oldest_seconds',
    'Age of the oldest record not yet on the bus',
    (status) => status.outbox.oldest_seconds,
  ],
  [
    'sanad_slot_retained_bytes',
    'WAL that the replication slot of Debezium keeps on the disk',
    (status) => status.outbox.slot_bytes,
  ],
  [
    'sanad_consumer_lag',
    'Records on the bus that the service has yet to handle',
    (status) => status.consumer?.lag,
  ],
  [
    'sanad_dead_letters',
    'Parked webhooks and messages, and those waiting behind them',
    (status) => status.dead_letters,
  ],
];

interface Watched {
  database: DataSource;
  drain: Drain;
  transport: BusTransport | null;
  jobs: Jobs;
}

/** How one service is doing, for probes, `sanad status` and Prometheus. */
export class Health {
  private readonly probe: WriteProbe;
  private readonly gauges = GAUGES.map(([name, description, read]) => ({
    gauge: meter().createObservableGauge(name, { description }),
    read,
  }));

  private readonly observe: BatchObservableCallback = async (result) => {
    const status = await this.status();
    for (const { gauge, read } of this.gauges) {
      const value = read(status);
      if (typeof value === 'number') result.observe(gauge, value, { service: this.service });
    }
  };

  constructor(
    private readonly service: string,
    private readonly watched: Watched,
    private readonly deadLetters: DeadLetters,
  ) {
    this.probe = new WriteProbe(watched.database);
    meter().addBatchObservableCallback(this.observe, this.instruments());
  }

  /** Whether its consumer, if it has one, has joined its group. */
  get hasJoined(): boolean {
    return this.watched.transport?.consuming.joined ?? true;
  }

  /** Null if it is ready. */
  async whyUnready(): Promise<string | null> {
    return (await this.probe.whyUnwritable()) ?? (this.hasJoined ? null : 'The bus is unavailable');
  }

  async status(): Promise<ServiceStatus> {
    const { database, drain, transport, jobs } = this.watched;
    const unready = await this.whyUnready();
    return {
      ready: unready === null,
      unready,
      outbox: { ...(await backlogOf(database)), stalled: drain.stalled },
      consumer: transport && { ...transport.consuming, lag: await transport.lag().catch(() => null) },
      dead_letters: await this.deadLetters.count(),
      jobs: jobs.status(),
      findings: await newestOpenFindings(database),
    };
  }

  /** Whether the outbox, or the consumer, still has a record from before a time. */
  async isBehind(part: 'outbox' | 'consumer', before: Date): Promise<boolean> {
    const { database, transport } = this.watched;
    return part === 'outbox' ? holdsAnyFrom(database, before) : ((await transport?.lag(before)) ?? 0) > 0;
  }

  onModuleDestroy(): void {
    meter().removeBatchObservableCallback(this.observe, this.instruments());
  }

  private instruments(): ObservableGauge[] {
    return this.gauges.map(({ gauge }) => gauge);
  }
}
