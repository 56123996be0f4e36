import { messageOf } from '@sanad/telemetry';
import type { Connection, Dialect } from './dialect';

export interface LegacyDatabase {
  dialect: Dialect;
  connection: Connection;
  connectAgain(): Promise<Connection>;
}

// Only the driver that is needed is loaded.
const postgres = async (): Promise<Dialect> => (await import('./postgres/index.js')).postgres;
const mysql = async (): Promise<Dialect> => (await import('./mysql/index.js')).mysql;

const DIALECTS = new Map([
  ['postgres:', postgres],
  ['postgresql:', postgres],
  ['mysql:', mysql],
  ['mariadb:', mysql],
]);

/** The error never quotes the URL, which may hold a password. */
function dialectOf(text: string): Promise<Dialect> {
  const url = URL.canParse(text) ? new URL(text) : null;
  const dialect = DIALECTS.get(url?.protocol ?? '');
  // A bare / ? or # in a password pushes the rest of it into parts that a driver's errors do quote.
  if (url && dialect && !`${url.pathname}${url.search}${url.hash}`.includes('@')) return dialect();
  throw new Error(
    'The database must be a URL such as postgres://user:password@host/shop or mysql://user:password@host/shop, ' +
      'with any @ / ? # or % in the password percent-encoded',
  );
}

export async function withLegacyDatabase<T>(
  url: string,
  use: (database: LegacyDatabase) => Promise<T>,
): Promise<T> {
  const dialect = await dialectOf(url);
  const connectAgain = (): Promise<Connection> =>
    dialect.connect(url).catch((error: unknown) => {
      throw new Error(`Could not connect to the database: ${messageOf(error)}`);
    });
  const connection = await connectAgain();
  try {
    return await use({ dialect, connection, connectAgain });
  } finally {
    await connection.close();
  }
}
