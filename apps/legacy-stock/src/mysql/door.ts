import type { DatabaseObject } from '../dialect';
import { type Ledger, quoted, REFUSALS, SUFFIXES } from '../ledger';
import { SET_STRICT_MODE } from './connect';
import { id } from './quote';

const TEXT = 'LONGTEXT CHARACTER SET utf8mb4';

const refuse = (state: string, message: string): string =>
  `SIGNAL SQLSTATE '${state}' SET MESSAGE_TEXT = 'sanad: ${message}';`;

/** SIGNAL takes no expression, and MySQL takes no message of over 128 characters. */
const refuseWith = (state: string, parts: string): string =>
  `SET message = LEFT(CONCAT('sanad: ', ${parts}), 128);
    SIGNAL SQLSTATE '${state}' SET MESSAGE_TEXT = message;`;

const keyOf = (ledger: Ledger) =>
  quoted(ledger, id).key.map((part, n) => ({ ...part, variable: `key_${n + 1}` }));

/** Arguments come as text, because the server would round or cut a typed one before the door could see it. */
function readArguments(ledger: Ledger): string {
  const key = keyOf(ledger);
  const rounded = key
    .filter(({ column }) => column.kind === 'exact')
    .map(
      ({ variable, ours }) =>
        `\n    IF ${variable} <> CAST(${ours} AS DECIMAL(65, 30)) THEN SET ${variable} = NULL; END IF;`,
    );
  return `IF delta IS NULL OR delta NOT REGEXP '^[+-]?[0-9]*[.]?[0-9]*$' OR delta NOT REGEXP '[1-9]' THEN
    ${refuse(REFUSALS.badArgument, 'the delta must be a number other than zero, with no exponent')}
  END IF;
  IF delta REGEXP '[.][0-9]{${ledger.quantity.scale ?? 0}}0*[1-9]' THEN
    ${refuse(REFUSALS.badArgument, 'the delta is finer than the column')}
  END IF;
  IF COALESCE(reason, '') = '' OR COALESCE(actor, '') = '' THEN
    ${refuse(REFUSALS.badArgument, 'a movement needs a reason and an actor')}
  END IF;
  SET amount = delta;
  BEGIN
    -- A value that the key's column could not hold names no row.
    DECLARE EXIT HANDLER FOR SQLEXCEPTION, SQLWARNING SET key_1 = NULL;
    SET ${key.map(({ variable, ours }) => `${variable} = ${ours}`).join(', ')};${rounded.join('')}
  END;`;
}

/**
 * Both reads lock, so they see the latest row and not the caller's snapshot. `quantity_after` comes from the row and not
 * from the last movement, so an earlier bypass stays visible as a broken link, and no gap of the ledger is locked.
 */
function move(ledger: Ledger): string {
  const { table, movements, quantity } = quoted(ledger, id);
  const key = keyOf(ledger);
  const variables = key.map(({ variable }) => variable).join(', ');
  const theRow = key.map(({ theirs, variable }) => `${theirs} = ${variable}`).join(' AND ');
  const shown = key.map(({ column, ours }) => (column.kind === 'binary' ? `HEX(${ours})` : ours));
  return `SELECT COUNT(*), MAX(t.${quantity}) INTO matches, old_quantity FROM ${table} t WHERE ${theRow} FOR UPDATE;
  IF matches = 0 THEN
    ${refuseWith(REFUSALS.unknownRow, `'unknown row ', CONCAT_WS(', ', ${shown.join(', ')})`)}
  END IF;
  IF old_quantity IS NULL THEN
    ${refuse(REFUSALS.unusableRow, 'the quantity is NULL')}
  END IF;
  SET new_quantity = old_quantity + amount;
  IF amount < 0 AND new_quantity < 0 THEN
    ${refuseWith(REFUSALS.oversell, "'oversell: ', -amount, ' wanted, ', old_quantity, ' in stock'")}
  END IF;

  UPDATE ${table} t SET t.${quantity} = t.${quantity} + amount WHERE ${theRow};
  SELECT COUNT(*) INTO matches FROM ${table} t WHERE ${theRow} AND t.${quantity} = new_quantity FOR UPDATE;
  IF matches = 0 THEN
    ${refuse(REFUSALS.unusableRow, 'the row did not keep the quantity that was written')}
  END IF;
  INSERT INTO ${movements} (${key.map(({ ours }) => ours).join(', ')}, delta, quantity_after, reason, actor, reference)
    VALUES (${variables}, amount, new_quantity, reason, actor, reference);`;
}

/**
 * A procedure, since a server with a binary log refuses by default to create a function that writes. Unlike a function it
 * is not atomic by itself, so it works under a savepoint in the caller's transaction, or else in a transaction of its own.
 */
export function door(ledger: Ledger): DatabaseObject {
  const key = keyOf(ledger);
  const statement = `CREATE PROCEDURE ${quoted(ledger, id).door}(
  ${key.map(({ column, ours }) => `${ours} ${column.argumentType ?? ''},`).join('\n  ')}
  ${['delta', 'reason', 'actor', 'reference'].map((name) => `${name} ${TEXT}`).join(',\n  ')}
) MODIFIES SQL DATA SQL SECURITY INVOKER
BEGIN
  ${key.map(({ column, variable }) => `DECLARE ${variable} ${column.type};`).join('\n  ')}
  DECLARE amount, old_quantity, new_quantity DECIMAL(65, ${ledger.quantity.scale ?? 0});
  DECLARE matches INT;
  DECLARE message VARCHAR(128) CHARACTER SET utf8mb4;
  DECLARE callers_insert_id BIGINT UNSIGNED DEFAULT LAST_INSERT_ID();
  DECLARE owns_transaction BOOLEAN DEFAULT FALSE;
  DECLARE no_savepoint CONDITION FOR 1305;
  DECLARE EXIT HANDLER FOR SQLEXCEPTION
  BEGIN
    -- A deadlock has taken the savepoint with it, and must still reach the caller as a deadlock.
    DECLARE CONTINUE HANDLER FOR no_savepoint BEGIN END;
    IF owns_transaction THEN ROLLBACK; ELSE ROLLBACK TO SAVEPOINT sanad_door; END IF;
    RESIGNAL;
  END;

  SAVEPOINT sanad_door;
  BEGIN
    -- Outside a transaction, a savepoint is gone as soon as it is made.
    DECLARE EXIT HANDLER FOR no_savepoint SET owns_transaction = TRUE;
    RELEASE SAVEPOINT sanad_door;
  END;
  IF owns_transaction THEN START TRANSACTION; ELSE SAVEPOINT sanad_door; END IF;

  ${readArguments(ledger)}

  ${move(ledger)}
  DO LAST_INSERT_ID(callers_insert_id);
  IF owns_transaction THEN COMMIT; ELSE RELEASE SAVEPOINT sanad_door; END IF;
END`;
  return { name: ledger.stem + SUFFIXES.door, statements: [SET_STRICT_MODE, statement] };
}
