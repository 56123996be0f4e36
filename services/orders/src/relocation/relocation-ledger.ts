export interface LedgerEntry {
  seq: string;
  recorded_at: Date;
  kind: 'command' | 'snapshot' | 'request' | 'reply' | 'decision' | 'acknowledgement';
  actor: string;
  content: object;
}

/** A reply's body is Salla's raw text, which may hold a customer's details. */
export const withoutPayload = (entry: LedgerEntry): LedgerEntry =>
  entry.kind === 'reply' ? { ...entry, content: { ...entry.content, body: undefined } } : entry;
