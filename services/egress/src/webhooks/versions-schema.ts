import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandWebhookVersions1799798400400 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE webhooks ADD version int NOT NULL DEFAULT 1`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`ALTER TABLE webhooks DROP version`);
  }
}
