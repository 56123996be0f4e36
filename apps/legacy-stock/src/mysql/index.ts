import type { Dialect } from '../dialect';
import { quoted } from '../ledger';
import { describe, objectsIn, tablesCalled } from './catalog';
import { checkChains } from './chain';
import { connect } from './connect';
import { door } from './door';
import { id, keyAsText, keyLiteral, text } from './quote';
import { storage } from './storage';

export const mysql: Dialect = {
  connect,
  id,
  text,
  keyAsText,
  keyLiteral,
  tablesCalled,
  describe,
  objectsIn,
  storage,
  door,
  callWord: 'CALL',
  beginSnapshot: 'START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY',
  checkChains,
  beginAnchoring: 'START TRANSACTION',
  rowLock: 'FOR UPDATE',
  // The search for the row has locked its gap, which stops an INSERT but not a second adoption.
  lockAbsentRow: (ledger, movementsOfKey) =>
    `SELECT id FROM ${quoted(ledger, id).movements} WHERE ${movementsOfKey} ORDER BY id LIMIT 1 FOR UPDATE`,
};
