import { type AuditFact, type OrderTimelineData, waitFor } from '@sanad/extracts';
import { RIYADH } from '@sanad/time';
import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import { COMMAND_NAMES, COMMANDS, refusalOf } from '../../commands/command-rules';
import { currentOrderIn } from '../../lifecycle/current-order.store';
import { AuditEntry } from '../../order/audit-entry.entity';
import type { OrderRef } from '../../order/orders.store';
import { StoreCopy } from '../../order/store-copy.entity';
import { currencyOf } from '../../payments/journal/amounts';
import { showEntry } from '../../payments/journal/entry';
import { journalTotals } from '../../payments/journal/journal-totals';
import { recordOf } from '../../relocation/relocation';
import { type OrderDetails, orderDetailsOf, relocationsAndBookings } from './order-details.store';
import { otherWaits, timedWaits } from './waits';

const AUDIT_ENTRIES = 500;
/** Call in a transaction with one snapshot. */
export async function timelineOf(manager: EntityManager, ref: OrderRef): Promise<OrderTimelineData> {
  const { store_id, order_id } = ref;
  const current = await currentOrderIn(manager, ref);
  const { context, version, policy } = current;
  const [details] = (await orderDetailsOf(manager, store_id, { order_ids: [order_id] })) as [OrderDetails];
  const [entries, count] = await manager.findAndCount(AuditEntry, {
    where: ref,
    order: { seq: 'DESC' },
    take: AUDIT_ENTRIES,
  });
  const audit = entries.reverse().map(factOf);
  const { relocations, bookings } = await relocationsAndBookings(manager, ref);
  const last = audit.findLast(({ status }) => status);
  const since = last?.stamp ?? last?.recorded_at ?? details.updated_at.toISOString();
  const { setAside } = journalTotals(context.journal, currencyOf(context.order));
  return {
    order: { ...context.order, version },
    timezone: context.store instanceof StoreCopy ? context.store.timezone : RIYADH,
    audit,
    earlier: count - audit.length,
    journal: context.journal.entries.map((entry) => showEntry(entry, setAside.get(entry))),
    relocations: relocations.map(recordOf),
    bookings: bookings.map((booking) => ({ ...booking, at: booking.at.toISOString() })),
    waits: [
      ...timedWaits(details).filter(({ step }) => step !== 'timer'),
      ...relocations
        .filter(({ state, due_at }) => due_at !== null || state === 'exception')
        .map(({ id, created_at, detail }) => waitFor('relocation', created_at.toISOString(), id, detail)),
      ...otherWaits(details, current, since),
    ],
    commands: COMMAND_NAMES.filter((name) => !refusalOf(name, context, policy)).map((command) => ({
      command,
      permission: COMMANDS[command].permission,
    })),
  };
}

function factOf({ seq, store_id, order_id, changes, ...entry }: AuditEntry): AuditFact {
  const command = COMMAND_NAMES.find((name) => entry.action === `order.${name}`);
  return {
    ...entry,
    command_label: command && COMMANDS[command].label,
    recorded_at: entry.recorded_at.toISOString(),
    stamp: entry.stamp?.toISOString() ?? null,
    changed: Object.keys(changes),
    replaced: Object.entries(changes).flatMap(([field, { from }]) =>
      from && !isDeepStrictEqual(from, []) ? field : [],
    ),
    status: (changes.status?.to ?? null) as AuditFact['status'],
    relocation_id: (changes.relocation?.to ?? null) as string | null,
    entry_ids: (changes.journal?.to ?? []) as string[],
  };
}
