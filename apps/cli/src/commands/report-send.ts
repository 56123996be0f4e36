import type { CarrierView } from '@sanad/contracts/api';
import { rowNameInSentence, type RowPlace } from '@sanad/sheets';
import { messageOf } from '@sanad/telemetry/message-of';
import { connectToStore, type StoreOptions } from '../api/connect';
import { printable, printJson } from '../print';
import { progressBar, progressLine } from '../progress';
import { printFileSummary, withAnswers } from './file-questions';
import { readReport, type ReportLine, type ReportOptions } from './report-file';
import { addReceipt, describeSummary, emptySummary } from './report-summary';

const MAX_BATCH = 500;

/** The API takes 1 MiB, and the rest is room for what surrounds the observations. */
const MAX_BATCH_BYTES = 1_000_000;

export interface ImportOptions extends StoreOptions, Omit<ReportOptions, 'hasZone' | 'hasCarrier'> {
  carrier?: string;
  preview?: boolean;
}

function chooseCarrier(carriers: CarrierView[], wanted: string | undefined): CarrierView | undefined {
  const known = printable(carriers.map(({ id }) => id).join(', ')) || 'none';
  // Observations never change, so another carrier's report must not be taken for the only one's.
  if (wanted === undefined && carriers.length > 0)
    throw new Error(
      `Say whose report it is with --carrier. The store has ${known}; for any other, say "none"`,
    );
  if (wanted === undefined || wanted === 'none') return undefined;
  const carrier = carriers.find(({ id }) => id.toLowerCase() === wanted.toLowerCase());
  if (!carrier) throw new Error(`There is no carrier "${wanted}". The store has ${known}`);
  return carrier;
}

async function* batchesOf(lines: AsyncIterable<ReportLine>): AsyncGenerator<ReportLine[]> {
  let [batch, bytes]: [ReportLine[], number] = [[], 0];
  for await (const line of lines) {
    const size = Buffer.byteLength(JSON.stringify(line.observation));
    if (batch.length === MAX_BATCH || bytes + size > MAX_BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(line);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}

/** Exits non-zero if no row had a known code, or if a row could not be kept. */
export async function importReport(file: string, options: ImportOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const carrier = chooseCarrier(await api.all('GET /carriers'), options.carrier);
  const hasZone = Boolean(options.timezone ?? carrier?.timezone);
  if (!options.json) console.error('Checking every row before any is sent.');
  const report = await withAnswers(options, (answered) =>
    readReport(file, { ...answered, hasZone, hasCarrier: carrier !== undefined }),
  );
  if (!options.json) printFileSummary(report.summary);
  if (options.preview) {
    if (options.json) printJson({ observations: report.observations, file: report.summary });
    else console.log(`It has ${report.observations} observations. Nothing was sent.`);
    return;
  }

  const total = report.observations;
  const summary = emptySummary(report.skippedRows);
  const line = progressLine();
  const showProgress = (isLast: boolean): void => {
    const { sent } = summary;
    if (!options.json) line(`${progressBar(Math.min(1, sent / total))}  ${sent} of ${total} sent`, isLast);
  };
  const source = { source: 'carrier', carrier: carrier?.id, timezone: options.timezone, bulk: true } as const;
  let lastSent: RowPlace | undefined;
  try {
    for await (const batch of batchesOf(report.lines())) {
      showProgress(false);
      const body = { ...source, observations: batch.map(({ observation }) => observation) };
      const { data } = await api.call('POST /shipping/observations', { body });
      for (const [at, reportLine] of batch.entries()) {
        const receipt = data[at];
        if (!receipt) throw new Error('Sanad did not answer for every row');
        addReceipt(summary, reportLine, receipt);
        lastSent = reportLine;
      }
    }
  } catch (error) {
    const reached = `${summary.sent} of ${total} were sent${lastSent ? `, up to ${rowNameInSentence(lastSent)}` : ''}`;
    throw new Error(
      `${printable(messageOf(error))}\n${reached}. It is safe to run this again: repeats are dropped`,
      { cause: error },
    );
  } finally {
    showProgress(true);
  }
  console.log(options.json ? JSON.stringify({ ...summary, file: report.summary }) : describeSummary(summary));
  if (summary.unknown === summary.sent || summary.outcomes.over_limit > 0) process.exitCode = 1;
}
