import type { Instant, RelocatedUnits, Relocation } from '@sanad/contracts';
import type { RemoteWrite } from '@sanad/remote-write';
import type { Allocation } from '../order/allocation';
import type { BranchStock } from '../routing/cover';

export interface Move {
  source: string;
  destination: string;
  /** Null for all that is at the source. */
  items: RelocatedUnits[] | null;
}

export interface Intent extends Move {
  operation_key: string;
  request_digest: string;
  reason: string;
  expected_version: number;
  retry_of: string | null;
  /** 1, and one more for each retry. */
  try: number;
  compensates: string | null;
  drain_id: string | null;
}

/** Where Salla shows an order: each branch, with its units if Salla counts them. */
export interface Sighting {
  by: 'shipments' | 'branch_filter';
  at: Instant;
  branches: Record<string, number | null>;
}

/** One branch's quantities of the items that move, as of the last sweep. */
export interface Snapshot {
  digest: string;
  items: (Omit<BranchStock, 'location'> & { units: number; age_seconds: number | null })[];
}

export interface Look {
  allocation: Sighting;
  /** Null if inventory did not answer. */
  stock: Record<'source' | 'destination', Snapshot> | null;
}

/** What a preflight that passed has settled on. */
export interface Plan {
  units: RelocatedUnits[];
  /** Nothing stays at the source. */
  empties: boolean;
  /** Every unit of the order moves. */
  whole: boolean;
  /** The order's units at the destination afterwards. */
  arrived: number;
  before: Allocation;
  after: Allocation;
}

export interface Evidence {
  waiting_since: Instant | null;
  failed_question: number | null;
  plan: Plan | null;
  baseline: Look | null;
  latest: Look | null;
  /** What the allocation shows against the baseline, and whether the quantities agree with a move. */
  allocation_shows: 'moved' | 'unmoved' | 'unclear' | null;
  quantities_show: 'moved' | 'unmoved' | 'unclear' | null;
  clearly_unmoved: boolean;
  /** The store's policy, when it was sent, allowed another try. */
  may_retry: boolean;
  /** It was taken as moved on Salla's word alone. */
  presumed: boolean;
  /** What Sanad goes by. Null while nobody knows. */
  moved: boolean | null;
}

export const NO_EVIDENCE: Evidence = {
  waiting_since: null,
  failed_question: null,
  plan: null,
  baseline: null,
  latest: null,
  allocation_shows: null,
  quantities_show: null,
  clearly_unmoved: false,
  may_retry: false,
  presumed: false,
  moved: null,
};

/** One relocation, as its row in `remote_writes`. Its subject is the order. */
export type Command = RemoteWrite<Intent, Evidence>;

export const evidenceOf = ({ evidence }: Command): Evidence => evidence ?? NO_EVIDENCE;

export const movedOf = (command: Command): boolean | null =>
  command.state === 'preflight_failed' || command.state === 'rejected' ? false : evidenceOf(command).moved;

export function recordOf(command: Command): Relocation {
  const { id, state, detail, reply, requested_by, intent } = command;
  const { operation_key, source, destination, reason, retry_of, compensates } = intent;
  return {
    id,
    operation_key,
    state,
    moved: movedOf(command),
    confirmed_after_read: state === 'confirmed' && reply === 'unknown',
    source,
    destination,
    items: evidenceOf(command).plan?.units ?? intent.items ?? [],
    requested_by,
    reason,
    detail,
    retry_of,
    compensates,
  };
}
