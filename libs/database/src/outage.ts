import { DatabaseError } from 'pg';
import {
  QueryFailedError,
  QueryRunnerAlreadyReleasedError,
  QueryRunnerProviderAlreadyReleasedError,
} from 'typeorm';
import { isStalePreparedStatement } from './prepared-statements';

/**
 * SQLSTATEs that say nothing about the request: connection (08), login (28), lost race (40), resources (53),
 * shutdown or time-out (57), I/O (58), a read-only standby, an idle time-out, a lock wait, no such database.
 */
const OUTAGE_STATE = /^(08|28|40|53|57|58|25006|25P03|55P03|55000|3D000)/;

/** pg gives these no code. */
const LOST_CONNECTION = /^Connection terminated|timeout exceeded when trying to connect|is not queryable/;

export function isStatementTimeout(error: unknown): boolean {
  if (error instanceof QueryFailedError) return isStatementTimeout(error.driverError);
  return error instanceof DatabaseError && error.code === '57014';
}

/** The connection reached a database that has been restored or failed over since the service started. */
export class DatabaseReplaced extends Error {
  constructor() {
    super('The database has been restored or failed over, and the service is starting again');
  }
}

/** True when the same work may well succeed later, because the fault is the database's and not the work's. */
export function isOutage(error: unknown): boolean {
  if (error instanceof DatabaseReplaced) return true;
  if (error instanceof QueryFailedError) return isOutage(error.driverError);
  if (error instanceof DatabaseError)
    return OUTAGE_STATE.test(error.code ?? '') || isStalePreparedStatement(error);
  if (error instanceof QueryRunnerAlreadyReleasedError) return true;
  if (error instanceof QueryRunnerProviderAlreadyReleasedError) return true;
  if (typeof error !== 'object' || error === null) return false;
  if ('errors' in error && Array.isArray(error.errors)) return error.errors.some(isOutage);
  return 'syscall' in error || ('message' in error && LOST_CONNECTION.test(String(error.message)));
}
