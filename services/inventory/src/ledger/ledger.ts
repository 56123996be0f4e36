import type { Instant, Movement, Shortage, StockLevel } from '@sanad/contracts';
import type { Cause } from '@sanad/messaging';
import { type Refusal, refuse } from '@sanad/refusals';
import { isSallaItem } from '@sanad/salla';
import type { Catalog } from '../catalog/catalog';
import { locationName, mirrors, type StoreCopy } from '../store-copy/store-copy';
import { allow, allowancesFor, dropExpiredAllowances, misbookedOf, spend } from './allowances';
import {
  type Balance,
  emptyBalance,
  keyOf,
  type Place,
  positionOf,
  RELOCATION_HOLD,
  shortOf,
  uncoveredOf,
  unitsOf,
} from './balance';
import { offsetSurplus, undoMisbooking } from './correct-salla';
import type { Policy } from './policy';
import { believedInSalla, explainSurplus, queueForPush, withhold } from './salla-side';

export interface Author {
  actor: string;
  cause: Cause;
}

/** A change to one balance. The numbers are deltas, and `units` is what physically came or left. */
export interface Entry {
  reason: string;
  reference: string | null;
  units?: number;
  held?: number;
  blocked?: number;
  safety_stock?: number;
  adjustment?: number;
  /** When it happened, if not now. */
  at?: Instant;
  salla_applies?: boolean;
  /** These units came back from what may be one of Salla's orders, so Salla may restock them by itself. */
  salla_may_restock?: boolean;
}

export interface Touched {
  before: Balance;
  cause: Cause;
  movements: Movement[];
}

/** The one door for stock: every change to a figure is a movement made here. It knows no database and no clock. */
export class Ledger {
  readonly touched = new Map<Balance, Touched>();
  private readonly balances = new Map<string, Balance>();
  private readonly loadedItems = new Set<string>();

  constructor(
    readonly store: StoreCopy,
    public policy: Policy,
    private readonly catalog: Pick<Catalog, 'nameOf'>,
    readonly now: Instant,
  ) {}

  lacks(item: string): boolean {
    return !this.loadedItems.has(item);
  }

  /** Takes in stored balances, and gives its own copy of each. `wholeItems` are the items whose every balance is among them. */
  take(stored: Balance[], wholeItems: string[] = []): Balance[] {
    for (const item of wholeItems) this.loadedItems.add(item);
    return stored.map((balance) => {
      const existing = this.balances.get(keyOf(balance)) ?? balance;
      this.balances.set(keyOf(balance), existing);
      return existing;
    });
  }

  /** One that does not exist reads as empty, and is stored only if something happens to it. */
  at(place: Place): Balance {
    let balance = this.balances.get(keyOf(place));
    if (!balance) {
      if (this.lacks(place.item)) throw new Error(`The balances of ${place.item} were not loaded`);
      balance = { ...emptyBalance(place), ...this.marginsOf(place) };
      this.balances.set(keyOf(place), balance);
    }
    return balance;
  }

  level(balance: Balance): StockLevel {
    return levelOf(balance, mirrors(this.store, balance.item));
  }

  /** The names that a person knows an item and a location by. */
  names({ item, location }: Place): { product: string; location: string } {
    return { product: this.catalog.nameOf(item), location: locationName(this.store, location) };
  }

  /** Such as `"Dates 1 kg" at Riyadh`. */
  label(place: Place): string {
    const { product, location } = this.names(place);
    return `"${product}" at ${location}`;
  }

  /** Undefined if nothing is short. */
  refuseShortages(action: 'remove' | 'block' | 'reserve', shortages: Shortage[]): Refusal | undefined {
    const [first] = shortages;
    if (!first) return undefined;
    const params = { ...first, ...this.names(first), lines: shortages.length };
    const reason = shortages.length > 1 ? 'stock_too_low_for_lines' : (`stock_too_low_to_${action}` as const);
    return refuse(reason, params, { shortages });
  }

  /** Call before changing a balance in any way. */
  touch(balance: Balance, by: Author): Touched {
    let touched = this.touched.get(balance);
    if (touched) return touched;
    touched = { before: { ...balance }, cause: by.cause, movements: [] };
    this.touched.set(balance, touched);
    if (balance.version === 0) {
      // `at` showed the policy's margins on this new balance. Now they are booked, as a movement.
      balance.safety_stock = balance.adjustment = 0;
      this.conform(balance, by);
    }
    return touched;
  }

  /** For what Sanad decides. The rule that allowed it has checked the stock already, so an oversell here is a bug. */
  post(balance: Balance, entry: Entry, by: Author): Movement {
    const [short, owed] = [shortOf(balance), balance.owed];
    const movement = this.recordWithoutChange(balance, entry, by);
    if (shortOf(balance) > short || balance.owed > owed)
      throw new Error(`A ${entry.reason} would oversell ${balance.item} at ${balance.location}`);
    return movement;
  }

  /** For what has happened, whether or not stock covers it. What it lacks shows as short. */
  recordWithoutChange(balance: Balance, entry: Entry, by: Author): Movement {
    const { movements } = this.touch(balance, by);
    const { held = 0, blocked = 0, safety_stock = 0, adjustment = 0, salla_applies = false } = entry;
    const units = balance.unlimited ? 0 : (entry.units ?? 0);
    const { on_hand, owed } = balance;
    const [position, unitsAfter] = [positionOf(balance), unitsOf(balance) + units];

    balance.held += held;
    balance.blocked += blocked;
    // Whatever ends a block may have been for the missing units, and a count must never unblock damaged ones in their place.
    if (blocked < 0) balance.missing = Math.max(0, balance.missing + blocked);
    balance.safety_stock += safety_stock;
    balance.adjustment += adjustment;
    balance.on_hand = Math.max(unitsAfter, balance.blocked);
    balance.owed = balance.on_hand - unitsAfter;
    // Instances' clocks differ, and "as of" needs times that never fall.
    const recorded_at =
      balance.moved_at !== null && balance.moved_at > this.now ? balance.moved_at : this.now;
    balance.moved_at = recorded_at;

    const movement = {
      item: balance.item,
      location: balance.location,
      seq: ++balance.last_seq,
      reason: entry.reason,
      delta: balance.on_hand - on_hand,
      quantity_after: balance.on_hand,
      held_delta: held,
      blocked_delta: blocked,
      owed_delta: balance.owed - owed,
      safety_stock_delta: safety_stock,
      adjustment_delta: adjustment,
      actor: by.actor,
      reference: entry.reference,
      salla_applies,
      occurred_at: entry.at !== undefined && entry.at < recorded_at ? entry.at : recorded_at,
      recorded_at,
    };
    movements.push(movement);
    if (entry.reason === RELOCATION_HOLD) balance.unseen += held;
    else if (isSallaItem(balance.item) && !balance.unlimited)
      this.setAgainstSalla(balance, movement, positionOf(balance) - position, units);
    if (entry.salla_may_restock && units > 0) this.allowForReturn(balance, movement, units, by);
    return movement;
  }

  /** Brings a balance in line with the store's policy and stock owner. */
  conform(balance: Balance, by: Author): void {
    const margins = this.marginsOf(balance);
    const safety_stock = margins.safety_stock - balance.safety_stock;
    const adjustment = margins.adjustment - balance.adjustment;
    if (safety_stock !== 0 || adjustment !== 0) {
      const reference = `policy:${this.policy.version}`;
      this.recordWithoutChange(balance, { reason: 'policy', reference, safety_stock, adjustment }, by);
    }
    if (this.isMirrored(balance) && (balance.difference !== 0 || balance.unsent !== 0)) {
      this.touch(balance, by);
      balance.unexplained += balance.difference - balance.unsent;
      balance.difference = balance.unsent = balance.untold = 0;
    }
  }

  /** Call last, for each balance that was touched: what is left to push depends on all that has happened to it. */
  planPush(balance: Balance): void {
    dropExpiredAllowances(balance, this.now);
    if (this.store.pushes_since !== null) undoMisbooking(balance, this.now);
    offsetSurplus(balance);
  }

  /** The ledger owns it, and compares it with a quantity of Salla's. */
  isSetAgainstSalla(balance: Balance): boolean {
    return balance.salla_quantity !== null && !mirrors(this.store, balance.item);
  }

  private isMirrored(balance: Balance): boolean {
    return balance.read_at !== null && mirrors(this.store, balance.item);
  }

  private marginsOf(place: Place): { safety_stock: number; adjustment: number } {
    return mirrors(this.store, place.item)
      ? { safety_stock: 0, adjustment: 0 }
      : this.policy.marginsOf(place);
  }

  /** Keeps the equation in `SallaSide` true. */
  private setAgainstSalla(balance: Balance, movement: Movement, effect: number, units: number): void {
    if (movement.salla_applies) {
      // A read that came after it has it already, and so is explained by it.
      if (movement.occurred_at <= (balance.read_at ?? '')) balance.unexplained -= effect;
      if (movement.occurred_at <= (balance.suspect_at ?? '')) balance.suspect -= effect;
      if (movement.reason === 'return') explainSurplus(balance, effect);
      else if (movement.reference !== null && balance.read_at !== null)
        this.allowForSalla(balance, movement, effect);
    } else if (this.isMirrored(balance)) {
      balance.unexplained -= effect;
    } else if (this.store.pushes_since !== null && balance.read_at !== null) {
      queueForPush(balance, effect, units);
    } else {
      withhold(balance, effect, units);
    }
  }

  /** For what Salla applies itself, and may apply in another way than the ledger. */
  private allowForSalla(balance: Balance, { reason }: Movement, effect: number): void {
    const about = { reference: null, at: this.now };
    if (reason === 'relocation') allow(balance, { cause: 'relocation', units: -2 * effect, ...about });
    // A decrement that is still in Salla's queue may be what it cuts off.
    const left = believedInSalla(balance) - balance.unexplained + Math.min(0, balance.in_flight);
    const belowZero = Math.min(-effect, -left);
    if (belowZero > 0) allow(balance, { cause: 'oversell', units: belowZero, ...about });
  }

  /** The units may come in at another branch than the one where Salla restocks them. */
  private allowForReturn(
    balance: Balance,
    { reference, salla_applies }: Movement,
    units: number,
    by: Author,
  ): void {
    let restockedBySalla = 0;
    for (const other of this.balances.values()) {
      if (other.item !== balance.item) continue;
      const away = [...allowancesFor(other, 'withdrawn'), ...allowancesFor(other, 'cancellation')].filter(
        (allowance) => allowance.reference === reference,
      );
      if (away.length > 0) this.touch(other, by);
      for (const back of spend(other, away, units)) {
        if (back.cause === 'withdrawn') restockedBySalla += back.units;
        else allow(other, { ...back, cause: 'edit' });
      }
    }
    if (!salla_applies && this.isSetAgainstSalla(balance) && units > restockedBySalla)
      allow(balance, { cause: 'return', reference, units: units - restockedBySalla, at: this.now });
  }
}

export interface Stock {
  ledger: Ledger;
  catalog: Catalog;
}

export function levelOf(balance: Balance, isMirrored: boolean): StockLevel {
  const { item, location, unlimited, blocked, safety_stock, adjustment } = balance;
  const unexplained = isMirrored ? balance.unexplained - Math.max(0, misbookedOf(balance, true)) : 0;
  return {
    item,
    location,
    unlimited,
    on_hand: unlimited ? null : balance.on_hand,
    reserved: balance.held - uncoveredOf(balance),
    blocked,
    safety_stock,
    adjustment,
    unexplained,
    short: shortOf(balance),
    available: unlimited ? null : Math.max(0, positionOf(balance) + unexplained),
  };
}
