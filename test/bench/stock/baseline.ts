import { Pool } from 'pg';

const CLIENTS = 16;
const COUNT = 5_000;

/** Reservations a second from one conditional UPDATE and one movement in each transaction, straight from `pg`. */
export async function baselineRate(url: string, items: string[]): Promise<number> {
  const pool = new Pool({ connectionString: url, max: CLIENTS });
  await pool.query(`
    CREATE TABLE balances (item text PRIMARY KEY, on_hand int NOT NULL, reserved int NOT NULL);
    CREATE TABLE movements (id bigserial PRIMARY KEY, item text, delta int, quantity_after int, at timestamptz DEFAULT now())`);
  await pool.query('INSERT INTO balances SELECT unnest($1::text[]), 1000000, 0', [items]);
  const clients = await Promise.all(Array.from({ length: CLIENTS }, () => pool.connect()));

  async function reserve(total: number): Promise<void> {
    let next = 0;
    await Promise.all(
      clients.map(async (client) => {
        while (next < total) {
          const item = items[next++ % items.length];
          await client.query('BEGIN');
          const { rows } = await client.query<{ left: number }>(
            'UPDATE balances SET reserved = reserved + 1 WHERE item = $1 AND on_hand - reserved >= 1 RETURNING on_hand - reserved AS left',
            [item],
          );
          await client.query('INSERT INTO movements (item, delta, quantity_after) VALUES ($1, -1, $2)', [
            item,
            rows[0]?.left,
          ]);
          await client.query('COMMIT');
        }
      }),
    );
  }

  await reserve(COUNT / 10);
  const start = performance.now();
  await reserve(COUNT);
  const seconds = (performance.now() - start) / 1000;
  for (const client of clients) client.release();
  await pool.query('DROP TABLE balances, movements');
  await pool.end();
  return COUNT / seconds;
}
