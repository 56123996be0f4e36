import type { EntityManager } from 'typeorm';

/** A later hour was counted while the clock ran ahead. */
const HAS_BEGUN = 'hour <= extract(epoch FROM now()) / 3600';

/** Counts again from the hour before the last that was counted, so that intake itself does no extra work. */
const COUNT_NEW_HOURS = `
  INSERT INTO webhook_hours (store_id, hour, webhooks, uninstalled)
  SELECT store_id, floor(extract(epoch FROM received_at) / 3600), count(*),
         coalesce(max(received_at) FILTER (WHERE event = 'app.uninstalled') = max(received_at), false)
  FROM deliveries
  WHERE received_at >= (SELECT coalesce(to_timestamp((max(hour) - 1) * 3600.0), now() - interval '8 days') FROM webhook_hours WHERE ${HAS_BEGUN})
    AND store_id IS NOT NULL AND (event LIKE 'order.%' OR event = 'app.uninstalled')
  GROUP BY 1, 2 ORDER BY 1, 2
  ON CONFLICT (store_id, hour) DO UPDATE SET webhooks = excluded.webhooks, uninstalled = excluded.uninstalled`;

export interface StoreHours {
  store_id: string;
  /** Newest first. */
  hours: [hour: number, webhooks: number, uninstalled: boolean][];
}

export const countNewHours = (manager: EntityManager): Promise<unknown> => manager.query(COUNT_NEW_HOURS);

export const hoursByStore = (manager: EntityManager): Promise<StoreHours[]> =>
  manager.query(
    `SELECT store_id, json_agg(json_build_array(hour, webhooks, uninstalled) ORDER BY hour DESC) AS hours
     FROM webhook_hours WHERE ${HAS_BEGUN} GROUP BY store_id`,
  );
