import {
  type FileSummary,
  identifier,
  isWording,
  MAX_FAULTS,
  NOTHING_YET,
  oneLine,
  placeOf,
  refuseRows,
  rowName,
  type RowPlace,
  type SheetSummary,
  summarizeFile,
  summarizeSheet,
  waybillOf,
} from '@sanad/sheets';
import { type Answers, assertReadable, readTables, type Table, type TableRow } from '@sanad/tabular';
import { messageOf } from '@sanad/telemetry/message-of';
import {
  type DateOrder,
  parseTypedTime,
  parseTypedZone,
  type TimeReadings,
  withWesternDigits,
} from '@sanad/time';
import { type Column, type Moment, momentsIn, type NamedColumns, reportShape } from './report-columns';
import { DateOrderEvidence } from './report-date-order';
import { dateOrderIn, zoneIn, zoneInNote } from './report-header-units';

/** Of a cell that is kept as evidence. With every column, a payload stays under the API's 4,000 characters. */
const MAX_EVIDENCE_LENGTH = 100;

const TYPES = { pickup: 'picked_up', delivery: 'delivered' };
const HAS_OWN_ZONE = /[+-]\d\d:\d\d$|^\d+$|^\//;

export interface ReportOptions extends Answers {
  timezone?: string;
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

export interface ReportLine extends RowPlace {
  observation: Observation;
}

export interface Report {
  observations: number;
  /** Totals, notes, and parcels with no time yet. */
  skippedRows: number;
  summary: FileSummary;
  /** Reads the file again. */
  lines(): AsyncGenerator<ReportLine>;
}

type Cells = TableRow<Column>['cells'];

/** A sheet, and what its headers and titles say of all its rows. */
interface ReportSheet {
  table: Table<Column>;
  moments: Moment[];
  zones: Partial<Record<Moment, string>>;
  dateOrders: Partial<Record<Moment, DateOrder>>;
}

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

function sheetOf(table: Table<Column>, named: NamedColumns, { timezone }: ReportOptions): ReportSheet {
  const sheet: ReportSheet = { table, moments: momentsIn(table.headers, named), zones: {}, dateOrders: {} };
  for (const moment of sheet.moments) {
    const headers = timeColumns(moment).flatMap((column) => table.headers[column] ?? []);
    const inHeaders = headers.flatMap((header) => zoneIn(header, timezone) ?? []);
    const zones =
      inHeaders.length > 0 ? inHeaders : table.titles.flatMap(({ text }) => zoneInNote(text, timezone) ?? []);
    const [zone, another] = new Set(zones);
    if (another !== undefined)
      throw new Error(
        `The file's headers name different time zones for one time: ${zone ?? ''} and ${another}`,
      );
    sheet.zones[moment] = zone;
    sheet.dateOrders[moment] = headers.map(dateOrderIn).find(Boolean);
  }
  return sheet;
}

function summaryOf({ table, moments, zones }: ReportSheet): SheetSummary {
  const ofScan: Column[] = moments.includes('scan') ? ['code', 'eventId'] : [];
  const used = ['waybill', 'shipmentId', 'zone', ...ofScan, ...moments.flatMap(timeColumns)];
  const unused = (Object.keys(table.headers) as Column[]).filter((column) => !used.includes(column));
  return summarizeSheet(
    table,
    Object.fromEntries(moments.map((moment) => [`${moment}_zone`, zones[moment]])),
    unused,
  );
}

/** A footnote comes too late to be used, and must not be overlooked either. */
function assertHarmless(
  row: TableRow<Column>,
  { table, moments, zones }: ReportSheet,
  options: ReportOptions,
): void {
  const { text } = table.noteIn(row);
  const zone = zoneInNote(text, options.timezone);
  if (zone !== undefined && moments.some((moment) => (zones[moment] ?? options.timezone) !== zone))
    throw new Error(
      `"${text}" names a time zone. If all of the file's times are in it, add --timezone ${zone}`,
    );
}

/** A column whose header gives the order of day and month needs no evidence from the other rows. */
function readingsOf(
  cells: { date?: string; time?: string },
  inHeader: DateOrder | undefined,
  given: DateOrder | undefined,
): TimeReadings {
  const readings = parseTypedTime(cells, given ?? inHeader);
  if (given !== undefined || inHeader === undefined) return readings;
  const time = readings[inHeader];
  if (time === undefined)
    throw new Error(
      `"${cells.date ?? cells.time ?? ''}" does not have the order of day and month that its header gives`,
    );
  return { dmy: time, mdy: time };
}

function draftsOf(row: TableRow<Column>, sheet: ReportSheet, options: ReportOptions): Draft[] {
  const { table, moments } = sheet;
  const { cells } = row;
  if (cells.waybill === undefined) assertReadable(row, ['waybill', 'shipmentId']);
  // A row with no id and a time that cannot be read may be a parcel's.
  const hasId = (cells.waybill ?? cells.shipmentId) !== undefined;
  if (!hasId) assertReadable(row, moments.flatMap(timeColumns));
  if (isRemark(cells, moments)) {
    assertHarmless(row, sheet, options);
    return [];
  }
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
      readings: readingsOf({ date, time }, sheet.dateOrders[moment], options.dateOrder),
      time_as_sent: asEvidence([date, time].filter(Boolean).join(' ')),
      timezone: cells.zone === undefined ? sheet.zones[moment] : parseTypedZone(cells.zone),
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
  const tableFile = await readTables(file, reportShape(named), options);
  const sheets = tableFile.tables.map((table) => sheetOf(table, named, options));
  const evidence = new DateOrderEvidence(options.dateOrder);
  const faults: string[] = [];
  let noZone: string | undefined;
  let [observations, skippedRows] = [0, 0];

  for (const sheet of sheets)
    for await (const row of sheet.table.rows()) {
      const place = placeOf(tableFile, sheet.table, row.number);
      try {
        const drafts = draftsOf(row, sheet, options);
        observations += drafts.length;
        if (drafts.length === 0) skippedRows++;
        for (const draft of drafts) {
          evidence.add(place, draft.time_as_sent, draft.readings);
          if (sheet.table.sheet !== null) evidence.addFromWorkbook(place, draft.time_as_sent);
          if (!options.hasZone && lacksZone(draft))
            noZone ??= `${rowName(place)}: "${draft.time_as_sent}" has no time zone. Say which with --timezone, such as --timezone Asia/Riyadh`;
        }
      } catch (error) {
        if (faults.push(`${rowName(place)}: ${messageOf(error)}`) === MAX_FAULTS) throw refuseRows(faults);
      }
    }
  faults.unshift(...[evidence.fault, noZone].filter((fault) => fault !== undefined));
  if (faults.length > 0) throw refuseRows(faults);
  if (observations === 0) throw new Error(`${file} has a header, and no time under it`);

  async function* lines(): AsyncGenerator<ReportLine> {
    for (const sheet of sheets)
      for await (const row of sheet.table.rows())
        for (const { readings, ...draft } of draftsOf(row, sheet, options)) {
          const occurred_at = readings[evidence.order];
          if (occurred_at === undefined) throw new Error(`${file} changed while it was read`);
          yield { ...placeOf(tableFile, sheet.table, row.number), observation: { occurred_at, ...draft } };
        }
  }
  return { observations, skippedRows, summary: summarizeFile(tableFile, sheets.map(summaryOf)), lines };
}
