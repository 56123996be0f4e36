import type { MigrationInterface, QueryRunner } from 'typeorm';

export type Migration = new () => MigrationInterface;

type Statement = string | [sql: string, parameters: unknown[]];

/**
 * A TypeORM migration that runs these statements. `name` ends in the timestamp that sets the order, and is stored in
 * the database, so it never changes. Migrations go forward only: the way back is a restore.
 */
export const migration = (name: string, ...statements: Statement[]): Migration =>
  class {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const statement of statements)
        await (typeof statement === 'string' ? runner.query(statement) : runner.query(...statement));
    }

    down(): Promise<void> {
      return Promise.reject(new Error(`${name} cannot be reverted`));
    }
  };
