import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Sanad's own references are left out, so that an order's movements pay nothing for the index. */
export class ExpandMovementReferences1799798400101 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX movements_by_reference ON movements (store_id, reference, item)
      WHERE reference !~ '^(order|reservation|relocation|count):'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX movements_by_reference');
  }
}
