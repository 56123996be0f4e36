import type { MigrationInterface, QueryRunner } from 'typeorm';

export class IndexReservationsByOrder1799280000100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'CREATE INDEX reservations_of_order ON reservations (store_id, order_id) WHERE order_id IS NOT NULL',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX reservations_of_order');
  }
}
