// Reconcile on a legacy table, against a plain SUM ... GROUP BY over the same movements.
import { adopt, type Connection, planAdoption, withLegacyDatabase } from '@sanad/legacy-stock';
import { startLocalPostgres } from '@sanad/local-servers';
import { NodeProcess, startMariaDb } from '@sanad/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SANAD } from '../contestants';
import { median, timed } from '../measure';

const RUNS = 5;
/** The smaller ledger shows whether memory grows with the movements. */
const SHAPES = [
  { rows: 10_000, movements: 250_000 },
  { rows: 10_000, movements: 1_000_000 },
  { rows: 1_000_000, movements: 1_000_000 },
];
const PRINT_PEAK = `data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))`;

interface Server {
  name: string;
  url: string;
  /** A table whose column `seq` counts from 0. */
  numbers(count: number): string;
  analyze: string;
}

/** Each row's movements lie scattered among the others', as sales leave them. */
async function fill(connection: Connection, server: Server, table: string, rows: number, movements: number) {
  await connection.query(
    `INSERT INTO ${table} SELECT seq, ${(1.5 * movements) / rows} FROM ${server.numbers(rows)}`,
  );
  await connection.query(`
    INSERT INTO ${table}_qty_movements (row_id, delta, quantity_after, reason, actor, reference)
    SELECT seq % ${rows}, 1.5, 1.5 * (FLOOR(seq / ${rows}) + 1), 'receipt', 'bench', CONCAT('order ', seq)
    FROM ${server.numbers(movements)} ORDER BY seq`);
  await connection.query(`${server.analyze} ${table}, ${table}_qty_movements`);
}

/** The whole command, from its start to its exit. Answers its peak resident megabytes. */
async function reconcile(url: string, table: string, movements: number): Promise<number> {
  const args = ['--import', PRINT_PEAK, SANAD, 'stock', 'reconcile', '--table', table];
  const command = new NodeProcess(args, { SANAD_LEGACY_URL: url });
  if ((await command.exited) !== 0 || !command.stdout.includes(`0 breaks in ${movements} movements`))
    throw new Error(`Reconcile failed: ${command.stdout}${command.stderr}`);
  return Number(command.stderr) / 1024;
}

function measure(server: Server): Promise<void> {
  return withLegacyDatabase(server.url, async (database) => {
    const { connection } = database;
    for (const { rows, movements } of SHAPES) {
      const table = `stock_${rows}_${movements}`;
      await connection.query(`CREATE TABLE ${table} (id integer PRIMARY KEY, qty decimal(12, 3))`);
      await adopt(database, await planAdoption(database, { table, column: 'qty' }));
      await fill(connection, server, table, rows, movements);

      const plainSum = `SELECT row_id, SUM(delta) FROM ${table}_qty_movements GROUP BY row_id`;
      const sums: number[] = [];
      const reconciles: number[] = [];
      const peaks: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        sums.push(await timed(() => connection.query(plainSum)));
        reconciles.push(await timed(async () => peaks.push(await reconcile(server.url, table, movements))));
      }
      const [sumMs, reconcileMs] = [median(sums), median(reconciles)];
      const counts = [movements, rows, sumMs, reconcileMs].map((value) =>
        Math.round(value).toLocaleString('en'),
      );
      const ratio = `${(reconcileMs / sumMs).toFixed(1)}×`;
      console.log(`| ${[server.name, ...counts, ratio, Math.max(...peaks).toFixed(0)].join(' | ')} |`);
    }
  });
}

async function onPostgres(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'sanad-bench-'));
  const postgres = await startLocalPostgres(folder);
  try {
    const numbers = (count: number): string => `generate_series(0, ${count - 1}) seq`;
    await measure({ name: 'PostgreSQL', url: postgres.url, numbers, analyze: 'VACUUM ANALYZE' });
  } finally {
    await postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function onMariaDb(): Promise<void> {
  const mariaDb = await startMariaDb();
  try {
    await withLegacyDatabase(mariaDb.url, ({ connection }) => connection.query('CREATE DATABASE shop'));
    const url = Object.assign(new URL(mariaDb.url), { pathname: '/shop' }).href;
    const numbers = (count: number): string => `seq_0_to_${count - 1}`;
    await measure({ name: 'MariaDB', url, numbers, analyze: 'ANALYZE TABLE' });
  } finally {
    await mariaDb.stop();
  }
}

/** Starts its own servers, and prints a Markdown table of medians. */
export async function benchLegacyReconcile(): Promise<void> {
  console.log('| Server | Movements | Rows | SUM (ms) | Reconcile (ms) | Ratio | Peak memory (MB) |');
  console.log('| --- | --- | --- | --- | --- | --- | --- |');
  await onPostgres();
  await onMariaDb();
}
