import { escapeIdentifier, escapeLiteral } from 'pg';
import type { Dialect } from '../dialect';
import { quoted } from '../ledger';
import { describe, objectsIn, tablesCalled } from './catalog';
import { checkChains } from './chain';
import { connect } from './connect';
import { door, ROW_LOCK } from './door';
import { storage } from './storage';

export const postgres: Dialect = {
  connect,
  id: escapeIdentifier,
  text: escapeLiteral,
  keyAsText: (_column, expression) => expression,
  keyLiteral: (_column, text) => escapeLiteral(text),
  tablesCalled,
  describe,
  objectsIn,
  storage,
  door,
  callWord: 'SELECT',
  beginSnapshot: 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY',
  checkChains,
  beginAnchoring: 'BEGIN ISOLATION LEVEL READ COMMITTED',
  rowLock: ROW_LOCK,
  lockAbsentRow: (ledger) =>
    `LOCK TABLE ${quoted(ledger, escapeIdentifier).movements} IN SHARE ROW EXCLUSIVE MODE`,
};
