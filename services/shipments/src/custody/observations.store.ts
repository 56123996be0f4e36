import { type Columns, rowSet } from '@sanad/database';
import type { Sealer } from '@sanad/secrets';
import type { EntityManager } from 'typeorm';
import type { Observation, RawPayload, Review, StoredObservation } from '../model/observation';
import type { Evidence } from './derive';

/** Each new one has all of a shipment's weighed again. No parcel is scanned nearly so often. */
export const MAX_OBSERVATIONS = 1_000;

/** A source that gives everything one event id must not have every shipment derived again for each. */
const MAX_TWINS = 20;

export interface Offered {
  observation: Observation;
  payload: RawPayload;
}

export interface Entered {
  /** Of the one that is held, which for a repeat is the first. Null if it was not kept. */
  id: string | null;
  outcome: 'recorded' | 'repeat' | 'conflict' | 'over_limit';
  /** The subjects of those that had its event id before. */
  twins: string[];
}

const COLUMNS: Columns<Omit<Observation, 'correction'> & { correction: string | null }> = {
  id: 'uuid',
  subject: 'text',
  event_key: 'text',
  digest: 'text',
  source: 'text',
  carrier: 'text',
  source_event_id: 'text',
  type: 'text',
  time_as_sent: 'text',
  timezone: 'text',
  occurred_at: 'timestamptz',
  doubt: 'text',
  received_at: 'timestamptz',
  payload_hash: 'text',
  verification: 'text',
  actor: 'text',
  correction: 'json',
};

interface Known {
  id: string | null;
  twins: string[];
  held: number;
}

function lookUp(manager: EntityManager, storeId: string, offered: Offered[]): Promise<Known[]> {
  const keys = rowSet(
    { subject: 'text', event_key: 'text', digest: 'text' },
    offered.map(({ observation: { subject, event_key, digest } }) => ({ subject, event_key, digest })),
    2,
  );
  const ofEvent = 'FROM observations WHERE store_id = $1 AND event_key = offered.event_key';
  return manager.query(
    `SELECT (SELECT id ${ofEvent} AND digest = offered.digest),
       ARRAY(SELECT subject ${ofEvent} AND digest <> offered.digest ORDER BY digest LIMIT ${MAX_TWINS}) AS twins,
       (SELECT count(*)::int FROM observations WHERE store_id = $1 AND subject = offered.subject) AS held
     FROM (${keys.select}) AS offered`,
    [storeId, ...keys.parameters],
  );
}

/** Call with the store locked. Keeps each one that is new, with its payload, and says what became of each. */
export async function enterObservations(
  manager: EntityManager,
  sealer: Sealer,
  storeId: string,
  offered: Offered[],
): Promise<Entered[]> {
  if (offered.length === 0) return [];
  const known = await lookUp(manager, storeId, offered);
  const fresh = new Map<string, Offered>();
  const [events, added] = [new Set<string>(), new Map<string, number>()];
  const entered = offered.map((item, at): Entered => {
    const { id, subject, event_key, digest } = item.observation;
    const firstId = known[at]?.id ?? fresh.get(event_key + digest)?.observation.id;
    if (firstId) return { id: firstId, outcome: 'repeat', twins: [] };
    const count = added.get(subject) ?? known[at]?.held ?? 0;
    if (count >= MAX_OBSERVATIONS && !item.observation.correction)
      return { id: null, outcome: 'over_limit', twins: [] };
    const twins = known[at]?.twins ?? [];
    const outcome = twins.length > 0 || events.has(event_key) ? 'conflict' : 'recorded';
    fresh.set(event_key + digest, item);
    events.add(event_key);
    added.set(subject, count + 1);
    return { id, outcome, twins };
  });
  if (fresh.size > 0) await insert(manager, sealer, storeId, [...fresh.values()]);
  return entered;
}

async function insert(
  manager: EntityManager,
  sealer: Sealer,
  storeId: string,
  fresh: Offered[],
): Promise<void> {
  const distinct = new Map(fresh.map(({ payload }) => [payload.hash, payload.bytes]));
  const payloads = rowSet(
    { hash: 'text', sealed: 'bytea' },
    [...distinct].map(([hash, bytes]) => ({
      hash,
      sealed: sealer.compressAndSeal(bytes, `${storeId} ${hash}`),
    })),
    2,
  );
  const rows = rowSet(
    COLUMNS,
    fresh.map(({ observation }) => ({
      ...observation,
      correction: observation.correction && JSON.stringify(observation.correction),
    })),
    4,
  );
  await manager.query(
    `WITH kept AS (INSERT INTO payloads SELECT $1, * FROM (${payloads.select}) AS given ON CONFLICT DO NOTHING)
     INSERT INTO observations (store_id, ${rows.names}) SELECT $1, * FROM (${rows.select}) AS given`,
    [storeId, ...payloads.parameters, ...rows.parameters],
  );
}

/** Null if it has been erased. */
export async function openPayload(
  manager: EntityManager,
  sealer: Sealer,
  storeId: string,
  hash: string,
): Promise<Buffer | null> {
  const [kept] = await manager.query<{ sealed: Buffer }[]>(
    'SELECT sealed FROM payloads WHERE store_id = $1 AND hash = $2',
    [storeId, hash],
  );
  return kept ? sealer.open(kept.sealed, `${storeId} ${hash}`) : null;
}

const instant = (column: string): string =>
  `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS ${column}`;

export const OBSERVATION = Object.keys(COLUMNS)
  .map((name) => (name.endsWith('_at') ? instant(name) : name))
  .join(', ');

/** Each shipment's observations and reviews. */
export async function gatherEvidence(
  manager: EntityManager,
  storeId: string,
  shipments: Pick<Evidence, 'id' | 'facts'>[],
): Promise<Evidence[]> {
  if (shipments.length === 0) return [];
  const named = rowSet(
    { shipment_id: 'text', wanted: 'text' },
    shipments.flatMap(({ id, facts }) => facts.subjects.map((wanted) => ({ shipment_id: id, wanted }))),
    2,
  );
  const rows = await manager.query<
    (StoredObservation & { shipment_id: string; reviews: (Review & { seq: number })[] })[]
  >(
    `SELECT shipment_id, found.* FROM (${named.select}) AS named, LATERAL (
       SELECT ${OBSERVATION},
         (SELECT to_json(twin) FROM (
            SELECT id, source, carrier, source_event_id, subject, type, digest, ${instant('occurred_at')} FROM observations
            WHERE store_id = $1 AND event_key = one.event_key AND digest <> one.digest ORDER BY digest LIMIT ${MAX_TWINS}
          ) AS twin ORDER BY occurred_at, type COLLATE "C", digest LIMIT 1) AS twin,
         ARRAY(SELECT to_json(review) FROM (
            SELECT seq, observation_id, verdict, actor, reason, ${instant('previous')}, ${instant('reviewed_at')} FROM reviews
            WHERE store_id = $1 AND shipment_id = named.shipment_id AND observation_id = one.id
          ) AS review) AS reviews
       FROM observations AS one WHERE store_id = $1 AND subject = wanted OFFSET 0
     ) AS found`,
    [storeId, ...named.parameters],
  );
  const rowsOf = new Map(shipments.map(({ id }) => [id, [] as typeof rows]));
  for (const row of rows) rowsOf.get(row.shipment_id)?.push(row);
  return shipments.map(({ id, facts }) => {
    const observations = rowsOf.get(id) ?? [];
    return {
      id,
      facts,
      observations,
      reviews: observations.flatMap(({ reviews }) => reviews).sort((a, b) => a.seq - b.seq),
    };
  });
}

export async function addReview(
  manager: EntityManager,
  storeId: string,
  shipmentId: string,
  { observation_id, verdict, actor, reason, previous, reviewed_at }: Review,
): Promise<void> {
  await manager.query(
    `INSERT INTO reviews (store_id, shipment_id, observation_id, verdict, actor, reason, previous, reviewed_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
    [storeId, shipmentId, observation_id, verdict, actor, reason, previous, reviewed_at],
  );
}

export const listWaitingObservations = (
  manager: EntityManager,
  storeId: string,
  before: string | null,
  limit: number,
): Promise<Observation[]> =>
  manager.query(
    `SELECT ${OBSERVATION} FROM awaited JOIN observations USING (store_id, subject)
       WHERE store_id = $1 AND ($2::uuid IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`,
    [storeId, before, limit + 1],
  );
