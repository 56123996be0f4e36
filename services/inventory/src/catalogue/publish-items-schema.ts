import { firstCause } from '@sanad/messaging';
import type { MigrationInterface, QueryRunner } from 'typeorm';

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
