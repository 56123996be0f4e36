import type { Instant, Movement } from '@sanad/contracts';
import { rowSet } from '@sanad/database';
import { CLOCK_TOLERANCE_MS } from '@sanad/time';
import { queryStore, type StoreScope, StoreTable } from '../common/table.store';
import { type Balance, type Figures, keyOf, type Place, RELOCATION_HOLD } from './balance';

export const BALANCES = new StoreTable<Balance>('balances', ['item', 'location'], {
  item: 'text',
  location: 'text',
  on_hand: 'bigint',
  held: 'bigint',
  blocked: 'bigint',
  owed: 'bigint',
  safety_stock: 'bigint',
  adjustment: 'bigint',
  unlimited: 'boolean',
  last_seq: 'bigint',
  version: 'bigint',
  moved_at: 'timestamptz',
  counted_at: 'timestamptz',
  missing: 'bigint',
  missing_at: 'timestamptz',
  anchored_at: 'timestamptz',
  anchor_doubt: 'bigint',
  doubt_until: 'timestamptz',
  read_at: 'timestamptz',
  salla_quantity: 'bigint',
  quantity_as_sent: 'text',
  unreadable_at: 'timestamptz',
  unexplained: 'bigint',
  suspect: 'bigint',
  suspect_at: 'timestamptz',
  suspect_until: 'timestamptz',
  difference: 'bigint',
  untold: 'bigint',
  unseen: 'bigint',
  unsent: 'bigint',
  in_flight: 'bigint',
  pushable: 'boolean',
  allowances: 'json',
});

export const MOVEMENTS = new StoreTable<Movement>('movements', ['item', 'location', 'seq'], {
  item: 'text',
  location: 'text',
  seq: 'bigint',
  reason: 'text',
  delta: 'bigint',
  quantity_after: 'bigint',
  held_delta: 'bigint',
  blocked_delta: 'bigint',
  owed_delta: 'bigint',
  safety_stock_delta: 'bigint',
  adjustment_delta: 'bigint',
  actor: 'text',
  reference: 'text',
  salla_applies: 'boolean',
  occurred_at: 'timestamptz',
  recorded_at: 'timestamptz',
});

/** Each figure, and the column of its deltas. */
export const DELTAS: Record<keyof Figures, keyof Movement> = {
  on_hand: 'delta',
  held: 'held_delta',
  blocked: 'blocked_delta',
  owed: 'owed_delta',
  safety_stock: 'safety_stock_delta',
  adjustment: 'adjustment_delta',
};

/** The sums of a balance's movements after some moment. The figures go by when each was recorded. */
export interface Tail extends Figures {
  /** These two go by when each happened. */
  units: number;
  salla_effect: number;
  own_units: number;
  own_effect: number;
  /** The units that orders have brought by moving here. */
  relocated: number;
}

type UnitsAt = (balance: Place) => number;

const UNITS = 'delta - owed_delta';
const EFFECT = `${UNITS} - held_delta - blocked_delta - safety_stock_delta + adjustment_delta`;
const SUMS: Record<keyof Tail, string> = {
  ...(Object.fromEntries(
    Object.entries(DELTAS).map(([figure, delta]) => [figure, `sum(${delta})`]),
  ) as Record<keyof Figures, string>),
  units: `sum(${UNITS}) FILTER (WHERE occurred_at > $2)`,
  salla_effect: `sum(${EFFECT}) FILTER (WHERE occurred_at > $2 AND salla_applies)`,
  own_units: `sum(${UNITS}) FILTER (WHERE NOT salla_applies)`,
  own_effect: `sum(${EFFECT}) FILTER (WHERE NOT salla_applies AND reason <> '${RELOCATION_HOLD}')`,
  relocated: `sum(held_delta) FILTER (WHERE held_delta > 0 AND reason = 'relocation')`,
};
const NO_TAIL = Object.fromEntries(Object.keys(SUMS).map((name) => [name, 0])) as unknown as Tail;

const BALANCE_MOVEMENTS =
  'movements WHERE store_id = $1 AND item = wanted.item AND location = wanted.location';

/** Walks a ledger back from its end, so the cost is that of what came after. */
const recordedAfter = (moment: string): string => `${BALANCE_MOVEMENTS}
  AND seq > coalesce((SELECT seq FROM ${BALANCE_MOVEMENTS} AND recorded_at <= ${moment} ORDER BY seq DESC LIMIT 1), 0)`;

export async function tailsAfter(
  scope: StoreScope,
  balances: Balance[],
  after: Instant,
): Promise<(balance: Place) => Tail> {
  const moved = balances.filter(({ moved_at }) => moved_at !== null && moved_at > after);
  if (moved.length === 0) return () => NO_TAIL;
  const wanted = rowSet<Place>({ item: 'text', location: 'text' }, moved, 4);
  const sums = Object.entries(SUMS).map(([name, sum]) => `coalesce(${sum}, 0)::float8 AS ${name}`);
  const rows = await queryStore<Place & Tail>(
    scope,
    `SELECT * FROM (${wanted.select}) AS wanted, LATERAL (SELECT ${sums.join()} FROM ${recordedAfter('$2')} AND recorded_at <= $3) AS tail`,
    // A movement that was recorded in the future, while the clock ran ahead, came before any time that is asked about now.
    after,
    new Date(Date.now() + CLOCK_TOLERANCE_MS),
    ...wanted.parameters,
  );
  const tails = new Map(rows.map((row) => [keyOf(row), row]));
  return (balance) => tails.get(keyOf(balance)) ?? NO_TAIL;
}

/** Runs a query that gives a number of `units` for each balance. */
async function unitsByPlace(scope: StoreScope, sql: string, parameters: unknown[]): Promise<UnitsAt> {
  const rows = await queryStore<Place & { units: number }>(scope, sql, ...parameters);
  const units = new Map(rows.map((row) => [keyOf(row), row.units]));
  return (balance) => units.get(keyOf(balance)) ?? 0;
}

/** The units of what Salla did while it answered each suspect's read, which that read may or may not have had. */
export async function blursOf(scope: StoreScope, balances: Balance[]): Promise<UnitsAt> {
  const moved = balances.filter(({ moved_at, suspect_at }) => suspect_at && (moved_at ?? '') > suspect_at);
  if (moved.length === 0) return () => 0;
  const wanted = rowSet<Pick<Balance, keyof Place | 'suspect_at' | 'suspect_until'>>(
    { item: 'text', location: 'text', suspect_at: 'timestamptz', suspect_until: 'timestamptz' },
    moved,
    2,
  );
  return unitsByPlace(
    scope,
    `SELECT item, location, (
       SELECT coalesce(sum(abs(${EFFECT})), 0)::float8 FROM ${recordedAfter('suspect_at')}
         AND salla_applies AND reference IS NOT NULL AND occurred_at > suspect_at
         AND occurred_at < date_trunc('second', suspect_until) + interval '1 second'
     ) AS units FROM (${wanted.select}) AS wanted`,
    wanted.parameters,
  );
}

/** The effect of the orders from up to `at` that were booked after each balance's movement `last_seq`. */
export async function lateEffectsOf(
  scope: StoreScope,
  reads: (Place & { at: Instant; last_seq: number })[],
): Promise<UnitsAt> {
  if (reads.length === 0) return () => 0;
  const wanted = rowSet({ item: 'text', location: 'text', at: 'timestamptz', last_seq: 'bigint' }, reads, 2);
  return unitsByPlace(
    scope,
    `SELECT item, location, (
       SELECT coalesce(sum(${EFFECT}), 0)::float8 FROM ${BALANCE_MOVEMENTS}
         AND seq > wanted.last_seq AND salla_applies AND reference IS NOT NULL AND occurred_at <= wanted.at
     ) AS units FROM (${wanted.select}) AS wanted`,
    wanted.parameters,
  );
}

export const allBalances = (scope: StoreScope): Promise<Balance[]> => BALANCES.select(scope, '');

export const unsentBalances = (scope: StoreScope): Promise<Balance[]> =>
  BALANCES.select(scope, 'AND unsent <> 0');

/** The balances that Salla counts and that have moved, but not been anchored, since that time. */
export function balancesMovedSince(scope: StoreScope, since: Instant): Promise<Balance[]> {
  const moved = 'AND moved_at > $2 AND salla_quantity IS NOT NULL';
  return BALANCES.select(scope, `${moved} AND (anchored_at IS NULL OR anchored_at < $2)`, since);
}
