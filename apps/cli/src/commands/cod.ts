import type { CodView, LineView } from '@sanad/contracts/api';
import { previewOfStatement, readStatement, type Statement } from '@sanad/sheets';
import type { Answers } from '@sanad/tabular';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { connectToStore, type StoreOptions, type StoreQuery } from '../api/connect';
import { orderNumbersIn } from '../api/find-order';
import { printJson, printLines, printTable, type Row } from '../print';
import { printFileSummary, withAnswers } from './file-questions';

/** Each list is cut to this many rows. `--json` has them all. */
const ROWS_SHOWN = 50;

/** The outcomes whose lines are listed. */
const HEADINGS = {
  short: 'Short: the carrier has remitted less than it collected',
  over: 'Over: it has remitted more than it collected',
  repeated:
    'Repeated: this sum was remitted for this waybill before, and is not a second instalment, so it counts once',
  wrong_parcel:
    "Wrong parcel: this is a return's waybill, so nothing was recorded. Ask the carrier which parcel it means",
  unknown: 'Unknown: no order has this waybill. Import it again once one has',
  ambiguous: 'Ambiguous: several orders have this waybill',
  not_cod: 'Not cash on delivery: the order was paid otherwise',
  wrong_amount: "Wrong amount: it is not in the order's currency, or has more decimals than that",
  not_delivered: 'Not delivered: the statement says so, and nothing was recorded as remitted',
} satisfies Record<Exclude<LineView['outcome'], 'matched' | null>, string>;

function printShortList(title: string, header: string[], rows: Row[]): void {
  if (rows.length === 0) return;
  console.log(`\n${title} (${rows.length})`);
  printTable(header, rows.slice(0, ROWS_SHOWN));
  if (rows.length > ROWS_SHOWN) console.log(`and ${rows.length - ROWS_SHOWN} more, which --json lists`);
}

const COD_HEADER = ['ORDER', 'CARRIER', 'WAYBILL', 'STATE', 'COLLECTED', 'AMOUNT', 'OUTSTANDING'];

export const codStateOf = ({ state, before_connection }: CodView): string =>
  before_connection ? 'before_connection' : state;

const codRow = (cod: CodView): Row => [
  cod.reference ?? cod.order_id,
  cod.carriers.join(', ') || null,
  cod.waybills.join(', ') || null,
  codStateOf(cod),
  cod.collected_at,
  `${cod.amount.currency} ${cod.amount.amount}`,
  cod.outstanding.amount,
];

interface StatementOptions extends StoreOptions, Answers {
  amountColumn?: string;
  reference?: string;
  preview?: boolean;
  actor: string;
}

/** Exits 1 if anything needs a look. */
export async function importStatement(file: string, options: StatementOptions): Promise<void> {
  const statement = await withAnswers(options, (answered) => readStatement(file, answered));
  const preview = previewOfStatement(statement);
  if (!options.json) {
    printFileSummary(statement.summary);
    const sums = preview.remitted.map(({ amount, currency }) => `${currency ?? ''} ${amount}`.trim());
    console.log(
      `${preview.lines} lines remit ${sums.join(' and ') || 'nothing'}. Not delivered: ${preview.not_delivered}.`,
    );
  }
  if (!options.preview) await sendStatement(file, statement, options);
  else if (options.json) printJson(preview);
}

async function sendStatement(
  file: string,
  { lines, summary }: Statement,
  options: StatementOptions,
): Promise<void> {
  const { api } = await connectToStore(options);
  const body = {
    name: basename(file)
      .replace(/\p{Cc}/gu, ' ')
      .slice(0, 200)
      .toWellFormed(),
    actor: options.actor,
    reference: options.reference,
    lines,
  };
  const { id, is_repeat } = await api.call('POST /cod/statements', { body });

  let statement = await api.call('GET /cod/statements/{id}', { id });
  for (let waitMs = 100; statement.state === 'matching'; waitMs = Math.min(2_000, waitMs * 1.5)) {
    await setTimeout(waitMs);
    statement = await api.call('GET /cod/statements/{id}', { id });
  }
  const outcomes = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
  const listed = new Map<string, LineView[]>();
  for (const outcome of outcomes)
    listed.set(
      outcome,
      statement.outcomes[outcome]
        ? await api.all('GET /cod/statements/{id}/lines', { id, query: { outcome } })
        : [],
    );
  const missing = await api.all('GET /cod/statements/{id}/missing', { id });
  const overdue = await api.all('GET /cod', { query: { state: 'overdue' } });
  // Carriers list their returned parcels as a matter of course.
  const faults = [...listed].flatMap(([outcome, rows]) => (outcome === 'not_delivered' ? [] : rows));
  if ([faults, missing, overdue].some((list) => list.length > 0)) process.exitCode = 1;
  if (options.json) {
    printJson({ ...statement, is_repeat, ...Object.fromEntries(listed), missing, overdue, file: summary });
    return;
  }

  const { lines: matched = 0, amount = '0.00' } = statement.outcomes.matched ?? {};
  printLines([
    is_repeat && `This statement was imported before, as ${statement.name ?? id}. Nothing counts twice.`,
    is_repeat &&
      statement.outcomes.short &&
      "If it is a second payout with the same lines, add --reference with the carrier's number for it.",
    `${matched} of ${lines.length} lines match, for ${amount}.`,
  ]);
  const numberOf = await orderNumbersIn(
    api,
    [...listed.values()].flatMap((rows) => rows.slice(0, ROWS_SHOWN)),
  );
  for (const outcome of outcomes)
    printShortList(
      HEADINGS[outcome],
      ['ROW', 'WAYBILL', 'ORDER', 'ON THE STATEMENT', 'TO COLLECT'],
      (listed.get(outcome) ?? []).map((line) => [
        line.row,
        line.waybill,
        numberOf(line.order_id),
        line.amount,
        line.expected,
      ]),
    );
  printShortList(
    'Missing: collected before the last parcel on it, and not on it',
    COD_HEADER,
    missing.map(codRow),
  );
  printShortList('Overdue: collected, and not remitted in time', COD_HEADER, overdue.map(codRow));
}

export async function listCod(options: StoreOptions & StoreQuery<'GET /cod'>): Promise<void> {
  const { api } = await connectToStore(options);
  const orders = await api.all('GET /cod', { query: { state: options.state } });
  if (options.json) printJson(orders);
  else if (orders.length === 0) console.log(`No order's cash is ${options.state}.`);
  else printTable(COD_HEADER, orders.map(codRow));
}
