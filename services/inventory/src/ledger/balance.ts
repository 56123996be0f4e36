import type { Instant } from '@sanad/contracts';

export interface Place {
  item: string;
  location: string;
}

/** Each of these is the sum of its deltas in the ledger. */
export interface Figures {
  on_hand: number;
  /** What orders and reservations hold, whether or not stock covers it. */
  held: number;
  blocked: number;
  /** Units that left while the ledger did not have them. The next to come in pay them off. */
  owed: number;
  safety_stock: number;
  adjustment: number;
}

/** Salla's quantity now = position + unseen − unsent − in_flight + difference + unexplained. */
export interface SallaSide {
  /** The last read, which is the truth as of its time. */
  salla_quantity: number | null;
  read_at: Instant | null;
  /** What Salla last gave, if that was no whole number. */
  quantity_as_sent: string | null;
  /** When Salla last listed it with a quantity that could not be read. */
  unreadable_at: Instant | null;
  /** Up to this time, whatever Salla did is in the anchor. Null if the ledger's own figure opened it. */
  anchored_at: Instant | null;
  /** How far off the anchor may be, because of orders that its read may or may not have had. */
  anchor_doubt: number;
  /** When that read was answered. Salla may have looked at any time until then. */
  doubt_until: Instant | null;
  /** What the last read showed that nothing known explains. An order that we have yet to learn of may. */
  unexplained: number;
  /** The same as of an earlier read, which waits for an order sweep to pass it. */
  suspect: number;
  suspect_at: Instant | null;
  /** When that read was answered. */
  suspect_until: Instant | null;
  /** What Salla is known to differ by: outside changes, and our own that were never pushed. */
  difference: number;
  /** The effect of the holds, blocks and margins that were never pushed. An anchor must not take it for stock. */
  untold: number;
  /** What is held for relocations. Salla is never told, since it takes those units itself when an order moves. */
  unseen: number;
  unsent: number;
  in_flight: number;
  pushable: boolean;
  allowances: readonly Allowance[];
}

export interface Balance extends Place, Figures, SallaSide {
  unlimited: boolean;
  last_seq: number;
  version: number;
  moved_at: Instant | null;
  /** Up to this time, whatever came or left is in a count. */
  counted_at: Instant | null;
  /** The part of `blocked` that a warehouse could not find, and when it last said so. */
  missing: number;
  missing_at: Instant | null;
}

/** The reason of the movements that make up `unseen`. */
export const RELOCATION_HOLD = 'relocation_hold';

export const NOTHING_TO_COMPARE = {
  anchored_at: null,
  counted_at: null,
  anchor_doubt: 0,
  doubt_until: null,
  unexplained: 0,
  suspect: 0,
  suspect_at: null,
  suspect_until: null,
  difference: 0,
  untold: 0,
  unsent: 0,
  allowances: [],
};

export const emptyBalance = ({ item, location }: Place): Balance => ({
  item,
  location,
  on_hand: 0,
  held: 0,
  blocked: 0,
  owed: 0,
  safety_stock: 0,
  adjustment: 0,
  unlimited: false,
  last_seq: 0,
  version: 0,
  moved_at: null,
  missing: 0,
  missing_at: null,
  salla_quantity: null,
  read_at: null,
  quantity_as_sent: null,
  unreadable_at: null,
  unseen: 0,
  in_flight: 0,
  pushable: false,
  ...NOTHING_TO_COMPARE,
});

/** A location's id has no space. */
export const keyOf = ({ item, location }: Place): string => `${location} ${item}`;

export const subjectOf = ({ item, location }: Place): string => `stock:${location}:${item}`;

/** The units that the books say exist. Negative only while some are owed. */
export const unitsOf = ({ on_hand, owed }: Figures): number => on_hand - owed;

/** Units on the shelf that nobody holds. */
export const freeOf = (figures: Figures): number => unitsOf(figures) - figures.blocked - figures.held;

/** Available to sell, and below zero if more is promised than there is. */
export const positionOf = (figures: Figures): number =>
  freeOf(figures) - figures.safety_stock + figures.adjustment;

/** A policy that adds units, such as for a pre-order, covers the holds that it let in. */
export const uncoveredOf = (balance: Balance): number =>
  balance.unlimited
    ? 0
    : Math.max(0, balance.held - (balance.on_hand - balance.blocked) - Math.max(0, balance.adjustment));

export const shortOf = (balance: Balance): number =>
  balance.unlimited ? 0 : uncoveredOf(balance) + balance.owed;

/**
 * Units by which Salla may come to differ from the ledger through its own handling of an order. Salla never says
 * what it did, so a difference that fits an allowance is put down to it, and is never taken for real stock.
 */
export interface Allowance {
  /**
   * `return`: Sanad has restocked the units, and Salla may too. `cancellation`: Salla may restock units that are still away.
   * `edit`: Salla's order has other quantities than what ships. `relocation`: Salla may move quantities the other way.
   * `oversell`: Salla may have stopped at zero. `withdrawn`: a cancellation's units, which Sanad has taken off sale again.
   */
  cause: 'return' | 'edit' | 'relocation' | 'oversell' | 'cancellation' | 'withdrawn';
  reference: string | null;
  /** How many more Salla may have. Negative for fewer. */
  units: number;
  at: Instant;
  /** A read since `at` has been compared with every order up to that read. */
  checked: boolean;
}
