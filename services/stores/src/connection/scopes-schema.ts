import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandGrantedScopes1799798400700 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores ADD granted_scopes json');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE stores DROP granted_scopes');
  }
}
