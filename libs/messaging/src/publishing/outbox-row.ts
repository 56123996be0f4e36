import { type Columns, type RowSet, rowSet } from '@sanad/database';
import { v7 as uuidv7 } from 'uuid';
import type { BusRecord } from '../bus/bus';

/** One limit on both buses. With its headers, a record this size still fits Kafka's default of 1 MiB. */
export const MAX_RECORD_BYTES = 900_000;

export class RecordTooLarge extends Error {}

/** Why a record exists. */
export interface Cause {
  /** Shared by everything that follows from one webhook or request. */
  correlationId: string;
  /** The message, webhook or request that led directly to it. */
  causationId: string;
  traceparent: string | undefined;
}

/** The start of a chain: a webhook, a request, or something that Sanad noticed by itself. */
export const firstCause = (id: string = uuidv7(), traceparent?: string): Cause => ({
  correlationId: id,
  causationId: id,
  traceparent,
});

export interface OutboxRow {
  id: string;
  /** The topic. */
  aggregatetype: string;
  /** The key. */
  aggregateid: string;
  type: string;
  payload: Buffer;
  source: string;
  time: string;
  storeid: string;
  correlationid: string;
  causationid: string;
  traceparent: string | null;
}

export type StoredOutboxRow = OutboxRow & { specversion: string; contenttype: string };

const COLUMNS: Columns<OutboxRow> = {
  id: 'uuid',
  aggregatetype: 'text',
  aggregateid: 'text',
  type: 'text',
  payload: 'bytea',
  source: 'text',
  time: 'text',
  storeid: 'text',
  correlationid: 'text',
  causationid: 'text',
  traceparent: 'text',
};

export const OUTBOX_COLUMNS = Object.keys(COLUMNS).join();

/** Each header and its column. Debezium, which always sends `id`, is given the rest as placements. */
export const HEADER_COLUMNS = [
  ['id', 'id'],
  ['ce_id', 'id'],
  ['ce_specversion', 'specversion'],
  ['ce_source', 'source'],
  ['ce_type', 'type'],
  ['ce_subject', 'aggregateid'],
  ['ce_time', 'time'],
  ['content-type', 'contenttype'],
  ['ce_storeid', 'storeid'],
  ['ce_correlationid', 'correlationid'],
  ['ce_causationid', 'causationid'],
  ['traceparent', 'traceparent'],
] as const;

export const outboxRowSet = (rows: OutboxRow[], firstParameter = 1): RowSet =>
  rowSet(COLUMNS, rows, firstParameter);

export function toBusRecord(row: StoredOutboxRow): BusRecord {
  const headers: Record<string, string> = {};
  for (const [header, column] of HEADER_COLUMNS) {
    const value = row[column];
    if (value !== null) headers[header] = value;
  }
  return { topic: row.aggregatetype, key: row.aggregateid, value: row.payload, headers };
}
