import { Client } from 'pg';
import { type Connection, type Row, SCAN_BATCH_ROWS } from '../dialect';

const SETTINGS = [
  // Row security would hide rows, which would then pass for deleted. This makes it an error.
  'row_security = off',
  "lock_timeout = '10s'",
  // Compiling a batch's long condition takes longer than running it.
  'jit = off',
];

export async function connect(url: string): Promise<Connection> {
  const client = new Client({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    types: { getTypeParser: () => (text: string) => text },
  });
  // A lost connection fails the next query.
  client.on('error', () => undefined);
  await client.connect();
  const query = async (text: string): Promise<Row[]> =>
    (await client.query<Row>({ text, rowMode: 'array' })).rows;
  await query(SETTINGS.map((setting) => `SET ${setting}`).join('; '));

  return {
    query,
    async scan(sql, take) {
      await query(`DECLARE scan NO SCROLL CURSOR FOR ${sql}`);
      for (let isMore = true; isMore;) {
        const rows = await query(`FETCH ${SCAN_BATCH_ROWS} FROM scan`);
        await take(rows);
        isMore = rows.length === SCAN_BATCH_ROWS;
      }
      await query('CLOSE scan');
    },
    close: () => client.end(),
  };
}
