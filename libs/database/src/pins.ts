import type { DataSource, EntityManager } from 'typeorm';
import { migration } from './migration';

export const CreatePins1798675200000 = migration(
  'CreatePins1798675200000',
  'CREATE TABLE pins (name text PRIMARY KEY, value text NOT NULL)',
);

/**
 * Records a choice that stored data depends on, the first time that it is made, and returns the recorded
 * one. The caller refuses to start if that differs.
 */
export async function pin(database: DataSource, name: string, value: string): Promise<string> {
  const [row] = await database.query<[{ value: string }]>(
    `INSERT INTO pins (name, value) VALUES ($1, $2)
     ON CONFLICT (name) DO UPDATE SET value = pins.value RETURNING value`,
    [name, value],
  );
  return row.value;
}

export async function repin(
  database: DataSource | EntityManager,
  name: string,
  value: string,
): Promise<void> {
  await database.query('UPDATE pins SET value = $2 WHERE name = $1', [name, value]);
}
