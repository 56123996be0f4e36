/** How long a topic keeps a record. The inbox remembers ids for longer. */
export const TOPIC_RETENTION_DAYS = 14;

/** The most records that a reader is handed at once. Larger batches outlive the young heap, and gain nothing. */
export const BATCH_RECORDS = 250;

export interface BusRecord {
  topic: string;
  key: string;
  value: Buffer;
  headers: Record<string, string>;
  /** Why the bus could not read it. `value` then holds its first bytes as they were stored. */
  fault?: string;
}

/** Whether Sanad published it, and not a partner. */
export const isFromSanad = ({ headers }: Pick<BusRecord, 'headers'>): boolean =>
  headers.ce_source?.startsWith('/sanad/') === true;

export interface Reader {
  /** Gets records of one topic, each key's in order. If it throws, it is given them again after a pause. */
  handle(records: BusRecord[]): Promise<void>;
  /** Retention removed records that this group had not read. */
  missed(topic: string): Promise<void>;
  /** Awaited once a batch of this many records has been acknowledged. `signal` aborts when the subscription stops. */
  pauseAfter?(records: number, signal: AbortSignal): Promise<void>;
}

export interface Subscription {
  /** True while it holds its place in the group. */
  readonly joined: boolean;
  /** Why it is making no progress, or null. */
  readonly stalled: string | null;
  stop(): Promise<void>;
}

export interface TailOptions {
  fromStart: boolean;
  /** Wait for new records until this aborts. Without it, stop at the end of the topic. */
  until?: AbortSignal;
}

/** At-least-once delivery, in order per key. Kafka and the embedded bus pass one conformance suite. */
export interface Bus {
  /** Resolves once every record is stored. If it rejects, any of them may have been. */
  send(records: BusRecord[]): Promise<void>;
  /** A new group starts at the oldest record. Keeps trying through any outage until stopped. */
  subscribe(group: string, topics: string[], reader: Reader): Subscription;
  /** How many records the group has yet to finish: of them all, or of those that were sent `before` a time. */
  lag(group: string, topics: string[], before?: Date): Promise<number>;
  /** After its database is restored, moves an inactive group back so that it receives again every record that it may lack. */
  rewind(group: string, topics: string[]): Promise<void>;
  /** Reads outside any consumer group, and commits no offset. */
  tail(topic: string, options: TailOptions, show: (records: BusRecord[]) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}
