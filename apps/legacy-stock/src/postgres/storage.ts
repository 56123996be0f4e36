import { escapeIdentifier as id, escapeLiteral as text } from 'pg';
import type { DatabaseObject } from '../dialect';
import { labelOf, type Ledger, quoted, REFUSALS, SUFFIXES } from '../ledger';

/** Statements that are sent together commit together. */
export function storage(ledger: Ledger): DatabaseObject[] {
  const { movements, key, inSchema } = quoted(ledger, id);
  const guard = ledger.stem + SUFFIXES.guard;

  // The primary key covers all that reconcile reads. NaN and the infinities fail `delta - delta = 0`.
  const table = `CREATE TABLE ${movements} (
  id bigint GENERATED ALWAYS AS IDENTITY,
  ${key.map(({ column, ours }) => `${ours} ${column.type} NOT NULL,`).join('\n  ')}
  delta numeric NOT NULL CHECK (delta - delta = 0),
  quantity_after numeric NOT NULL,
  reason text NOT NULL,
  actor text NOT NULL,
  reference text,
  is_anchor boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  PRIMARY KEY (${key.map(({ ours }) => ours).join(', ')}, id) INCLUDE (delta, quantity_after, is_anchor)
);
COMMENT ON TABLE ${movements} IS ${text(labelOf(ledger))}`;

  const trigger = `CREATE OR REPLACE FUNCTION ${inSchema(guard)}() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE 'sanad: a movement cannot be changed or deleted' USING ERRCODE = '${REFUSALS.appendOnly}';
END $$;
CREATE TRIGGER ${id(guard)} BEFORE UPDATE OR DELETE OR TRUNCATE ON ${movements}
  FOR EACH STATEMENT EXECUTE FUNCTION ${inSchema(guard)}();
ALTER TABLE ${movements} ENABLE ALWAYS TRIGGER ${id(guard)}`;

  return [
    { name: ledger.stem + SUFFIXES.movements, statements: [table] },
    { name: guard, statements: [trigger] },
  ];
}
