import type { MigrationInterface, QueryRunner } from 'typeorm';

export class AddParcels1798934400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE parcels (
        store_id text COLLATE "C" NOT NULL,
        order_id text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        version int NOT NULL,
        parcel json NOT NULL,
        PRIMARY KEY (store_id, order_id, id)
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE parcels');
  }
}
