import {
  identifier,
  isWording,
  MAX_FAULTS,
  NOTHING_YET,
  oneLine,
  refuseRows,
  waybillOf,
} from '@sanad/sheets';
import { assertReadable, readTable, type Table, type TableRow } from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry';
import {
  type DateOrder,
  parseTypedTime,
  parseTypedZone,
  type TimeReadings,
  withWesternDigits,
} from '@sanad/time';
import { type Column, type Moment, momentsIn, reportShape } from './report-columns';
import { DateOrderEvidence } from './report-date-order';

/** Of a cell that is kept as evidence. With every column, a payload stays under the API's 4,000 characters. */
const MAX_EVIDENCE_LENGTH = 100;

const TYPES = { pickup: 'picked_up', delivery: 'delivered' };
const HAS_OWN_ZONE = /[+-]\d\d:\d\d$|^\d+$|^\//;

export interface ReportOptions {
  dateOrder?: DateOrder;
  pickupColumn?: string[];
  deliveryColumn?: string[];
  /** Whether the command or the carrier gives a zone for the rows that have none. */
  hasZone: boolean;
  /** Without a carrier, statuses are Sanad's own types. */
  hasCarrier: boolean;
}

export interface Observation {
  waybill?: string;
  shipment_id?: string;
  type: string;
  occurred_at: string;
  time_as_sent: string;
  timezone?: string;
  source_event_id?: string;
  payload: string;
}

export interface ReportLine {
  row: number;
  observation: Observation;
}

export interface Report {
  observations: number;
  /** Totals, notes, and parcels with no time yet. */
  skippedRows: number;
  /** Reads the file again. */
  lines(): AsyncGenerator<ReportLine>;
}

type Cells = TableRow<Column>['cells'];

/** An observation that waits for the file's order of day and month. */
type Draft = Omit<Observation, 'occurred_at'> & { readings: TimeReadings };

const asEvidence = (text: string): string => oneLine(text).slice(0, MAX_EVIDENCE_LENGTH).toWellFormed();

const timeColumns = (moment: Moment): Column[] => [`${moment}Date`, `${moment}Time`];

/** A total or a note names no parcel, and is either alone in its row or has no time. */
function isRemark(cells: Cells, moments: Moment[]): boolean {
  const id = withWesternDigits(cells.waybill ?? cells.shipmentId ?? '');
  const isCount = /^\d{1,6}$/.test(id) && cells.code === undefined;
  if (!isCount && !isWording(id)) return false;
  const times = moments.flatMap(timeColumns).map((column) => cells[column]);
  const hasTime = times.some((cell) => /\d[:/.,-]\d|\d{8}/.test(withWesternDigits(cell ?? '')));
  return Object.keys(cells).length === 1 || !hasTime;
}

function draftsOf(
  row: TableRow<Column>,
  table: Table<Column>,
  moments: Moment[],
  options: ReportOptions,
): Draft[] {
  const { cells } = row;
  if (cells.waybill === undefined) assertReadable(row, ['waybill', 'shipmentId']);
  // A row with no id and a time that cannot be read may be a parcel's.
  const hasId = (cells.waybill ?? cells.shipmentId) !== undefined;
  if (!hasId) assertReadable(row, moments.flatMap(timeColumns));
  if (isRemark(cells, moments)) return [];
  return moments.flatMap((moment) => {
    assertReadable(row, timeColumns(moment));
    const [date, time] = timeColumns(moment).map((column) =>
      column in table.headers ? (cells[column] ?? '').replace(NOTHING_YET, '') : undefined,
    );
    if (!date && !time) {
      if (moment === 'scan') throw new Error('the time is blank');
      return [];
    }
    assertReadable(row, moment === 'scan' ? ['zone', 'code', 'eventId'] : ['zone']);
    // A carrier may have a "shipment id" of its own, so a waybill is the surer.
    const parcel =
      cells.waybill === undefined && cells.shipmentId !== undefined
        ? { shipment_id: identifier('shipment id', cells.shipmentId, 64) }
        : { waybill: waybillOf(cells.waybill) };
    const code = moment === 'scan' ? identifier('status', cells.code, 100) : TYPES[moment];
    const hasEventId = moment === 'scan' && cells.eventId !== undefined;
    const evidence = Object.entries(cells).map(([column, cell]) => [column, asEvidence(cell)]);
    return {
      type: options.hasCarrier ? code : code.toLowerCase().replace(/[ -]+/g, '_'),
      readings: parseTypedTime({ date, time }, options.dateOrder),
      time_as_sent: asEvidence([date, time].filter(Boolean).join(' ')),
      timezone: cells.zone === undefined ? undefined : parseTypedZone(cells.zone),
      source_event_id: hasEventId ? identifier('event id', cells.eventId, 200) : undefined,
      payload: JSON.stringify(Object.fromEntries(evidence)),
      ...parcel,
    };
  });
}

const lacksZone = ({ timezone, readings }: Draft): boolean =>
  timezone === undefined && !HAS_OWN_ZONE.test(readings.dmy ?? readings.mdy ?? '');

/** Checks the whole file, holding none of it. Throws, naming the rows at fault, unless all of it can be sent. */
export async function readReport(file: string, options: ReportOptions): Promise<Report> {
  const named = { pickup: options.pickupColumn ?? [], delivery: options.deliveryColumn ?? [] };
  const table = await readTable(file, reportShape(named));
  const moments = momentsIn(table.headers, named);
  const evidence = new DateOrderEvidence(options.dateOrder);
  const faults: string[] = [];
  let noZone: string | undefined;
  let [observations, skippedRows] = [0, 0];

  for await (const row of table.rows()) {
    const { number } = row;
    try {
      const drafts = draftsOf(row, table, moments, options);
      observations += drafts.length;
      if (drafts.length === 0) skippedRows++;
      for (const draft of drafts) {
        evidence.add(number, draft.time_as_sent, draft.readings);
        if (!options.hasZone && lacksZone(draft))
          noZone ??= `Row ${number}: "${draft.time_as_sent}" has no time zone. Say which with --timezone, such as --timezone Asia/Riyadh`;
      }
    } catch (error) {
      if (faults.push(`Row ${number}: ${messageOf(error)}`) === MAX_FAULTS) throw refuseRows(faults);
    }
  }
  faults.unshift(...[evidence.fault, noZone].filter((fault) => fault !== undefined));
  if (faults.length > 0) throw refuseRows(faults);
  if (observations === 0) throw new Error(`${file} has a header, and no time under it`);

  async function* lines(): AsyncGenerator<ReportLine> {
    for await (const row of table.rows()) {
      for (const { readings, ...draft } of draftsOf(row, table, moments, options)) {
        const occurred_at = readings[evidence.order];
        if (occurred_at === undefined) throw new Error(`${file} changed while it was read`);
        yield { row: row.number, observation: { occurred_at, ...draft } };
      }
    }
  }
  return { observations, skippedRows, lines };
}
