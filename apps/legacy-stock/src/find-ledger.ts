import type { LegacyDatabase } from './database';
import type { Column, Table, TableName } from './dialect';
import { chooseStem, type Label, type Ledger, readLabel, SUFFIXES } from './ledger';

/** What the user named, spelt as the database stores it and without quotes. */
export interface Target {
  table: string;
  column?: string;
  key?: string[];
}

interface Surroundings {
  table: Table;
  adopted: (Label & { stem: string })[];
  /** Of every table, routine and trigger in the schema. */
  names: Set<string>;
}

const namesOf = (columns: Column[]): string[] => columns.map(({ name }) => name);

/** The exact spelling, or else the only one that differs from it in case. */
function pick<T>(items: T[], wanted: string, spellings: (item: T) => string[]): T | undefined {
  const alike = items.filter((item) =>
    spellings(item).some((name) => name.toLowerCase() === wanted.toLowerCase()),
  );
  return alike.length === 1 ? alike[0] : alike.find((item) => spellings(item).includes(wanted));
}

function columnOf(table: Table, wanted: string): Column {
  const column = pick(table.columns, wanted, ({ name }) => [name]);
  if (column) return column;
  throw new Error(`${table.name} has no column ${wanted}. It has ${namesOf(table.columns).join(', ')}`);
}

function columnsOf(table: Table, wanted: string[]): Column[] {
  const names = wanted.flatMap((name) => (namesOf(table.columns).includes(name) ? name : name.split(',')));
  return [...new Set(names.filter(Boolean).map((name) => columnOf(table, name)))];
}

function quantityOf(table: Table, wanted: string): Column {
  const column = columnOf(table, wanted);
  const refusal = (why: string): Error => new Error(`${column.name} cannot be adopted: ${why}`);
  if (column.kind === 'float') throw refusal(`it is ${column.type}, whose sums are not exact`);
  if (column.kind !== 'exact') throw refusal(`it is ${column.type}, not an integer or a decimal`);
  if (column.isGenerated) throw refusal('the database generates it, so the door could not write it');
  return column;
}

function keyOf(table: Table, quantity: Column, wanted: string[] | undefined): Column[] {
  const unique = table.uniqueKeys.map(({ columns }) => `(${columns.join(', ')})`).join(', ');
  const advice = unique
    ? `Give --key one of its unique keys: ${unique}`
    : 'It has no unique key, so nothing names one row of it';
  const names = wanted ?? table.uniqueKeys.find(({ isPrimary }) => isPrimary)?.columns;
  if (!names) throw new Error(`${table.name} has no primary key. ${advice}`);

  const key = columnsOf(table, names);
  if (!table.uniqueKeys.some(({ columns }) => columns.every((name) => namesOf(key).includes(name))))
    throw new Error(`(${namesOf(key).join(', ')}) is not unique in ${table.name}. ${advice}`);
  if (key.includes(quantity)) throw new Error(`${quantity.name} cannot be both the quantity and in the key`);
  const inexact = key.find(({ argumentType }) => argumentType === null);
  if (inexact) throw new Error(`${inexact.name} cannot be in the key: it is ${inexact.type}`);
  return key;
}

async function survey({ dialect, connection }: LegacyDatabase, wanted: string): Promise<Surroundings> {
  const spellings = ({ schema, name }: TableName): string[] => [name, `${schema}.${name}`];
  const found = pick(await dialect.tablesCalled(connection, wanted), wanted, spellings);
  if (!found)
    throw new Error(
      `There is no table ${wanted} that this user can see. Give it as TABLE or SCHEMA.TABLE, without SQL's quotes`,
    );
  const table = await dialect.describe(connection, found);
  if (table.obstacle) throw new Error(`${table.name} cannot have a ledger: ${table.obstacle}`);

  const objects = await dialect.objectsIn(connection, table.schema);
  const adopted = objects.flatMap(([name, comment]) => {
    // A backup made with CREATE TABLE ... LIKE has the comment too.
    const label = name?.endsWith(SUFFIXES.movements) ? readLabel(comment ?? '') : null;
    return name && label?.table === table.name
      ? { ...label, stem: name.slice(0, -SUFFIXES.movements.length) }
      : [];
  });
  return { table, adopted, names: new Set(objects.map(([name]) => name ?? '')) };
}

function ledgerOf({ table, adopted, names }: Surroundings, column: string, wantedKey?: string[]): Ledger {
  const quantity = quantityOf(table, column);
  const [earlier, twin] = adopted.filter((label) => label.column === quantity.name);
  if (earlier && twin)
    throw new Error(
      `${[earlier, twin].map(({ stem }) => stem + SUFFIXES.movements).join(' and ')} both claim to be ` +
        `the ledger of ${quantity.name}. Clear the comment of the one that is a copy`,
    );
  const key = keyOf(table, quantity, wantedKey ?? earlier?.key);
  if (earlier && JSON.stringify(namesOf(key)) !== JSON.stringify(earlier.key))
    throw new Error(`${quantity.name} was adopted with the key (${earlier.key.join(', ')}); leave --key out`);
  return { table, quantity, key, stem: earlier?.stem ?? chooseStem(table.name, quantity.name, names) };
}

/** The column's ledger, whether or not it has been made, and the names of the objects that exist. */
export async function ledgerToAdopt(
  database: LegacyDatabase,
  target: Target & { column: string },
): Promise<{ ledger: Ledger; names: Set<string> }> {
  const surroundings = await survey(database, target.table);
  return { ledger: ledgerOf(surroundings, target.column, target.key), names: surroundings.names };
}

/** The ledger of the column, or with no column every ledger of the table. */
export async function adoptedLedgers(database: LegacyDatabase, target: Target): Promise<Ledger[]> {
  const surroundings = await survey(database, target.table);
  const { table, adopted } = surroundings;
  const only = target.column === undefined ? null : columnOf(table, target.column).name;
  const columns = adopted.map(({ column }) => column).filter((column) => only === null || column === only);
  if (columns.length === 0)
    throw new Error(
      `${table.name}${only === null ? '' : `.${only}`} has no ledger that this user can see. "sanad stock adopt" makes one`,
    );
  return columns.sort().map((column) => ledgerOf(surroundings, column, target.key));
}
