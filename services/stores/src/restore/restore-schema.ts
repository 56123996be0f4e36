import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandRestoredStores1799539200100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores ADD restored json, ADD refresh_pause text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores DROP restored, DROP refresh_pause');
  }
}
