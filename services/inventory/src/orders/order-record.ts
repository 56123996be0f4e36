import type { Instant, OrderStock } from '@sanad/contracts';
import type { Part } from '../catalog/catalog';
import type { Place } from '../ledger/balance';

/** What is known of which stock a line takes, and how. */
export interface Match {
  line_id: string;
  item: string | null;
  item_by: 'order' | 'sku' | 'mapping' | 'person' | null;
  /** What a unit moved when it was matched. A bundle that changes later changes no order. */
  parts: Part[] | null;
  location: string | null;
  location_by: 'order' | 'branch_filter' | 'only_location' | 'person' | null;
  /** Why it moves nothing yet. */
  unmatched: 'item_unknown' | 'sku_ambiguous' | 'components_unknown' | 'location_unknown' | null;
}

/** A change in what an order holds or has taken, and when it happened. */
export interface Step {
  at: Instant;
  held: number;
  units: number;
}

/** Units that left one balance, and how many of them are back on any shelf. */
export interface Departure extends Place {
  shipped: number;
  returned: number;
}

/** What the ledger has booked at one balance for the units that Salla sold. */
export interface Total extends Departure {
  ordered: number;
  held: number;
  /** Those that make up `held` and `shipped`. Empty if the order was over before the anchor. */
  steps: Step[];
}

/** The same for the units that go out beyond the order. */
export interface Reship extends Departure {
  held: number;
  since: Instant;
  /** When the last of them left. */
  left_at: Instant;
}

/** Units that came back to one balance. A unit may be in both figures. */
export interface Restock extends Place {
  /** By the order's own report, as far as that has been counted. */
  reported: number;
  by_hand: number;
  /** Units that the order or a hand, and not its `return` step, has marked on a reservation's line there. */
  marked: number;
  /** Those of `reported` that somebody else had taken back. */
  matched: number;
}

export interface Booked {
  totals: Total[];
  reships: Reship[];
  restocks: Restock[];
}

/** The answer to the order's last `relocation.hold`. */
export interface RelocationRecord {
  id: string;
  ask_id: string;
  location: string;
  since: Instant;
  /** Why nothing is held. */
  refusal: string | null;
  /** `had` is what the order had there already. What it gains beyond that comes off the hold. */
  lines: { item: string; quantity: number; had: number; held: number }[];
}

export interface OrderRecord extends Booked {
  order_id: string;
  /** The newest report of the orders service. One stored under the command's first schema lacks the later fields. */
  claim: OrderStock;
  matches: Match[];
  /** Those that have held the units of another channel's order. */
  reservation_ids: string[];
  holding: boolean;
  /** When its unmatched lines become a finding. Null if it has none that matter. */
  unmatched_at: Instant | null;
  locate_asked: boolean;
  relocation: RelocationRecord | null;
}

export const isHolding = ({ totals, reships }: Booked, relocation: RelocationRecord | null): boolean =>
  [...totals, ...reships, ...(relocation?.lines ?? [])].some(({ held }) => held > 0);
