import type { Receipt } from '@sanad/contracts/api';
import { rowName, type RowPlace } from '@sanad/sheets';
import { printable } from '../print';
import type { ReportLine } from './report-file';

const MAX_UNKNOWN_CODES = 20;
const MAX_DOUBTS = 10;

export interface Summary {
  sent: number;
  skipped_rows: number;
  outcomes: Record<Receipt['outcome'], number>;
  states: Record<Receipt['state'], number>;
  /** How many had an unknown code, whether or not `unknown_codes` had room for it. */
  unknown: number;
  unknown_codes: { code: string; count: number }[];
  /** The first that a person should look at. */
  doubts: (Receipt & RowPlace)[];
}

export const emptySummary = (skippedRows: number): Summary => ({
  sent: 0,
  skipped_rows: skippedRows,
  outcomes: { recorded: 0, repeat: 0, conflict: 0, over_limit: 0 },
  states: { accepted: 0, quarantined: 0, waiting: 0, ignored: 0, rejected: 0 },
  unknown: 0,
  unknown_codes: [],
  doubts: [],
});

export function addReceipt(summary: Summary, { observation, ...place }: ReportLine, receipt: Receipt): void {
  const { outcome, state, reason } = receipt;
  summary.sent++;
  summary.outcomes[outcome]++;
  summary.states[state]++;
  const isDoubt = state === 'quarantined' || outcome === 'conflict' || outcome === 'over_limit';
  if (isDoubt && summary.doubts.length < MAX_DOUBTS) summary.doubts.push({ ...place, ...receipt });
  if (state !== 'ignored' || reason === null) return;

  summary.unknown++;
  const codes = summary.unknown_codes;
  const seen = codes.find(({ code }) => code === observation.type);
  if (seen) seen.count++;
  else if (codes.length < MAX_UNKNOWN_CODES) codes.push({ code: observation.type, count: 1 });
}

export function describeSummary(summary: Summary): string {
  const { sent, skipped_rows, outcomes, states, unknown, unknown_codes, doubts } = summary;
  const ifAny = (count: number, what: string): string => (count > 0 ? `, ${count} ${what}` : '');
  const codes = unknown_codes.map(({ code, count }) => `${code} (${count})`).join(', ');
  const unlisted = unknown_codes.reduce((left, { count }) => left - count, unknown);
  const lines = [
    `${outcomes.recorded} recorded, ${outcomes.repeat} repeated, ${outcomes.conflict} in conflict${ifAny(outcomes.over_limit, 'over the limit')}.`,
    `${states.accepted} accepted, ${states.quarantined} quarantined, ${states.waiting} waiting for their shipment, ${states.ignored} ignored${ifAny(states.rejected, 'rejected')}.`,
    skipped_rows > 0 && `Rows skipped as totals, notes or parcels with no time yet: ${skipped_rows}.`,
    unknown > 0 && `Unknown status codes: ${codes}${ifAny(unlisted, 'more rows with others')}.`,
    ...doubts.map(({ outcome, state, reason, ...place }) => {
      const verdict = outcome === 'conflict' || outcome === 'over_limit' ? outcome.replace('_', ' ') : state;
      return `${rowName(place)}: ${verdict}${reason === null ? '' : `: ${reason}`}`;
    }),
    unknown === sent && 'No row had a known status code. Check --carrier, and the codes that it has.',
  ];
  return lines.flatMap((line) => (line ? printable(line) : [])).join('\n');
}
