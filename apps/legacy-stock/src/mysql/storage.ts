import type { DatabaseObject } from '../dialect';
import { labelOf, type Ledger, quoted, REFUSALS, SUFFIXES } from '../ledger';
import { id, text } from './quote';

const MOST_DIGITS = 65;

/** Signed, and a digit wider than the column, so that it holds a move from either end to the other. */
function amountType({ quantity }: Ledger): string {
  return `DECIMAL(${Math.min(MOST_DIGITS, (quantity.precision ?? MOST_DIGITS) + 1)}, ${quantity.scale ?? 0})`;
}

export function storage(ledger: Ledger): DatabaseObject[] {
  const { movements, key, inSchema } = quoted(ledger, id);

  // InnoDB stores rows in the order of the primary key, which is the order that reconcile reads.
  const table = `CREATE TABLE ${movements} (
  id BIGINT NOT NULL AUTO_INCREMENT,
  ${key.map(({ column, ours }) => `${ours} ${column.type} NOT NULL,`).join('\n  ')}
  delta ${amountType(ledger)} NOT NULL,
  quantity_after ${amountType(ledger)} NOT NULL,
  reason VARCHAR(255) NOT NULL,
  actor VARCHAR(255) NOT NULL,
  reference VARCHAR(255),
  is_anchor BOOLEAN NOT NULL DEFAULT FALSE,
  created_at DATETIME(6) NOT NULL DEFAULT (UTC_TIMESTAMP(6)),
  PRIMARY KEY (${key.map(({ ours }) => ours).join(', ')}, id),
  UNIQUE KEY (id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARSET = utf8mb4 COMMENT = ${text(labelOf(ledger))}`;

  const guard = (name: string, event: string): DatabaseObject => ({
    name,
    statements: [
      `CREATE TRIGGER ${inSchema(name)} BEFORE ${event} ON ${movements} FOR EACH ROW
  SIGNAL SQLSTATE '${REFUSALS.appendOnly}' SET MESSAGE_TEXT = 'sanad: a movement cannot be changed or deleted'`,
    ],
  });
  return [
    { name: ledger.stem + SUFFIXES.movements, statements: [table] },
    guard(ledger.stem + SUFFIXES.guard, 'UPDATE'),
    guard(ledger.stem + SUFFIXES.deleteGuard, 'DELETE'),
  ];
}
