import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandRestoredStores1799539200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores ADD restored json, ADD refresh_pause text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores DROP restored, DROP refresh_pause');
  }
}

export class ExpandRestoreReview1799798400503 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores ADD before_restore json, ADD unconfirmed_since timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores DROP before_restore, DROP unconfirmed_since');
  }
}
