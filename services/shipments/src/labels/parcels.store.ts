import { lookedUp, rowSet } from '@sanad/database';
import { Problem } from '@sanad/http';
import { type RemoteWrite, RemoteWrites } from '@sanad/remote-write';
import type { EntityManager } from 'typeorm';
import { shipmentsOfOrders } from '../custody/shipments.store';
import { isAsking, type OrderShipping, type Parcel } from './parcel';

export interface OpenOrder extends OrderShipping {
  id: string;
  /** Salla has changed one of its shipments since it was last saved. */
  isDue: boolean;
  /** By parcel id. */
  sealed: Map<string, Buffer>;
}

export async function openOrders(
  manager: EntityManager,
  storeId: string,
  ids: string[],
): Promise<Map<string, OpenOrder>> {
  const orders = new Map(
    ids.map((id): [string, OpenOrder] => [
      id,
      { id, parcels: [], shipments: [], isDue: false, sealed: new Map() },
    ]),
  );
  const rows = await manager.query<{ held: Parcel; sealed_contact: Buffer | null; is_due: boolean }[]>(
    `SELECT held, sealed_contact, is_due FROM ${lookedUp('parcels', 'order_id')} ORDER BY id`,
    [storeId, ids],
  );
  for (const { held, sealed_contact, is_due } of rows) {
    const order = orders.get(held.order_id) as OpenOrder;
    order.parcels.push(held);
    order.isDue ||= is_due;
    if (sealed_contact) order.sealed.set(held.id, sealed_contact);
  }
  await readShipments(manager, storeId, [...orders.values()]);
  return orders;
}

export async function readShipments(
  manager: EntityManager,
  storeId: string,
  orders: OpenOrder[],
): Promise<void> {
  const shipments = await shipmentsOfOrders(
    manager,
    storeId,
    orders.map(({ id }) => id),
  );
  for (const order of orders)
    order.shipments = shipments.filter(({ snapshot }) => snapshot.order_id === order.id);
}

export async function findParcel(manager: EntityManager, storeId: string, id: string): Promise<Parcel> {
  const [row] = await manager.query<{ held: Parcel }[]>(
    'SELECT held FROM parcels WHERE store_id = $1 AND id = $2',
    [storeId, id],
  );
  if (!row) throw Problem.of('parcel_not_found', { id });
  return row.held;
}

/** A parcel's contact is dropped as soon as its request has ended. */
export async function saveParcels(
  manager: EntityManager,
  storeId: string,
  orders: OpenOrder[],
): Promise<void> {
  const parcels = orders.flatMap(({ parcels, sealed }) =>
    parcels.map((parcel) => ({
      id: parcel.id,
      order_id: parcel.order_id,
      held: JSON.stringify(parcel),
      sealed_contact: (isAsking(parcel) && sealed.get(parcel.id)) || null,
    })),
  );
  const rows = rowSet({ id: 'text', order_id: 'text', held: 'json', sealed_contact: 'bytea' }, parcels, 2);
  const saved = await manager.query<unknown[]>(
    `INSERT INTO parcels (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given
     ON CONFLICT (store_id, id) DO UPDATE SET held = excluded.held, sealed_contact = excluded.sealed_contact, is_due = false
     WHERE parcels.order_id = excluded.order_id RETURNING id`,
    [storeId, ...rows.parameters],
  );
  if (saved.length < parcels.length)
    throw new Error("A parcel's id is already that of another order's parcel");
}

/** A change may bring what these orders' resting writes wait for. One that is locked is running already. */
export async function wakeWrites(manager: EntityManager, storeId: string, orderIds: string[]): Promise<void> {
  if (orderIds.length === 0) return;
  await manager.query(
    `UPDATE remote_writes SET due_at = now() WHERE id = ANY (ARRAY(
       SELECT id FROM remote_writes WHERE store_id = $1 AND subject = ANY ($2) AND kind IN ('label', 'label_void')
         AND due_at > now() FOR UPDATE SKIP LOCKED
     ))`,
    [storeId, orderIds],
  );
}

export const saveWriteEvidence = (manager: EntityManager, id: string, evidence: object): Promise<unknown> =>
  manager.query('UPDATE remote_writes SET evidence = $2 WHERE id = $1', [id, JSON.stringify(evidence)]);

export const saveWriteDetail = (manager: EntityManager, id: string, detail: string): Promise<unknown> =>
  manager.query('UPDATE remote_writes SET detail = $2 WHERE id = $1', [id, detail]);

export function lockOverdueRequest<Intent, Evidence>(
  writes: RemoteWrites<Intent, Evidence>,
  manager: EntityManager,
  storeId: string,
  { order_id, id }: Pick<Parcel, 'order_id' | 'id'>,
): Promise<RemoteWrite<Intent, Evidence>[]> {
  const overdue = `AND subject = $3 AND intent ->> 'parcel_id' = $4 AND state IN ('accepted_unverified', 'exception') FOR UPDATE`;
  return writes.select(manager, storeId, overdue, order_id, id);
}
