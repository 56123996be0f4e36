import type { Side } from '@sanad/contracts';
import type { LineStock, StockExtract } from '@sanad/extracts';
import { secondsAfter } from '@sanad/time';
import { type Difference, joinFirstTen, type OrderSnapshot, subjectOf } from './difference';

export const STOCK_KINDS = [
  'reservation_differs',
  'shipped_differs',
  'reservation_orphaned',
  'reservation_copy_behind',
];

type Units = Omit<LineStock, 'id'>;

interface Gap {
  name: string;
  asked: Units;
  /** Undefined for a line that inventory has never received. */
  booked: Units | undefined;
}

const NOTHING: Units = { wanted: 0, shipped: 0 };

const describe = ({ wanted, shipped }: Units): string => `${wanted - shipped} held, ${shipped} shipped`;

/** The lines on which inventory's copy differs from the order, or else the items on which the ledger differs from that copy. */
function gapsBetween(asked: LineStock[] | null, { claim, unbooked }: StockExtract): Gap[] {
  const unitsOf = (lines: LineStock[]): Map<string, Units> =>
    new Map(lines.map(({ id, ...units }) => [id, units]));
  const [ours, theirs] = [unitsOf(asked ?? []), unitsOf(claim?.lines ?? [])];
  const missing = (asked ? [...new Set([...ours.keys(), ...theirs.keys()])] : [])
    .map((id) => ({ name: `line ${id}`, asked: ours.get(id) ?? NOTHING, booked: theirs.get(id) }))
    .filter((gap) => describe(gap.asked) !== describe(gap.booked ?? NOTHING));
  if (missing.length > 0) return missing;
  return unbooked.map(({ item, held, shipped, ...gap }) => ({
    name: `item ${item}`,
    asked: gap.asked,
    booked: { wanted: held + shipped, shipped },
  }));
}

const sidesOf = ({ order, now }: OrderSnapshot, orders: string, ledger: string): Side[] => [
  { source: 'orders', value: orders, at: order.updated_at },
  { source: 'ledger', value: ledger, at: now },
];

/** One lost message changes both figures, and is one discrepancy. */
function differenceOf(snapshot: OrderSnapshot, gaps: Gap[]): Difference {
  const isShipped = gaps.some(({ asked, booked = NOTHING }) => asked.shipped !== booked.shipped);
  const ours = joinFirstTen(gaps.map(({ name, asked }) => `${name}: ${describe(asked)}`));
  const theirs = joinFirstTen(
    gaps.map(({ name, booked }) => `${name}: ${booked ? describe(booked) : 'never told'}`),
  );
  return {
    kind: isShipped ? 'shipped_differs' : 'reservation_differs',
    subject: subjectOf(snapshot.order),
    severity: 'serious',
    detail: `The order has ${ours}. The ledger has ${theirs}`,
    sides: sidesOf(snapshot, ours, theirs),
  };
}

function compareReservation(
  snapshot: OrderSnapshot,
  { id, version, state, held }: StockExtract['reservations'][number],
): Difference | [] {
  const { order, deadlines } = snapshot;
  const subject = subjectOf(order, 'reservation', id);
  if (order.reservation?.id === id && order.reservation.version < version)
    return {
      kind: 'reservation_copy_behind',
      subject,
      severity: 'warning',
      detail: `Reservation ${id} is at version ${version}, and the order has version ${order.reservation.version}`,
      sides: sidesOf(snapshot, `version ${order.reservation.version}`, `version ${version}, ${state}`),
    };
  if (!order.wants_no_stock || held === 0) return [];
  return {
    kind: 'reservation_orphaned',
    subject,
    severity: 'serious',
    detail: `The order is cancelled, and reservation ${id} still holds ${held}`,
    sides: sidesOf(snapshot, 'cancelled', `${held} held`),
    dueAt: secondsAfter(order.updated_at, deadlines.reservation_release),
  };
}

/** Reservations and shipped quantities, between an order and the ledger. */
export function compareStock(snapshot: OrderSnapshot, stock: StockExtract): Difference[] {
  const { order } = snapshot;
  const ofReservations = stock.reservations.flatMap((reservation) =>
    compareReservation(snapshot, reservation),
  );
  // Once its own reservation is released, the order sends inventory its final quantities anyway.
  const isOrphaned = ofReservations.some(
    ({ kind, subject }) =>
      kind === 'reservation_orphaned' &&
      subject === subjectOf(order, 'reservation', order.reservation?.id ?? ''),
  );
  const gaps = isOrphaned ? [] : gapsBetween(order.stock, stock);
  return gaps.length > 0 ? [differenceOf(snapshot, gaps), ...ofReservations] : ofReservations;
}
