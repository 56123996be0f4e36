import type { Instant, Shipment } from '@sanad/contracts';
import { type Columns, lookedUp, rowSet } from '@sanad/database';
import { MAX_FIELD_ERRORS, Problem } from '@sanad/http';
import type { Handover } from '@sanad/salla';
import type { EntityManager } from 'typeorm';
import { byId } from '../model/observation';
import type { Conflict } from './conflicts';
import type { CustodyFindings } from './findings';
import { earliest, type SallaFacts } from './salla-facts';
import type { TimeCommand } from './salla/command';

/** A pickup or delivery time that stands. */
export interface AcceptedTime {
  /** To the second, as Salla gets it. */
  at: Instant;
  accepted_at: Instant;
  /** The command that takes it to Salla. Any other for this time has been superseded. */
  command_id: string | null;
}

export interface StoredShipment {
  id: string;
  version: number;
  facts: SallaFacts;
  snapshot: Shipment;
  conflicts: Conflict[];
  times: Partial<Record<Handover, AcceptedTime>>;
  troubles: CustodyFindings;
  due_at: Date | null;
  listed_at: Date;
}

export const STORED_COLUMNS = 'id, version, facts, snapshot, conflicts, times, troubles, due_at, listed_at';

export const carrierOf = ({ carrier_name, carrier_id }: Shipment): string | null =>
  carrier_name ?? carrier_id;

export async function shipmentsNamed(
  manager: EntityManager,
  storeId: string,
  subjects: string[],
): Promise<StoredShipment[]> {
  // One index probe for each: a join would scan the tables while their statistics are young.
  return manager.query(
    `SELECT held.* FROM (
       SELECT DISTINCT shipment_id FROM unnest($2::text[]) AS wanted,
       LATERAL (SELECT shipment_id FROM subjects WHERE store_id = $1 AND subject = wanted OFFSET 0) AS named
     ) AS ids, LATERAL (SELECT ${STORED_COLUMNS} FROM shipments WHERE store_id = $1 AND id = shipment_id LIMIT 1) AS held`,
    [storeId, subjects],
  );
}

export function shipmentsOfOrders(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<StoredShipment[]> {
  return manager.query(`SELECT ${STORED_COLUMNS} FROM ${lookedUp('shipments', 'order_id')} ORDER BY id`, [
    storeId,
    orderIds,
  ]);
}

/** Of these orders, those that a warehouse has packed a parcel for. */
export async function ordersWithParcels(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<string[]> {
  if (orderIds.length === 0) return [];
  const rows = await manager.query<{ id: string }[]>(
    `SELECT id FROM unnest($2::text[]) AS id, LATERAL (SELECT FROM parcels WHERE store_id = $1 AND order_id = id.id LIMIT 1) AS packed`,
    [storeId, orderIds],
  );
  return rows.map(({ id }) => id);
}

/** Has the labels of these orders' parcels worked out again, since a shipment of each has changed. */
export async function markParcelsDue(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<void> {
  if (orderIds.length === 0) return;
  await manager.query('UPDATE parcels SET is_due = true WHERE store_id = $1 AND order_id = ANY ($2)', [
    storeId,
    orderIds,
  ]);
}

/** A change may bring what a resting command waits for, or put another behind it. One that is locked is running already. */
export async function wakeCommands(
  manager: EntityManager,
  storeId: string,
  shipmentIds: string[],
): Promise<void> {
  if (shipmentIds.length === 0) return;
  await manager.query(
    `UPDATE remote_writes SET due_at = now() WHERE id = ANY (ARRAY(
       SELECT id FROM remote_writes WHERE store_id = $1 AND subject = ANY ($2) AND state = 'prepared' AND due_at > now()
       FOR UPDATE SKIP LOCKED
     ))`,
    [storeId, shipmentIds],
  );
}

/** Removes a shipment whose twin has taken its names. What people decided of its observations still holds. */
export async function retireShipment(
  manager: EntityManager,
  storeId: string,
  id: string,
  twinId: string,
): Promise<void> {
  await manager.query(
    `WITH gone AS (DELETE FROM shipments WHERE store_id = $1 AND id = $2 RETURNING facts), unnamed AS (
       DELETE FROM subjects WHERE store_id = $1 AND shipment_id = $2
         AND subject = ANY (ARRAY(SELECT json_array_elements_text(facts -> 'subjects') FROM gone))
     )
     INSERT INTO reviews (store_id, shipment_id, observation_id, verdict, actor, reason, previous, reviewed_at)
     SELECT $1, $3, observation_id, verdict, actor, reason, previous, reviewed_at FROM reviews
     WHERE store_id = $1 AND shipment_id = $2 ORDER BY seq`,
    [storeId, id, twinId],
  );
}

export async function findShipment(
  manager: EntityManager,
  storeId: string,
  id: string,
): Promise<StoredShipment> {
  const [stored] = await shipmentsNamed(manager, storeId, [byId(id)]);
  if (!stored) throw Problem.of('shipment_not_found', { id });
  return stored;
}

function toRow(store_id: string, stored: StoredShipment) {
  const { id, version, snapshot, times, troubles } = stored;
  const { order_id, direction, status, branch_id, ready_at, picked_up_at, pickup_source } = snapshot;
  const unsent = Object.values(times).filter(({ command_id }) => command_id === null);
  return {
    store_id,
    id,
    order_id,
    version,
    facts: JSON.stringify(stored.facts),
    snapshot: JSON.stringify(snapshot),
    conflicts: JSON.stringify(stored.conflicts),
    times: JSON.stringify(times),
    troubles: JSON.stringify(troubles),
    due_at: stored.due_at?.toISOString(),
    listed_at: earliest(snapshot.created_at, stored.listed_at.toISOString()),
    direction,
    status,
    carrier: carrierOf(snapshot),
    branch_id,
    ready_at,
    picked_up_at,
    pickup_source,
    accepted_at: unsent
      .map(({ accepted_at }) => accepted_at)
      .sort()
      .at(-1),
    needs_review: 'custody_conflict' in troubles || 'observation_quarantined' in troubles,
  };
}

const COLUMNS: Columns<ReturnType<typeof toRow>> = {
  store_id: 'text',
  id: 'text',
  order_id: 'text',
  version: 'int',
  facts: 'json',
  snapshot: 'json',
  conflicts: 'json',
  times: 'json',
  troubles: 'json',
  due_at: 'timestamptz',
  listed_at: 'timestamptz',
  direction: 'text',
  status: 'text',
  carrier: 'text',
  branch_id: 'text',
  ready_at: 'timestamptz',
  picked_up_at: 'timestamptz',
  pickup_source: 'text',
  accepted_at: 'timestamptz',
  needs_review: 'boolean',
};

const REPLACE_ALL = Object.keys(COLUMNS)
  .slice(2)
  .map((name) => `${name} = excluded.${name}`)
  .join(', ');

export async function saveShipments(
  manager: EntityManager,
  storeId: string,
  shipments: StoredShipment[],
): Promise<void> {
  if (shipments.length === 0) return;
  const rows = rowSet(
    COLUMNS,
    shipments.map((stored) => toRow(storeId, stored)),
  );
  await manager.query(
    `INSERT INTO shipments (${rows.names}) ${rows.select} ON CONFLICT (store_id, id) DO UPDATE SET ${REPLACE_ALL}`,
    rows.parameters,
  );
}

/** Gives shipments their new names, which ends the wait of the observations that use them. */
export async function saveSubjects(
  manager: EntityManager,
  storeId: string,
  named: { subject: string; shipment_id: string }[],
): Promise<void> {
  if (named.length === 0) return;
  const rows = rowSet({ subject: 'text', shipment_id: 'text' }, named, 2);
  await manager.query(
    `WITH named AS (INSERT INTO subjects SELECT $1, * FROM (${rows.select}) AS given ON CONFLICT DO NOTHING RETURNING subject)
     DELETE FROM awaited WHERE store_id = $1 AND subject = ANY (ARRAY(SELECT subject FROM named))`,
    [storeId, ...rows.parameters],
  );
}

export async function awaitSubjects(
  manager: EntityManager,
  storeId: string,
  subjects: string[],
): Promise<void> {
  if (subjects.length > 0)
    await manager.query('INSERT INTO awaited SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING', [
      storeId,
      subjects,
    ]);
}

type ShipmentFilter = Partial<
  Record<'order_id' | 'status' | 'direction' | 'needs_review' | 'subject', string>
>;

export const listShipments = (
  manager: EntityManager,
  storeId: string,
  {
    order_id,
    status,
    direction,
    needs_review,
    subject,
    before,
    limit,
  }: ShipmentFilter & { before?: { listed_at: Date; id?: string }; limit: number },
): Promise<StoredShipment[]> =>
  manager.query(
    `SELECT ${STORED_COLUMNS} FROM shipments WHERE store_id = $1 AND ($2::text IS NULL OR order_id = $2) AND ($3::text IS NULL OR status = $3)
       AND ($4::text IS NULL OR direction = $4) AND ($5::boolean IS NULL OR needs_review = $5)
       AND ($6::text IS NULL OR id = ANY (ARRAY(SELECT shipment_id FROM subjects WHERE store_id = $1 AND subject = $6)))
       AND ($7::timestamptz IS NULL OR (listed_at, id) < ($7, $8))
     ORDER BY listed_at DESC, id DESC LIMIT ${limit + 1}`,
    [storeId, order_id, status, direction, needs_review, subject, before?.listed_at, before?.id],
  );

/** The carriers and branches whose pickups have lately been reported. */
export const findPickupReporters = (
  manager: EntityManager,
  storeId: string,
  since: Date,
): Promise<{ carrier: string | null; branch_id: string | null; by_warehouse: boolean }[]> =>
  manager.query(
    `SELECT DISTINCT carrier, branch_id, pickup_source = 'warehouse' AS by_warehouse FROM shipments
       WHERE store_id = $1 AND listed_at > $2 AND direction = 'outbound' AND pickup_source <> 'operator'`,
    [storeId, since],
  );

/** The ids and waybills that are not known to leave from one of these locations. */
export const findSubjectsOutside = (
  manager: EntityManager,
  storeId: string,
  subjects: string[],
  locations: string[],
): Promise<{ wanted: string }[]> =>
  manager.query(
    `SELECT wanted FROM unnest($2::text[]) AS wanted WHERE (
       SELECT bool_and(coalesce(
         (SELECT branch_id = ANY ($3) FROM shipments WHERE store_id = $1 AND id = shipment_id), false
       )) FROM subjects WHERE store_id = $1 AND subject = wanted
     ) IS NOT TRUE LIMIT ${MAX_FIELD_ERRORS}`,
    [storeId, subjects, locations],
  );

export const findTimesSent = (manager: EntityManager, command: TimeCommand): Promise<{ at: string }[]> =>
  manager.query(
    `SELECT intent ->> 'at' AS at FROM remote_writes
       WHERE store_id = $1 AND subject = $2 AND intent ->> 'handover' = $3 AND (attempt_id IS NOT NULL OR state = 'confirmed')`,
    [command.store_id, command.subject, command.intent.handover],
  );
