import { freshDatabaseUrl } from '@sanad/testing';
import { createConnection } from 'mysql2/promise';
import { randomBytes } from 'node:crypto';
import { Client } from 'pg';
import { run } from './sanad';

/** A user's own database, as their application and their terminal see it. SQL quotes names with " on both servers. */
export class Shop {
  private readonly sessions = [];
  private main;

  constructor(
    public isPostgres,
    public url,
    public name,
  ) {}

  /** On the run's PostgreSQL, unless given a MariaDB. */
  static async create(mariaDbUrl = undefined) {
    const url = new URL(mariaDbUrl ?? freshDatabaseUrl());
    const name = `shop${randomBytes(5).toString('hex')}`;
    url.pathname = mariaDbUrl ? '/' : '/postgres';
    const server = new Shop(!mariaDbUrl, url.href, name);
    await server.sql(`CREATE DATABASE ${name}`);
    await server.close();
    url.pathname = `/${name}`;
    return new Shop(!mariaDbUrl, url.href, name);
  }

  /** One connection. Rows come as arrays of text, and errors with their SQLSTATE as `state`. */
  async session() {
    const query = await (this.isPostgres ? this.connectToPostgres() : this.connectToMariaDb());
    const sql = (text, values = undefined) =>
      query(text, values).then(
        (rows) => (Array.isArray(rows) ? rows.map((row) => row.map((cell) => cell?.toString() ?? null)) : []),
        (error) => Promise.reject(Object.assign(error, { state: error.sqlState ?? error.code })),
      );
    const call = (door, ...values) =>
      this.isPostgres
        ? sql(`SELECT "${door}"(${values.map((_, n) => `$${n + 1}`).join()})`, values)
        : sql(`CALL "${door}"(${values.map(() => '?').join()})`, values);
    return { sql, call, move: (id, delta) => call('stock_qty_move', id, delta, 'sale', 'till', 'order 1') };
  }

  private async connectToPostgres() {
    const client = new Client(this.url);
    await client.connect();
    this.sessions.push(client);
    return async (text, values) => (await client.query({ text, values, rowMode: 'array' })).rows;
  }

  private async connectToMariaDb() {
    const options = { uri: this.url, rowsAsArray: true, supportBigNumbers: true, bigNumberStrings: true };
    const client = await createConnection(options);
    this.sessions.push(client);
    // Not strict, as in many an old application.
    await client.query(`SET sql_mode = 'ANSI_QUOTES'`);
    return async (text, values) => (await client.query(text, values))[0];
  }

  /** Each in turn. Answers the last one's rows. */
  async sql(...statements) {
    this.main ??= await this.session();
    let rows;
    for (const statement of statements) rows = await this.main.sql(statement);
    return rows;
  }

  async call(door, ...values) {
    return (this.main ??= await this.session()).call(door, ...values);
  }

  async move(id, delta) {
    return (this.main ??= await this.session()).move(id, delta);
  }

  /** Answers the server's SQL for the same thing. */
  either(postgres, mariaDb) {
    return this.isPostgres ? postgres : mariaDb;
  }

  cli(...args) {
    return run(['stock', ...args], { SANAD_LEGACY_URL: this.url });
  }

  async json(...args) {
    const { code, stdout, stderr } = await this.cli(...args, '--json');
    expect(stderr).toBe('');
    return { code, ...JSON.parse(stdout) };
  }

  adopt(table = 'stock', column = 'qty', ...flags) {
    return this.json('adopt', '--table', table, '--column', column, '--yes', ...flags);
  }

  reconcile(table = 'stock') {
    return this.json('reconcile', '--table', table);
  }

  async close() {
    await Promise.all(this.sessions.map((session) => session.end()));
  }
}
