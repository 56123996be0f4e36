import type { Instant } from '@sanad/contracts';
import { Refusal, refuse } from '@sanad/refusals';
import { v7 as uuidv7 } from 'uuid';
import type { Entry, Source } from './entry';
import { ENTRY_KINDS, type Operation } from './operation';

export type NewEntry = Omit<Entry, 'id' | 'recorded_at' | 'occurred_at'> &
  Partial<Pick<Entry, 'id' | 'occurred_at'>>;

export type NewOperation = Pick<Operation, 'kind' | 'via' | 'minor' | 'currency' | 'actor'> &
  Partial<Operation>;

/** Every change of an order reads its whole journal. */
const MAX_RECORDS = 1_000;

const isSame = (a: NewEntry, b: NewEntry): boolean =>
  a.key === b.key && a.minor === b.minor && a.currency === b.currency;

/** An order's journal, and the operations that feed it. Entries are only ever added. */
export class Journal {
  readonly storedEntries: number;
  readonly changed = new Set<Operation>();
  /** Those whose provider is to get a command. */
  readonly outgoing: Operation[] = [];
  /** By source, as last inferred: the entries that a person has reversed, though their evidence stands. */
  readonly contested = new Map<Source, Entry[]>();

  constructor(
    readonly now: Instant,
    readonly entries: Entry[] = [],
    readonly operations: Operation[] = [],
  ) {
    this.storedEntries = entries.length;
  }

  /** Those that have not been reversed. A capture that was matched reads as its transaction. */
  get standing(): Entry[] {
    return this.replay().standing;
  }

  /** Those that a person has reversed, and has not restored. */
  get dismissed(): Entry[] {
    return this.replay().dismissed;
  }

  private replay(): Record<'standing' | 'dismissed', Entry[]> {
    const current = new Map<string, Entry>();
    let dismissed: Entry[] = [];
    for (const entry of this.entries) {
      const other = current.get(entry.concerns ?? '');
      if (entry.restores) dismissed = dismissed.filter(({ id }) => id !== entry.restores);
      if (entry.kind !== 'reversal' && entry.kind !== 'match') current.set(entry.id, entry);
      else if (other && entry.kind === 'reversal') {
        current.delete(other.id);
        if (entry.source === 'outside') dismissed.push(other);
      } else if (other) {
        const { key, source, reference, method, is_refundable } = entry;
        current.set(other.id, { ...other, key, source, reference, method, is_refundable });
      }
    }
    return { standing: [...current.values()], dismissed };
  }

  /** Check this before adding a caller's request or payment. Results of Sanad's own operations are never refused. */
  refusalIfFull(): Refusal | undefined {
    if (this.entries.length + this.operations.length >= MAX_RECORDS)
      return refuse('journal_full', { count: MAX_RECORDS });
  }

  post(posting: NewEntry): Entry {
    const { id = uuidv7(), occurred_at = this.now } = posting;
    const entry = { ...posting, id, occurred_at, recorded_at: this.now };
    this.entries.push(entry);
    return entry;
  }

  /** A repeat adds nothing, even of an entry that has been reversed. */
  postOnce(posting: NewEntry): Entry | undefined {
    return this.entries.some(({ key }) => key === posting.key) ? undefined : this.post(posting);
  }

  /** One that a person takes back is not inferred again. */
  reverse(entry: Entry, by: Pick<Entry, 'actor' | 'reason'> & { source: 'sanad' | 'outside' }): Entry {
    const { id, key, minor, currency, method } = entry;
    return this.post({ kind: 'reversal', key, minor, currency, method, concerns: id, ...by });
  }

  replace(entry: Entry): void {
    this.reverse(entry, { source: 'sanad', actor: 'orders', reason: 'A later fact has replaced it' });
  }

  /** Books again an entry that a person has reversed. */
  restore(entry: Entry, by: Pick<Entry, 'actor' | 'reason'>): Entry {
    return this.post({ ...entry, id: undefined, restores: entry.id, ...by });
  }

  /** Makes the standing entries of this source equal `wanted`, so that their sums never depend on arrival order. */
  infer(source: Source, wanted: NewEntry[], post?: (posting: NewEntry) => unknown): void {
    const stored = this.standing.filter((entry) => entry.source === source);
    this.contested.set(source, this.reconcileEntries(stored, wanted, post));
  }

  /** Reverses the held entries that are not wanted, and posts the missing ones. Gives the wanted ones that a person has reversed. */
  reconcileEntries(
    stored: Entry[],
    wanted: NewEntry[],
    post = (posting: NewEntry): unknown => this.post(posting),
  ): Entry[] {
    for (const entry of stored) if (!wanted.some((posting) => isSame(posting, entry))) this.replace(entry);
    return wanted.flatMap((posting) => {
      if (stored.some((entry) => isSame(posting, entry))) return [];
      const dismissed = this.dismissed.find((entry) => isSame(posting, entry));
      if (!dismissed) post(posting);
      return dismissed ?? [];
    });
  }

  ask(asking: NewOperation): Operation {
    const operation: Operation = {
      id: uuidv7(),
      provider: null,
      method: null,
      concerns: null,
      reason: null,
      asked_at: this.now,
      state: 'pending',
      reference: null,
      detail: null,
      sent_at: null,
      ended_at: null,
      queries: 0,
      offered: false,
      ...asking,
    };
    this.operations.push(operation);
    this.changed.add(operation);
    if (operation.via === 'provider' && operation.state === 'pending') this.send(operation);
    return operation;
  }

  approve(operation: Operation, approved_by: string): void {
    this.amend(operation, { state: operation.via === 'outside' ? 'to_record' : 'pending', approved_by });
    if (operation.via === 'provider') this.send(operation);
  }

  /** Silence says nothing of the outcome, so the provider is asked, and the operation is not sent again. */
  query(operation: Operation): void {
    this.amend(operation, { state: 'unknown', queries: operation.queries + 1 });
    this.send(operation);
  }

  /** Asks the provider about one that has ended. Its answer must be the same as ever. */
  check(operation: Operation): void {
    const check = { at: this.now, said: null };
    this.amend(operation, { check, queries: operation.queries + 1, offered: true });
    this.outgoing.push(operation);
  }

  amend(operation: Operation, changes: Partial<Operation>): void {
    this.changed.add(Object.assign(operation, changes));
  }

  fail(operation: Operation, state: 'declined' | 'failed', detail: string | null): void {
    this.amend(operation, { state, detail, ended_at: this.now, offered: false });
  }

  /** Even after a failure: money that has moved is recorded, whatever was said before. */
  succeed(operation: Operation, change: Pick<Entry, 'reference' | 'expires_at'> & Partial<Entry> = {}): void {
    if (operation.state === 'succeeded') return;
    const { id, kind, via, provider, minor, currency, method, concerns, actor, reason, breakdown } =
      operation;
    // A capture or a void names its authorization by reference, so every entry of a provider's needs one.
    const reference = change.reference ?? (provider && id);
    this.amend(operation, {
      state: 'succeeded',
      reference,
      detail: null,
      ended_at: this.now,
      offered: false,
    });
    this.post({
      id,
      kind: ENTRY_KINDS[kind],
      key: `operation:${id}`,
      source: via,
      provider: provider ?? undefined,
      ...{ minor, currency, method, concerns, actor, reason, breakdown },
      ...change,
      reference,
    });
  }

  private send(operation: Operation): void {
    this.amend(operation, { sent_at: this.now, offered: true });
    this.outgoing.push(operation);
  }
}
