import { escapeIdentifier as id } from 'pg';
import type { DatabaseObject } from '../dialect';
import { type Ledger, quoted, REFUSALS, SUFFIXES } from '../ledger';

/** FOR UPDATE would deadlock two orders whose lines already point at the row by a foreign key. */
export const ROW_LOCK = 'FOR NO KEY UPDATE';

function dollarQuoted(body: string): string {
  let tag = '$door$';
  while (body.includes(tag)) tag = `$_${tag.slice(1)}`;
  return `${tag}\n${body} ${tag}`;
}

/**
 * `quantity_after` comes from the row and not from the last movement, so an earlier bypass stays visible as a broken link.
 * The row is read again after the UPDATE, since the user's triggers may have had their say.
 */
export function door(ledger: Ledger): DatabaseObject {
  const { table, movements, door, quantity, key } = quoted(ledger, id);
  const keyArguments = key.map(({ ours }) => ours).join(', ');
  const theRow = key.map(({ theirs, ours }) => `${theirs} = ${ours}`).join(' AND ');

  const body = `#variable_conflict use_variable
DECLARE
  old_quantity numeric;
  new_quantity numeric;
BEGIN
  IF delta IS NULL OR delta = 0 OR delta - delta <> 0 THEN
    RAISE 'sanad: the delta must be a number other than zero' USING ERRCODE = '${REFUSALS.badArgument}';
  END IF;
  IF coalesce(reason, '') = '' OR coalesce(actor, '') = '' THEN
    RAISE 'sanad: a movement needs a reason and an actor' USING ERRCODE = '${REFUSALS.badArgument}';
  END IF;

  SELECT t.${quantity} INTO old_quantity FROM ${table} t WHERE ${theRow} ${ROW_LOCK};
  IF NOT FOUND THEN
    RAISE 'sanad: unknown row %', concat_ws(', ', ${keyArguments}) USING ERRCODE = '${REFUSALS.unknownRow}';
  END IF;
  IF old_quantity IS NULL OR old_quantity - old_quantity <> 0 THEN
    RAISE 'sanad: the quantity is NULL or not a number' USING ERRCODE = '${REFUSALS.unusableRow}';
  END IF;
  new_quantity := old_quantity + delta;
  IF delta < 0 AND new_quantity < 0 THEN
    RAISE 'sanad: oversell: % wanted, % in stock', -delta, old_quantity USING ERRCODE = '${REFUSALS.oversell}';
  END IF;
  IF new_quantity::${ledger.quantity.type} <> new_quantity THEN
    RAISE 'sanad: the delta is finer than the column' USING ERRCODE = '${REFUSALS.badArgument}';
  END IF;

  UPDATE ${table} t SET ${quantity} = new_quantity WHERE ${theRow};
  INSERT INTO ${movements} (${keyArguments}, delta, quantity_after, reason, actor, reference)
    SELECT ${key.map(({ theirs }) => theirs).join(', ')}, delta, new_quantity, reason, actor, reference
    FROM ${table} t WHERE ${theRow} AND t.${quantity} = new_quantity;
  IF NOT FOUND THEN
    RAISE 'sanad: the row did not keep the quantity that was written' USING ERRCODE = '${REFUSALS.unusableRow}';
  END IF;
  RETURN new_quantity;
END`;

  const statement = `CREATE FUNCTION ${door}(
  ${key.map(({ column, ours }) => `${ours} ${column.argumentType ?? ''}`).join(', ')},
  delta numeric, reason text, actor text, reference text DEFAULT NULL
) RETURNS numeric LANGUAGE plpgsql AS ${dollarQuoted(body)}`;
  return { name: ledger.stem + SUFFIXES.door, statements: [statement] };
}
