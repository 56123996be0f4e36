import type { Column, Connection, Row, Table, TableName } from '../dialect';
import { text } from './quote';

const KINDS: [Column['kind'], RegExp][] = [
  ['exact', /^((tiny|small|medium|big)?int|decimal)$/],
  ['float', /^(float|double)$/],
  ['binary', /^(var)?binary$/],
];
const TEXT_KEYS = /^((var)?char|enum|uuid|date)$/;

export async function tablesCalled(connection: Connection, wanted: string): Promise<TableName[]> {
  const rows = await connection.query(`
    SELECT table_schema, table_name FROM information_schema.tables
    WHERE table_schema = DATABASE() AND LOWER(table_name) = LOWER(${text(wanted)})
      OR LOWER(CONCAT(table_schema, '.', table_name)) = LOWER(${text(wanted)})`);
  return rows.map(([schema, name]) => ({ schema: schema ?? '', name: name ?? '' }));
}

function columnOf([name, base, declared, charset, collation, precision, scale, extra]: Row): Column {
  const kind = KINDS.find(([, pattern]) => pattern.test(base ?? ''))?.[0] ?? 'other';
  const isText = kind === 'exact' || TEXT_KEYS.test(base ?? '');
  // A copy of an ENUM would fall behind the original's list.
  const type = base === 'enum' ? 'varchar(255)' : (declared ?? '');
  return {
    name: name ?? '',
    type: charset && collation ? `${type} CHARACTER SET ${charset} COLLATE ${collation}` : type,
    argumentType: kind === 'binary' ? 'LONGBLOB' : isText ? 'LONGTEXT CHARACTER SET utf8mb4' : null,
    kind,
    precision: precision ? Number(precision) : null,
    scale: scale ? Number(scale) : null,
    isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra ?? ''),
  };
}

function obstacleOf([type, engine]: Row): string | null {
  if (type === 'VIEW') return 'it is a view. Adopt the table under it';
  if (engine === 'InnoDB') return null;
  return `its engine is ${engine ?? 'unknown'}, and only InnoDB can write a quantity and its movement in one transaction`;
}

export async function describe(connection: Connection, { schema, name }: TableName): Promise<Table> {
  const ofTable = `table_schema = ${text(schema)} AND table_name = ${text(name)}`;
  const [storage = []] = await connection.query(
    `SELECT table_type, engine FROM information_schema.tables WHERE ${ofTable}`,
  );
  const columns = await connection.query(`
    SELECT column_name, data_type, column_type, character_set_name, collation_name,
      numeric_precision, numeric_scale, extra
    FROM information_schema.columns WHERE ${ofTable} ORDER BY ordinal_position`);
  const keyParts = await connection.query(`
    SELECT index_name, column_name FROM information_schema.statistics
    WHERE ${ofTable} AND non_unique = 0 ORDER BY index_name, seq_in_index`);
  const triggers = await connection.query(`
    SELECT trigger_name FROM information_schema.triggers
    WHERE event_object_schema = ${text(schema)} AND event_object_table = ${text(name)} ORDER BY trigger_name`);
  return {
    schema,
    name,
    obstacle: obstacleOf(storage),
    columns: columns.map(columnOf),
    uniqueKeys: [...new Set(keyParts.map(([index]) => index))].map((index) => ({
      isPrimary: index === 'PRIMARY',
      columns: keyParts.filter((part) => part[0] === index).map(([, column]) => column ?? 'an expression'),
    })),
    triggers: triggers.map(([trigger]) => trigger ?? ''),
  };
}

export async function objectsIn(connection: Connection, schema: string): Promise<Row[]> {
  const list = (columns: string, kind: string): Promise<Row[]> =>
    connection.query(
      `SELECT ${columns} FROM information_schema.${kind}s WHERE ${kind}_schema = ${text(schema)}`,
    );
  return [
    ...(await list('table_name, table_comment', 'table')),
    ...(await list('routine_name', 'routine')),
    ...(await list('trigger_name', 'trigger')),
  ];
}
