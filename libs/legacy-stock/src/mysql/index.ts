import type { Dialect } from '../dialect';
import { quoted } from '../ledger';
import { describe, objectsIn, tablesCalled } from './catalog';
import { connect } from './connect';
import { door } from './door';
import { id, text } from './quote';
import { storage } from './storage';

export const mysql: Dialect = {
  connect,
  id,
  text,
  keyAsText: ({ kind }, expression) => (kind === 'binary' ? `CONCAT('0x', HEX(${expression}))` : expression),
  keyLiteral({ kind }, value) {
    if (kind === 'binary') return `X${text(value.slice(2))}`;
    // A quoted number may be compared as a float, in which neighbouring BIGINTs are equal.
    return kind === 'exact' && /^-?[\d.]+$/.test(value) ? value : text(value);
  },
  tablesCalled,
  describe,
  objectsIn,
  storage,
  door,
  callWord: 'CALL',
  beginSnapshot: 'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
  beginAnchoring: 'START TRANSACTION',
  rowLock: 'FOR UPDATE',
  // The search for the row has locked its gap, which stops an INSERT but not a second adoption.
  lockAbsentRow: (ledger, movementsOfKey) =>
    `SELECT id FROM ${quoted(ledger, id).movements} WHERE ${movementsOfKey} ORDER BY id LIMIT 1 FOR UPDATE`,
};
