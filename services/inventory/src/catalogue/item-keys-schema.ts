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
