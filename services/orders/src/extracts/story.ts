import { type AuditFact, type OrderStory, waitFor } from '@sanad/extracts';
import { RIYADH } from '@sanad/time';
import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import { AuditEntry } from '../core/audit-entry.entity';
import { COMMAND_NAMES, COMMANDS, refusalOf } from '../core/command-rules';
import { standingIn } from '../core/handling/read-case';
import { currencyOf } from '../core/journal/amounts';
import { showEntry } from '../core/journal/entry';
import { tally } from '../core/journal/tally';
import type { OrderRef } from '../core/orders.store';
import { StoreCopy } from '../core/store-copy.entity';
import { type Command, recordOf } from '../relocation/relocation';
import { type Dossier, dossiersOf } from './dossiers';
import { otherWaits, timedWaits } from './waits';

const AUDIT_ENTRIES = 500;
/** Call in a transaction with one snapshot. */
export async function storyOf(manager: EntityManager, ref: OrderRef): Promise<OrderStory> {
  const { store_id, order_id } = ref;
  const standing = await standingIn(manager, ref);
  const { its, version, policy } = standing;
  const [dossier] = (await dossiersOf(manager, store_id, { order_ids: [order_id] })) as [Dossier];
  const [entries, count] = await manager.findAndCount(AuditEntry, {
    where: ref,
    order: { seq: 'DESC' },
    take: AUDIT_ENTRIES,
  });
  const audit = entries.reverse().map(factOf);
  const relocations = await manager.query<(Command & { due_at: Date | null })[]>(
    `SELECT * FROM remote_writes WHERE store_id = $1 AND kind = 'relocation' AND subject = $2`,
    [store_id, order_id],
  );
  const bookings = await manager.query<{ system: string; version: number | null; at: Date }[]>(
    `SELECT system, version, booked_at AS at FROM bookings WHERE store_id = $1 AND order_id = $2 UNION ALL
     SELECT system, NULL, acknowledged_at FROM acknowledgements WHERE relocation_id = ANY ($3) AND acknowledged_at IS NOT NULL`,
    [store_id, order_id, relocations.map(({ id }) => id)],
  );
  const last = audit.findLast(({ status }) => status);
  const since = last?.stamp ?? last?.recorded_at ?? dossier.updated_at.toISOString();
  const { setAside } = tally(its.account, currencyOf(its.order));
  return {
    order: { ...its.order, version },
    timezone: its.store instanceof StoreCopy ? its.store.timezone : RIYADH,
    audit,
    earlier: count - audit.length,
    journal: its.account.entries.map((entry) => showEntry(entry, setAside.get(entry))),
    relocations: relocations.map(recordOf),
    bookings: bookings.map((one) => ({ ...one, at: one.at.toISOString() })),
    waits: [
      ...timedWaits(dossier).filter(({ step }) => step !== 'timer'),
      ...relocations
        .filter(({ state, due_at }) => due_at !== null || state === 'exception')
        .map(({ id, created_at, detail }) => waitFor('relocation', created_at.toISOString(), id, detail)),
      ...otherWaits(dossier, standing, since),
    ],
    commands: COMMAND_NAMES.filter((name) => !refusalOf(name, its, policy)).map((command) => ({
      command,
      permission: COMMANDS[command].permission,
    })),
  };
}

function factOf(entry: AuditEntry): AuditFact {
  const {
    recorded_at,
    stamp,
    actor,
    action,
    source,
    reason,
    version,
    changes,
    correlation_id,
    causation_id,
  } = entry;
  return {
    recorded_at: recorded_at.toISOString(),
    stamp: stamp?.toISOString() ?? null,
    ...{ actor, action, source, reason, version, correlation_id, causation_id },
    changed: Object.keys(changes),
    replaced: Object.entries(changes).flatMap(([field, { from }]) =>
      from && !isDeepStrictEqual(from, []) ? field : [],
    ),
    status: (changes.status?.to ?? null) as AuditFact['status'],
    relocation_id: (changes.relocation?.to ?? null) as string | null,
    entry_ids: (changes.journal?.to ?? []) as string[],
  };
}
