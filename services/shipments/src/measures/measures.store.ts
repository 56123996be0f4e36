import { queryOne } from '@sanad/database';
import type { EntityManager } from 'typeorm';

/** The measures of shipments are over those of the last 30 days. */
const RECENT = `listed_at > now() - interval '30 days'`;

const seconds = (span: string): string => `round(extract(epoch FROM ${span}))::float8`;

/** A warehouse may report a parcel ready after its pickup. */
const LAG = `extract(epoch FROM greatest(picked_up_at - ready_at, '0'))`;

export interface Measures {
  awaiting_pickup: number;
  /** Of the one that has been ready longest. */
  awaiting_pickup_age_seconds: number;
  /** The median from ready to picked up. Null without a pickup. */
  handoff_lag_seconds: number | null;
  awaiting_read_back: number;
  unknown_outcomes: number;
  /** By the source that lost. */
  conflicts: Record<string, number>;
  delivered_without_pickup: number;
  /** Of the oldest command or read that is not settled. */
  backlog_age_seconds: number;
}

/** Of one store, or of each. */
export function measure(
  manager: EntityManager,
  storeId: string | null,
): Promise<(Measures & { store: string })[]> {
  const awaits = `status IN ('pending', 'label_created') AND ready_at IS NOT NULL`;
  return manager.query(
    `SELECT store_copies.id AS store, awaiting_pickup, awaiting_pickup_age_seconds, handoff_lag_seconds, awaiting_read_back,
       (SELECT count(*)::int FROM standing_findings WHERE store_id = store_copies.id AND kind = 'time_outcome_unknown')
         + in_doubt AS unknown_outcomes,
       (SELECT coalesce(json_object_agg(source, count), '{}') FROM (
          SELECT conflict #>> '{observations,1,source}' AS source, count(*) FROM shipments, json_array_elements(conflicts) AS conflict
          WHERE store_id = store_copies.id AND ${RECENT} AND needs_review AND (conflict ->> 'open')::boolean GROUP BY 1
        ) AS by_source) AS conflicts,
       delivered_without_pickup,
       coalesce(${seconds('now() - least(oldest_command, (SELECT min(asked_at) FROM reads WHERE store_id = store_copies.id AND can_call AND (due_at <= now() OR failures > 0)))')}, 0)
         AS backlog_age_seconds
     FROM store_copies, LATERAL (
       SELECT count(*) FILTER (WHERE ${awaits})::int AS awaiting_pickup,
         coalesce(${seconds(`now() - min(ready_at) FILTER (WHERE ${awaits})`)}, 0) AS awaiting_pickup_age_seconds,
         round(percentile_cont(0.5) WITHIN GROUP (ORDER BY ${LAG}) FILTER (WHERE picked_up_at IS NOT NULL AND ready_at IS NOT NULL))
           AS handoff_lag_seconds,
         count(*) FILTER (WHERE status = 'delivered' AND picked_up_at IS NULL)::int AS delivered_without_pickup
       FROM shipments WHERE store_id = store_copies.id AND direction = 'outbound' AND ${RECENT}
     ) AS parcels, LATERAL (
       SELECT count(*) FILTER (WHERE state IN ('accepted', 'unknown', 'reconciling'))::int AS awaiting_read_back,
         count(*) FILTER (WHERE state IN ('unknown', 'reconciling') AND reply = 'unknown')::int AS in_doubt,
         min(created_at) AS oldest_command
       FROM remote_writes WHERE kind = 'shipment_time' AND store_id = store_copies.id AND due_at IS NOT NULL
     ) AS commands
     WHERE $1::text IS NULL OR store_copies.id = $1`,
    [storeId],
  );
}

export interface Handoff {
  carrier: string | null;
  branch_id: string | null;
  pickups: number;
  median_seconds: number;
  p90_seconds: number;
  longest_seconds: number;
}

/** From ready to picked up, by carrier and branch, the slowest first. */
export function handoffsBetween(
  manager: EntityManager,
  storeId: string,
  start: Date | string,
  end: string,
): Promise<Handoff[]> {
  const share = (part: number): string => `round(percentile_cont(${part}) WITHIN GROUP (ORDER BY ${LAG}))`;
  return manager.query(
    `SELECT carrier, branch_id, count(*)::int AS pickups, ${share(0.5)} AS median_seconds, ${share(0.9)} AS p90_seconds,
         ${share(1)} AS longest_seconds
       FROM shipments WHERE store_id = $1 AND direction = 'outbound' AND ready_at IS NOT NULL AND picked_up_at >= $2 AND picked_up_at < $3
       GROUP BY 1, 2 ORDER BY median_seconds DESC, 1, 2`,
    [storeId, start, end],
  );
}

export const countPickups = (
  manager: EntityManager,
  storeId: string,
): Promise<{ known: number; recent: number }> =>
  queryOne(
    manager,
    `SELECT count(*)::int AS known, count(*) FILTER (WHERE picked_up_at > now() - interval '1 day')::int AS recent
       FROM shipments WHERE store_id = $1 AND direction = 'outbound' AND picked_up_at IS NOT NULL`,
    [storeId],
  );
