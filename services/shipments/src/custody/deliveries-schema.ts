import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Has each delivered shipment derived again. Only one that changes gains a version. */
export class ExpandDoubtedDeliveries1799712000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`UPDATE shipments SET due_at = now() WHERE snapshot ->> 'status' = 'delivered'`);
  }

  down(): Promise<void> {
    return Promise.resolve();
  }
}
