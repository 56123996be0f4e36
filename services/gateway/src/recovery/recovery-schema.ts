import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandSuspendedKeys1799798400505 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE keys ADD suspended_at timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE keys DROP suspended_at');
  }
}
