import { type Columns, lookedUp, rowSet } from '@sanad/database';
import { chunksOf } from '@sanad/workers';
import type { EntityManager } from 'typeorm';

type Cells = Record<string, string | number | boolean | null | undefined>;

/** Building an INSERT copies its rows in memory, so a large write, such as a stock count's, is split into several. */
const ROWS_PER_INSERT = 1_000;

/** The rows of one store, as one connection or transaction sees them. */
export interface StoreScope {
  readonly manager: EntityManager;
  readonly storeId: string;
}

/** `$1` is the store's id, and `parameters` start at `$2`. */
export function queryStore<Row>(scope: StoreScope, sql: string, ...parameters: unknown[]): Promise<Row[]> {
  return scope.manager.query(sql, [scope.storeId, ...parameters]);
}

/** Set-wise reads and writes of one store's rows, as plain objects with numbers and instants. */
export class StoreTable<Row extends object> {
  private readonly names: string;
  private readonly onConflict: string;

  constructor(
    private readonly table: string,
    key: (keyof Row & string)[],
    private readonly columns: Columns<Row>,
  ) {
    const names = Object.keys(columns);
    const replaced = names.filter((name) => !key.some((part) => part === name));
    this.names = names.join();
    this.onConflict = `ON CONFLICT (${['store_id', ...key].join()})
      DO UPDATE SET ${replaced.map((name) => `${name} = excluded.${name}`).join()}`;
  }

  /** `rest` follows "WHERE store_id = $1", and its own parameters start at $2. */
  select(scope: StoreScope, rest: string, ...parameters: unknown[]): Promise<Row[]> {
    return this.read(scope, `${this.table} WHERE store_id = $1 ${rest}`, parameters);
  }

  async get(scope: StoreScope, column: keyof Row & string, value: string | number): Promise<Row | undefined> {
    return (await this.select(scope, `AND ${column} = $2`, value))[0];
  }

  /** The rows that have one of these values in an indexed column. */
  async find(scope: StoreScope, column: keyof Row & string, values: string[]): Promise<Row[]> {
    return values.length > 0 ? this.read(scope, lookedUp(this.table, column), [values]) : [];
  }

  insert(scope: StoreScope, rows: readonly Row[]): Promise<void> {
    return this.write(scope, rows, '');
  }

  upsert(scope: StoreScope, rows: readonly Row[]): Promise<void> {
    return this.write(scope, rows, this.onConflict);
  }

  private async read(scope: StoreScope, source: string, parameters: unknown[]): Promise<Row[]> {
    const sql = `SELECT ${this.names} FROM ${source}`;
    const rows = await queryStore<Record<string, unknown>>(scope, sql, ...parameters);
    const [longs, times] = [this.ofType('bigint'), this.ofType('timestamptz')];
    for (const row of rows) {
      for (const name of longs) row[name] &&= Number(row[name]);
      for (const name of times) row[name] &&= (row[name] as Date).toISOString();
    }
    return rows as Row[];
  }

  private async write(scope: StoreScope, rows: readonly Row[], end: string): Promise<void> {
    for (const chunk of chunksOf(rows, ROWS_PER_INSERT)) await this.writePart(scope, chunk, end);
  }

  private async writePart(scope: StoreScope, rows: readonly Row[], end: string): Promise<void> {
    const documents = this.ofType('json');
    const cells = (rows as readonly Cells[]).map((row) => {
      const texts = documents.length > 0 ? { ...row } : row;
      for (const name of documents) texts[name] &&= JSON.stringify(texts[name]);
      return texts;
    });
    const set = rowSet<Cells>(this.columns, cells, 2);
    const into = `${this.table} (store_id, ${set.names})`;
    const sql = `INSERT INTO ${into} SELECT $1, * FROM (${set.select}) AS given ${end}`;
    await queryStore(scope, sql, ...set.parameters);
  }

  private ofType(wanted: string): string[] {
    return Object.entries(this.columns).flatMap(([name, type]) => (type === wanted ? name : []));
  }
}
