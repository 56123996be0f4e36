import { firstCause } from '@sanad/messaging';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const DIGITS = '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹';

/** `translate` drops these, as nothing stands against them. */
const SPACES = ' \u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000';

/** So that a first load of many new items does not read the whole catalogue for each. */
export class ExpandItemKeys1799798400300 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE FUNCTION item_key(label text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
        AS $$ SELECT lower(translate(label, '${DIGITS}${SPACES}', '01234567890123456789') COLLATE "C") $$;
      CREATE INDEX items_by_id_key ON items (store_id, item_key(item));
      CREATE INDEX items_by_sku_key ON items (store_id, item_key(sku))`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP FUNCTION item_key CASCADE');
  }
}

export class ExpandEarlierBundles1799798400202 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE earlier_bundles (
        store_id text COLLATE "C" NOT NULL,
        item text COLLATE "C" NOT NULL,
        replaced_at timestamptz NOT NULL,
        components json NOT NULL,
        PRIMARY KEY (store_id, item, replaced_at)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE earlier_bundles');
  }
}

export class ExpandItemVersions1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE items ADD version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE items DROP version`);
  }
}

/** Starts the last part of a republication, so that orders learns of the intangible items that a store already has. */
export class PublishIntangibleItems1799798400801 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `INSERT INTO republications
       SELECT store_id, $1::json, now(), '["items",""]', 0, now() FROM items WHERE kind = 'intangible' GROUP BY store_id
       ON CONFLICT (store_id) DO UPDATE SET place = excluded.place WHERE republications.place IS NULL`,
      [JSON.stringify(firstCause())],
    );
  }

  async down(): Promise<void> {
    // It changes no table's shape.
  }
}
