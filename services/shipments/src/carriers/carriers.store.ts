import type { CarrierCall } from '@sanad/contracts';
import { queryFirst, queryOne, rowSet } from '@sanad/database';
import { Problem } from '@sanad/http';
import { randomUUID } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { CarrierTerms, FieldPaths } from '../model/carrier';
import { withPresetCodes } from '../model/presets';
import { CarrierPath } from './carrier-requests';

export interface CarrierRow {
  store_id: string;
  id: string;
  hook: string;
  sealed_secret: string | null;
  terms: CarrierTerms;
  version: number;
}

export async function findCarrier(manager: EntityManager, { store, id }: CarrierPath): Promise<CarrierRow> {
  const [row] = await manager.query<CarrierRow[]>('SELECT * FROM carriers WHERE store_id = $1 AND id = $2', [
    store,
    id,
  ]);
  if (!row) throw Problem.of('carrier_not_found', { id });
  return { ...row, terms: withPresetCodes(row.terms) };
}

const READ_AGAIN_AT_ONCE = 50;

export type Unread = CarrierCall & { cause: string };

export async function insertUnreadCalls(
  manager: EntityManager,
  storeId: string,
  calls: Unread[],
): Promise<void> {
  const rows = rowSet<Unread>(
    {
      carrier: 'text',
      id: 'uuid',
      received_at: 'timestamptz',
      verification: 'text',
      sealed_body: 'text',
      cause: 'text',
    },
    calls,
    2,
  );
  await manager.query(
    `INSERT INTO unread_calls (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given ON CONFLICT DO NOTHING`,
    [storeId, ...rows.parameters],
  );
}

export const takeCallsToReadAgain = (
  manager: EntityManager,
  storeId: string,
): Promise<[(Omit<CarrierCall, 'received_at'> & { received_at: Date })[], number]> =>
  manager.query(
    `DELETE FROM unread_calls WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM unread_calls WHERE store_id = $1 AND cause IS NULL LIMIT ${READ_AGAIN_AT_ONCE}
       )) RETURNING id, carrier, received_at, verification, sealed_body`,
    [storeId],
  );

export const newestUnreadCauses = (
  manager: EntityManager,
  storeId: string,
  calls: { carrier: string }[],
): Promise<{ carrier: string; cause: string | null }[]> =>
  manager.query(
    `SELECT wanted AS carrier, (
       SELECT cause FROM unread_calls WHERE store_id = $1 AND carrier = wanted AND cause IS NOT NULL ORDER BY id DESC LIMIT 1
     ) FROM unnest($2::text[]) AS wanted`,
    [storeId, [...new Set(calls.map(({ carrier }) => carrier))]],
  );

export const listCarriers = (
  manager: EntityManager,
  storeId: string,
  after: string,
  limit: number,
): Promise<CarrierRow[]> =>
  manager.query('SELECT * FROM carriers WHERE store_id = $1 AND id > $2 ORDER BY id LIMIT $3', [
    storeId,
    after,
    limit + 1,
  ]);

export const saveCarrier = (
  manager: EntityManager,
  storeId: string,
  id: string,
  sealedSecret: string | null,
  terms: {
    preset: string | null;
    known_as: string[];
    timezone: string | null;
    fields: FieldPaths | null;
    codes: Record<
      string,
      | 'ready'
      | 'picked_up'
      | 'in_transit'
      | 'out_for_delivery'
      | 'delivered'
      | 'exception'
      | 'returning'
      | 'other'
    >;
    check: 'signature' | 'token' | 'url';
    header: string;
  },
  version: number,
): Promise<CarrierRow> =>
  queryOne(
    manager,
    `INSERT INTO carriers (store_id, id, hook, sealed_secret, terms, version) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (store_id, id) DO UPDATE SET sealed_secret = $4, terms = $5, version = $6 RETURNING *`,
    [storeId, id, randomUUID(), sealedSecret, JSON.stringify(terms), version],
  );

export const markCallsToReadAgain = (
  manager: EntityManager,
  storeId: string,
  carrier: string,
): Promise<unknown> =>
  manager.query('UPDATE unread_calls SET cause = NULL WHERE store_id = $1 AND carrier = $2', [
    storeId,
    carrier,
  ]);

export const deleteCarrierSecret = (manager: EntityManager, path: CarrierPath): Promise<unknown> =>
  manager.query(
    `UPDATE carriers SET sealed_secret = NULL, version = version + 1
         WHERE store_id = $1 AND id = $2 AND sealed_secret IS NOT NULL`,
    [path.store, path.id],
  );

export const listUnreadCalls = (
  manager: EntityManager,
  storeId: string,
  carrier: string,
  before: string | null,
  size: number,
): Promise<{ id: string; received_at: Date; cause: string | null; sealed_body: string }[]> =>
  manager.query(
    `SELECT id, received_at, cause, sealed_body FROM unread_calls
       WHERE store_id = $1 AND carrier = $2 AND ($3::uuid IS NULL OR id < $3) ORDER BY id DESC LIMIT $4`,
    [storeId, carrier, before, size + 1],
  );

export const findCarrierByHook = (manager: EntityManager, hook: string): Promise<CarrierRow | undefined> =>
  queryFirst(manager, 'SELECT * FROM carriers WHERE hook = $1', [hook]);
