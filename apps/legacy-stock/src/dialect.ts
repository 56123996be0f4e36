import type { Ledger } from './ledger';

/** Every value stays the server's own text, so that no quantity passes through a float. */
export type Row = (string | null)[];

export const SCAN_BATCH_ROWS = 2_000;

export interface Connection {
  query(sql: string): Promise<Row[]>;
  /** Hands over a result of any size, a batch at a time. It needs an open transaction. */
  scan(sql: string, take: (rows: Row[]) => void | Promise<void>): Promise<void>;
  close(): Promise<void>;
}

export interface TableName {
  schema: string;
  name: string;
}

export interface Column {
  name: string;
  /** Declares a column that holds the same values, and compares them in the same way. */
  type: string;
  /** The type in which the door takes it as a key, or null if it cannot name a row exactly. */
  argumentType: string | null;
  kind: 'exact' | 'float' | 'binary' | 'other';
  /** Digits in all, and after the point. Null where the type sets no limit. */
  precision: number | null;
  scale: number | null;
  isGenerated: boolean;
}

export interface Table extends TableName {
  /** Why no ledger can be kept in step with it. */
  obstacle: string | null;
  columns: Column[];
  uniqueKeys: { isPrimary: boolean; columns: string[] }[];
  triggers: string[];
}

/** Something that adopting creates. Each appears whole or not at all. */
export interface DatabaseObject {
  name: string;
  statements: string[];
}

export interface BrokenLink {
  key: Row;
  movementId: string;
  /** The movement's `quantity_after` less its delta, and what the movement before it left. */
  startsFrom: string;
  previousAfter: string;
}

/** All that differs between the servers. */
export interface Dialect {
  connect(url: string): Promise<Connection>;

  id: (name: string) => string;
  text: (value: string) => string;
  /** An expression that gives a key as text, and the literal that this text stands for. */
  keyAsText(column: Column, expression: string): string;
  keyLiteral(column: Column, text: string): string;

  /** Tables whose name, alone or after its schema and a dot, is this one in any case. */
  tablesCalled(connection: Connection, name: string): Promise<TableName[]>;
  describe(connection: Connection, table: TableName): Promise<Table>;
  /** A schema's tables, routines and triggers, as rows of a name and a table's comment. */
  objectsIn(connection: Connection, schema: string): Promise<Row[]>;

  /** The movements table, and what makes it append-only. */
  storage(ledger: Ledger): DatabaseObject[];
  door(ledger: Ledger): DatabaseObject;
  /** What a call of the door begins with. */
  callWord: string;

  beginSnapshot: string;
  /**
   * Follows each row's movements back to its latest anchor, or else to zero, and answers how many the ledger holds.
   * A deleted row is judged by its sum alone.
   */
  checkChains(
    connection: Connection,
    ledger: Ledger,
    report: (links: BrokenLink[]) => Promise<void>,
  ): Promise<number>;

  /** Begins a transaction whose first plain read sees all that was committed before its locks were granted. */
  beginAnchoring: string;
  rowLock: string;
  /** Keeps the door, and any other adoption, from a key that has no row to lock. */
  lockAbsentRow(ledger: Ledger, movementsOfKey: string): string;
}
