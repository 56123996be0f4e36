import type { Location } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { allAt, allocationOf } from '../order/allocation';
import type { OrderRow } from '../order/order.entity';
import type { Cover } from '../routing/cover';
import { Branches, type Wanted } from '../routing/rank-branches';
import { RELOCATION_POLICY } from '../routing/relocation-policy';
import { unitsAt, whyImmovable } from './preflight-checks';
import type { Move } from './relocation';
import type { Witnesses } from './witnesses';

// What a ranking goes by: the last sweep, and no call to Salla. A command's own preflight has the last word.

export type Row = Pick<OrderRow, 'id' | 'version' | 'snapshot' | 'contact'>;

/** Or why they cannot be ranked. */
export function wantedOf({ id, snapshot, contact }: Row, source: string, cover: Cover): Wanted | string {
  const units = unitsAt(allocationOf(snapshot) ?? allAt(source), snapshot.lines, source);
  const needs = cover.needsOf(id, units);
  const why = snapshot.complete ? whyImmovable(snapshot) : 'Its lines have not been read';
  if (why || units.length === 0) return why ?? `It has nothing at ${source}`;
  if (typeof needs === 'string') return `Its item ${needs} matches nothing in stock`;
  return { order: snapshot, city: contact.shipping_address?.city ?? null, source, units };
}

/** A command that waits for its turn holds nothing yet, and its units are spoken for all the same. */
export async function survey(
  manager: EntityManager,
  witnesses: Witnesses,
  storeId: string,
  locations: Location[],
  orders: Row[],
): Promise<{ branches: Branches; cover: Cover }> {
  const queued = await manager.query<(Row & { intent: Move })[]>(
    `SELECT orders.id, version, snapshot, contact, intent FROM remote_writes
       JOIN orders ON (orders.store_id, orders.id) = (remote_writes.store_id, subject)
       WHERE kind = 'relocation' AND orders.store_id = $1 AND remote_writes.due_at IS NOT NULL AND state = 'prepared'`,
    [storeId],
  );
  const cover = await witnesses.cover(
    storeId,
    [...orders, ...queued].map(({ id }) => id),
  );
  const branches = new Branches(locations, await RELOCATION_POLICY.read(manager, storeId), cover);
  for (const { intent, ...order } of queued) {
    const wanted = wantedOf(order, intent.source, cover);
    if (typeof wanted === 'string') continue;
    const units = intent.items?.filter(
      ({ id, quantity }) => quantity > 0 && wanted.units.some((line) => line.id === id),
    );
    branches.take(order.id, units ?? wanted.units, intent.destination);
  }
  return { branches, cover };
}
