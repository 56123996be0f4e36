import { canSallaRefund } from '@sanad/salla';
import type { Entry } from '../journal/entry';
import type { Journal, NewOperation } from '../journal/journal';
import { type JournalTotals, ofKind } from '../journal/journal-totals';
import type { Operation } from '../journal/operation';
import { splitBreakdown } from '../journal/share-refund';

/** The share of a refund that goes back through one payment. A part `via` `outside` is for a person to pay. */
export type RefundPart = Pick<Operation, 'via' | 'minor'> &
  Partial<Pick<Operation, 'provider' | 'method' | 'concerns'>>;

/** How a capture can be paid back. What Salla shows as paid beside its transactions, such as store credit, it cannot refund. */
export function routeOf(capture: Entry, captures: Entry[]): Operation['via'] {
  const { provider, source, method, is_refundable } = capture;
  if (provider) return 'provider';
  const isInSalla =
    source === 'salla_transaction' ||
    (source === 'salla_order' && !captures.some((other) => other.source === 'salla_transaction'));
  return isInSalla && (is_refundable ?? canSallaRefund(method)) ? 'salla' : 'outside';
}

/** What is left to refund of each capture. A refund that names none is taken from the first ones of its own kind. */
export function roomByCapture({ counted, refunding }: JournalTotals, captures: Entry[]): Map<Entry, number> {
  const rooms = new Map(captures.map((capture) => [capture, capture.minor ?? 0]));
  const refunds = [
    ...ofKind(counted, 'refund').map(({ minor, concerns, source }) => ({
      minor: minor ?? 0,
      concerns,
      via: source,
    })),
    ...refunding,
  ];
  const named = (concerns: string | null | undefined): Entry[] =>
    captures.filter(({ reference }) => concerns && reference === concerns);
  for (const { minor, concerns, via } of refunds.sort(
    (a, b) => named(b.concerns).length - named(a.concerns).length,
  )) {
    const route = via.startsWith('salla') ? 'salla' : via;
    const ofItsKind = captures.filter((capture) => routeOf(capture, captures) === route);
    let left = minor;
    for (const capture of [...named(concerns), ...ofItsKind, ...captures]) {
      const taken = Math.min(left, rooms.get(capture) ?? 0);
      rooms.set(capture, (rooms.get(capture) ?? 0) - taken);
      left -= taken;
    }
  }
  return rooms;
}

/** Takes `minor` from one option if one has room for it all, or else from each in turn. The rest is for a person. */
export function fill(options: RefundPart[], minor: number): RefundPart[] {
  const whole = options.find((option) => option.minor >= minor);
  if (whole) return [{ ...whole, minor }];
  let left = minor;
  const parts = options.flatMap((option) => {
    const taken = Math.min(left, option.minor);
    left -= taken;
    return taken > 0 ? { ...option, minor: taken } : [];
  });
  return left > 0
    ? [...parts, { via: 'outside', minor: left, provider: null, method: null, concerns: null }]
    : parts;
}

/** One refund for each part, with its share of the breakdown. */
export function divideRefund(refund: Omit<NewOperation, 'via'>, parts: RefundPart[]): NewOperation[] {
  const amounts = parts.map(({ minor }) => minor);
  const breakdowns = refund.breakdown && parts.length > 1 ? splitBreakdown(refund.breakdown, amounts) : [];
  return parts.map((part, at) => ({ ...refund, ...part, breakdown: breakdowns[at] ?? refund.breakdown }));
}

/** The other parts of a refund that is split across payments. */
export const otherPartsOf = ({ operations }: Pick<Journal, 'operations'>, refund: Operation): Operation[] =>
  operations.filter(({ id, split_id }) => split_id && split_id === refund.split_id && id !== refund.id);

/** Adds further parts to a refund. One that needs approval waits with it. */
export function addParts(journal: Journal, refund: Operation, parts: NewOperation[]): Operation[] {
  if (parts.length === 0) return [];
  const { split_id = refund.id, asked_by, asker_issuers, approved_by } = refund;
  journal.amend(refund, { split_id });
  return parts.map((part) => {
    const ready = part.via === 'outside' ? 'to_record' : 'pending';
    const state = refund.state === 'awaiting_approval' ? refund.state : ready;
    return journal.ask({ ...part, state, split_id, asked_by, asker_issuers, approved_by });
  });
}
