import { type Columns, lookedUp, rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';

type Cells = Record<string, string | number | boolean | null | undefined>;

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
  select(manager: EntityManager, storeId: string, rest: string, ...parameters: unknown[]): Promise<Row[]> {
    return this.read(manager, `${this.table} WHERE store_id = $1 ${rest}`, [storeId, ...parameters]);
  }

  /** Those with one of these values in an indexed column. */
  async find(
    manager: EntityManager,
    storeId: string,
    column: keyof Row & string,
    values: string[],
  ): Promise<Row[]> {
    return values.length > 0 ? this.read(manager, lookedUp(this.table, column), [storeId, values]) : [];
  }

  insert(manager: EntityManager, storeId: string, rows: readonly Row[]): Promise<void> {
    return this.write(manager, storeId, rows, '');
  }

  upsert(manager: EntityManager, storeId: string, rows: readonly Row[]): Promise<void> {
    return this.write(manager, storeId, rows, this.onConflict);
  }

  private async read(manager: EntityManager, from: string, parameters: unknown[]): Promise<Row[]> {
    const rows = await manager.query<Record<string, unknown>[]>(
      `SELECT ${this.names} FROM ${from}`,
      parameters,
    );
    const [longs, times] = [this.ofType('bigint'), this.ofType('timestamptz')];
    for (const row of rows) {
      for (const name of longs) row[name] &&= Number(row[name]);
      for (const name of times) row[name] &&= (row[name] as Date).toISOString();
    }
    return rows as Row[];
  }

  private async write(
    manager: EntityManager,
    storeId: string,
    rows: readonly Row[],
    end: string,
  ): Promise<void> {
    if (rows.length === 0) return;
    const documents = this.ofType('json');
    const cells = (rows as readonly Cells[]).map((row) => {
      const texts = documents.length > 0 ? { ...row } : row;
      for (const name of documents) texts[name] &&= JSON.stringify(texts[name]);
      return texts;
    });
    const set = rowSet<Cells>(this.columns, cells, 2);
    await manager.query(
      `INSERT INTO ${this.table} (store_id, ${set.names}) SELECT $1, * FROM (${set.select}) AS given ${end}`,
      [storeId, ...set.parameters],
    );
  }

  private ofType(wanted: string): string[] {
    return Object.entries(this.columns).flatMap(([name, type]) => (type === wanted ? name : []));
  }
}
