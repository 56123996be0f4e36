import { type Connection as Driver, createConnection } from 'mysql2';
import { type Connection, type Row, SCAN_BATCH_ROWS } from '../dialect';

/** A routine keeps the mode that it was created in, whatever its caller's. Our literals rely on it too. */
export const SET_STRICT_MODE = "SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'";

const SETTINGS = [
  SET_STRICT_MODE,
  'SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ',
  // A scan is left unread while its last batch is anchored.
  'SET SESSION autocommit = 1, innodb_lock_wait_timeout = 10, net_write_timeout = 3600',
];

type DriverRow = (string | number | Buffer | null)[];

const asText = (row: DriverRow): Row => row.map((cell) => (cell === null ? null : cell.toString()));

/** The driver's own stream costs a promise for each row. */
function scan(driver: Driver, sql: string, take: Parameters<Connection['scan']>[1]): Promise<void> {
  return new Promise((resolve, reject) => {
    let batch: Row[] = [];
    const handOver = async (): Promise<void> => {
      const rows = batch;
      batch = [];
      await take(rows);
    };
    // A lost connection is told to the driver's listeners, not to the query's.
    driver.once('error', reject);
    driver
      .query(sql)
      .on('error', reject)
      .on('result', (row) => {
        if (batch.push(asText(row as unknown as DriverRow)) < SCAN_BATCH_ROWS) return;
        driver.pause();
        handOver().then(() => driver.resume(), reject);
      })
      .on('end', () => {
        driver.off('error', reject);
        handOver().then(resolve, reject);
      });
  });
}

export async function connect(url: string): Promise<Connection> {
  const driver = createConnection({
    uri: url,
    rowsAsArray: true,
    supportBigNumbers: true,
    bigNumberStrings: true,
    dateStrings: true,
  });
  // A lost connection fails the next query.
  driver.on('error', () => undefined);
  const query = async (sql: string): Promise<Row[]> => {
    const [result] = await driver.promise().query(sql);
    return Array.isArray(result) ? (result as unknown as DriverRow[]).map(asText) : [];
  };
  for (const setting of SETTINGS) await query(setting);

  let isScanning = false;
  return {
    query,
    async scan(sql, take) {
      isScanning = true;
      await scan(driver, sql, take);
      isScanning = false;
    },
    async close() {
      // A goodbye would wait for ever behind a scan that was given up.
      if (isScanning) driver.destroy();
      else await new Promise((resolve) => driver.end(resolve));
    },
  };
}
