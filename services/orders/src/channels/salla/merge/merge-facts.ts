import type { ObservedFields, ObservedLine, OrderObservation, Proof } from '@sanad/contracts';
import { compareObservations } from './rank';
import { claimOf, firstStatusesIn, showsDeposit, showsUncheckedTransfer } from './status-evidence';

/** The observations of one order that still decide something. */
export interface SallaFacts {
  /** Highest ranked first. Each is the best source of at least one field, or is the first delivery or return. */
  observations: OrderObservation[];
  proven: Proof;
}

/**
 * Adds an observation. The result is the same for any order and any repeats, because an observation is
 * dropped only when better ones carry all of its fields, and those can be displaced only by better ones still.
 */
export function addObservation(facts: SallaFacts | undefined, seen: OrderObservation): SallaFacts {
  if (!facts) return { observations: [seen], proven: seen.proves };
  const covered = new Set<string>();
  const isRepeat = facts.observations.some((stored) => compareObservations(stored, seen) === 0);
  const ranked = [...facts.observations, ...(isRepeat ? [] : [seen])].sort((a, b) =>
    compareObservations(b, a),
  );
  const { delivered, returning } = firstStatusesIn(ranked);
  const observations = ranked.filter((observation) => {
    const coveredBefore = covered.size;
    for (const field of fieldsCarriedBy(observation)) covered.add(field);
    return covered.size > coveredBefore || observation === delivered || observation === returning;
  });
  const ever = (milestone: 'paid' | 'shipped' | 'delivered'): boolean =>
    facts.proven[milestone] || seen.proves[milestone];
  const paid = [facts.proven.paid_at_least, seen.proves.paid_at_least].filter((minor) => minor !== null);
  return {
    observations,
    proven: {
      paid: ever('paid'),
      shipped: ever('shipped'),
      delivered: ever('delivered'),
      partly_refunded: false,
      refunded: false,
      paid_at_least: paid.length > 0 ? Math.max(...paid) : null,
    },
  };
}

function* fieldsCarriedBy(seen: OrderObservation): Generator<string> {
  const { fields, lines, lines_are } = seen;
  yield 'the order exists';
  // A later status, such as `canceled`, may leave these open.
  for (const question of ['shipped', 'delivered', 'accepted'] as const)
    if (claimOf(seen, question) !== undefined) yield `whether it was ${question}`;
  if (showsUncheckedTransfer(seen)) yield 'that its transfer was unchecked';
  if (showsDeposit(seen)) yield 'its deposit';
  if (lines_are === 'all') yield 'which lines it has';
  for (const [name, value] of Object.entries(fields)) if (value !== null) yield name;
  for (const line of lines) {
    for (const [name, value] of Object.entries(line))
      if (value !== null) yield `${lines_are === 'parcel' ? 'parcel' : 'line'} ${line.id} ${name}`;
  }
}

/** Fills the gaps of `better` from `worse`. */
function fill<T extends object>(better: T, worse: T): T {
  const filled = { ...better };
  for (const name of Object.keys(worse) as (keyof T)[]) filled[name] ??= worse[name];
  return filled;
}

export function mergedFields({ observations }: SallaFacts): ObservedFields {
  return observations.map((seen) => seen.fields).reduce(fill);
}

/** The lines of the best full list, plus any that better, partial lists add. */
export function mergedLines({ observations }: SallaFacts): ObservedLine[] {
  const byId = new Map<string, ObservedLine>();
  // A parcel may hold only part of a line, so however new it is, it only fills gaps.
  const ofParcel = (seen: OrderObservation): number => Number(seen.lines_are === 'parcel');
  for (const line of observations
    .toSorted((a, b) => ofParcel(a) - ofParcel(b))
    .flatMap((seen) => seen.lines)) {
    const better = byId.get(line.id);
    byId.set(line.id, better ? fill(better, line) : line);
  }
  const fullAt = observations.findIndex((seen) => seen.lines_are === 'all');
  const listings =
    fullAt < 0 ? observations : [...observations.slice(fullAt, fullAt + 1), ...observations.slice(0, fullAt)];
  const ids = new Set(listings.flatMap((seen) => seen.lines.map((line) => line.id)));
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}

const NOBODY = {
  customer_name: null,
  customer_phone: null,
  customer_email: null,
  receiver: null,
  address: null,
  national_address: null,
};

export const withoutDetails = ({ observations, proven }: SallaFacts): SallaFacts => ({
  observations: observations.map((seen) => ({ ...seen, fields: { ...seen.fields, ...NOBODY } })),
  proven,
});
