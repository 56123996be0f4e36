import type { MigrationInterface, QueryRunner } from 'typeorm';

/** An order is one holder of a balance, whichever of its `lists` have the units. */
const holdsView = (lists: string): string => `
  CREATE OR REPLACE VIEW holds AS
    SELECT store_id, item, location, 'reservation:' || id AS reference, order_id, quantity - shipped AS quantity,
      created_at AS since, false AS sold_by_salla
    FROM reservations, json_to_recordset(lines) AS line (item text COLLATE "C", location text COLLATE "C", quantity bigint, shipped bigint)
    WHERE state = 'held' AND quantity > shipped
    UNION ALL
    SELECT store_id, item, location, 'order:' || order_id, order_id, held, since, true
    FROM order_stock, LATERAL (
      SELECT item, location, sum(held)::bigint AS held, min(coalesce(since, (claim ->> 'placed_at')::timestamptz)) AS since
      FROM (VALUES ${lists}) AS lists (list),
        json_to_recordset(list) AS total (item text COLLATE "C", location text COLLATE "C", held bigint, since timestamptz)
      WHERE held > 0 GROUP BY item, location
    ) AS its
    WHERE holding
    UNION ALL
    SELECT store_id, item, (relocation ->> 'location') COLLATE "C", 'relocation:' || (relocation ->> 'id'), order_id, held,
      (relocation ->> 'since')::timestamptz, false
    FROM order_stock, json_to_recordset(relocation -> 'lines') AS line (item text COLLATE "C", held bigint)
    WHERE holding AND held > 0`;

export class AddReships1799107200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE order_stock
        ADD reships json NOT NULL DEFAULT '[]',
        ADD restocks json NOT NULL DEFAULT '[]',
        ADD reservation_ids json NOT NULL DEFAULT '[]';
      ${holdsView('(totals), (reships)')}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ${holdsView('(totals)')};
      ALTER TABLE order_stock DROP reships, DROP restocks, DROP reservation_ids`);
  }
}

export class IndexReservationsByOrder1799280000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE INDEX reservations_of_order ON reservations (store_id, order_id) WHERE order_id IS NOT NULL',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX reservations_of_order');
  }
}
