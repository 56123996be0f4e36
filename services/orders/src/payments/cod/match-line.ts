import type { Order } from '@sanad/contracts';
import { InvalidMoney, minorOf, toMinor } from '@sanad/money';
import { dueFromCarrier } from '../journal/cash-collection';
import type { Entry } from '../journal/entry';
import type { Journal } from '../journal/journal';

/** Only the first three count as remitted. */
export const OUTCOMES = [
  'matched',
  'short',
  'over',
  'repeated',
  'not_delivered',
  'wrong_parcel',
  'unknown',
  'ambiguous',
  'not_cod',
  'wrong_amount',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Line {
  seq: number;
  row: number;
  waybill: string;
  key: string;
  /** In the order's currency, unless the statement names one. */
  amount: string;
  currency: string | null;
  delivered: boolean;
  outcome: Outcome | null;
  order_id: string | null;
  expected: string | null;
}

export interface Source {
  actor: string;
  statement: string;
  /** The earlier statements that this one is a longer copy of. */
  reissues: string[];
}

const REASON = 'Statement ';

const statementOf = ({ reason }: Entry): string => reason?.slice(REASON.length) ?? '';

/** The statements that have remitted some of an order's cash. */
export const statementsIn = ({ entries }: Journal): string[] =>
  entries.filter(({ kind, source }) => kind === 'remittance' && source === 'statement').map(statementOf);

/** The same sum for the same waybill on another statement is a second instalment, if the order is short by that much. */
function isInstalment(
  journal: Journal,
  order: Order,
  minor: number,
  earlier: Entry[],
  source: Source,
): boolean {
  const repeats = [source.statement, ...source.reissues];
  // One that a person has reversed stays out.
  const stand = earlier.every(({ id }) => journal.standing.some((entry) => entry.id === id));
  return (
    stand &&
    !earlier.some((entry) => repeats.includes(statementOf(entry))) &&
    minor <= dueFromCarrier(journal, order)
  );
}

/** Posts a line's remittance, or says why it moves no money. Null if the order's sums are to decide its outcome. */
export function postLine(journal: Journal, order: Order, line: Line, source: Source): Outcome | null {
  if (!line.delivered) return 'not_delivered';
  if (order.payment_method !== 'cod' || !order.total)
    return Number(line.amount) === 0 ? 'matched' : 'not_cod';
  const { currency } = order.total;
  if ((line.currency ?? currency) !== currency) return 'wrong_amount';
  let minor;
  try {
    minor = toMinor({ amount: line.amount, currency });
  } catch (error) {
    if (error instanceof InvalidMoney) return 'wrong_amount';
    throw error;
  }
  // A carrier lists a parcel that came back with nothing against it.
  if (minor === 0) return null;
  const key = `statement:${line.key}:${minor}`;
  const earlier = journal.entries.filter((entry) => entry.key === key && entry.kind === 'remittance');
  if (earlier.length > 0 && !isInstalment(journal, order, minor, earlier, source)) return 'repeated';
  journal.post({
    kind: 'remittance',
    source: 'statement',
    method: 'cod',
    minor,
    currency,
    key,
    reference: line.waybill,
    reason: REASON + source.statement,
    actor: source.actor,
  });
  return null;
}

/** Judged by the whole order, since its cash may be spread over several parcels. */
export function outcomeFor({ payments }: Order): Outcome {
  const cod = payments?.cod;
  const gap = minorOf(cod?.remitted) - (cod?.state === 'due' ? 0 : minorOf(cod?.amount));
  return gap === 0 ? 'matched' : gap < 0 ? 'short' : 'over';
}

/** The waybills that statements list as not delivered, after this line. A later payment for one takes it off. */
export function listedUndeliveredAfter(listed: string[] = [], { key, amount, outcome }: Line): string[] {
  const others = listed.filter((waybill) => waybill !== key);
  if (outcome === 'not_delivered') return [...others, key];
  return outcome === null && Number(amount) > 0 ? others : listed;
}
