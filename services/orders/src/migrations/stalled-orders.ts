import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Their units were taken for gone. Deriving them again reserves those. */
export class ExpandStalledOrders1799798400201 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      UPDATE orders SET due_at = now()
      WHERE snapshot ->> 'activity' = 'dormant' AND snapshot #>> '{milestones,shipped}' = 'false' AND stock_told IS NOT NULL`);
  }

  down(): Promise<void> {
    return Promise.resolve();
  }
}
