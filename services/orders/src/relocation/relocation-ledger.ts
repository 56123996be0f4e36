import type { UnitOfWork } from '@sanad/messaging';
import type { EntityManager } from 'typeorm';
import type { Command } from './relocation';

export interface LedgerEntry {
  seq: string;
  recorded_at: Date;
  kind: 'command' | 'snapshot' | 'request' | 'reply' | 'decision' | 'acknowledgement';
  actor: string;
  content: object;
}

export async function addToLedger(
  { manager }: UnitOfWork,
  { id }: Command,
  kind: LedgerEntry['kind'],
  content: object,
  actor = 'orders',
): Promise<void> {
  await manager.query(
    'INSERT INTO relocation_ledger (relocation_id, kind, actor, content) VALUES ($1, $2, $3, $4)',
    [id, kind, actor, JSON.stringify(content)],
  );
}

export function entriesOf(
  manager: EntityManager,
  { id }: Command,
  afterSeq: string,
  limit: number,
): Promise<LedgerEntry[]> {
  return manager.query(
    `SELECT seq, recorded_at, kind, actor, content FROM relocation_ledger WHERE relocation_id = $1 AND seq > $2
     ORDER BY seq LIMIT $3`,
    [id, afterSeq, limit],
  );
}

/** A reply's body is Salla's own bytes, which may hold anything of the order's. */
export const withoutPayload = (entry: LedgerEntry): LedgerEntry =>
  entry.kind === 'reply' ? { ...entry, content: { ...entry.content, body: undefined } } : entry;
