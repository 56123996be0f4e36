import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ExpandSallaAllowances1799798400200 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE balances ADD allowances jsonb NOT NULL DEFAULT '[]', ADD quantity_as_sent text, ADD unreadable_at timestamptz;
      ALTER TABLE store_copies ADD orders_through timestamptz;

      -- Salla has stopped at zero for these, and would offer too many once an order gives its units back.
      UPDATE balances SET allowances = jsonb_build_array(jsonb_build_object(
        'cause', 'oversell', 'reference', NULL, 'units', unexplained, 'checked', false,
        'at', to_char(read_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
      )) WHERE salla_quantity = 0 AND unexplained > 0`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE balances DROP allowances, DROP quantity_as_sent, DROP unreadable_at;
      ALTER TABLE store_copies DROP orders_through`);
  }
}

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

export class AddMissingUnits1799798400802 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE balances ADD missing bigint NOT NULL DEFAULT 0, ADD missing_at timestamptz',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE balances DROP missing, DROP missing_at');
  }
}

export class ExpandSuspectReads1799625600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE balances ADD suspect_until timestamptz');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE balances DROP suspect_until');
  }
}
