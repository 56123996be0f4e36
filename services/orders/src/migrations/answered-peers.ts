import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandAnsweredPeers1799625600500 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // An operation's state does not show who ended it, the provider or a person's review. The audit does.
    await runner.query(`
      ALTER TABLE peers ADD has_answered boolean NOT NULL DEFAULT false;
      UPDATE peers SET has_answered = true WHERE (store_id, peer) IN (
        SELECT store_id, 'provider:' || actor FROM order_audit WHERE source = 'provider'
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE peers DROP has_answered');
  }
}
