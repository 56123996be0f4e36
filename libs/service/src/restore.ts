import type { LostTime } from '@sanad/contracts';
import { type Outbox, Restores, type UnitOfWork } from '@sanad/messaging';
import type { DataSource, MigrationInterface, QueryRunner } from 'typeorm';

/** A row for each restore, and one for each store, so neither needs a retention rule. */
export class ExpandRestores1799539200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE restores (lost_from timestamptz NOT NULL, lost_until timestamptz PRIMARY KEY);

      CREATE TABLE republications (
        store_id text COLLATE "C" PRIMARY KEY,
        cause json NOT NULL,
        requested_at timestamptz NOT NULL,
        -- Where the next page starts. Null once there is none.
        place text,
        published int NOT NULL,
        stepped_at timestamptz NOT NULL
      )`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE restores, republications');
  }
}

/** Those that the database knows of, and the one that the operator tells of if it is newer. */
export async function readRestores(database: DataSource, told: LostTime | undefined): Promise<Restores> {
  const rows = await database.query<{ lost_from: Date; lost_until: Date }[]>(
    'SELECT * FROM restores ORDER BY lost_until',
  );
  const known = new Restores(
    rows.map((row) => ({ from: row.lost_from.toISOString(), until: row.lost_until.toISOString() })),
  );
  return told && new Restores([told]).epoch > known.epoch ? new Restores([...known.losses, told]) : known;
}

/** Takes the steps once for each restore. An instance that starts meanwhile waits for them. */
export async function onceRestored(
  outbox: Outbox,
  steps: (work: UnitOfWork, lost: LostTime) => Promise<void>,
): Promise<void> {
  const { last } = outbox.restores;
  if (!last) return;
  await outbox.transaction(async (work) => {
    const noted = await work.manager.query<unknown[]>(
      'INSERT INTO restores VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1',
      [last.from, last.until],
    );
    if (noted.length > 0) await steps(work, last);
  });
}
