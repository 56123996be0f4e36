import type { Instant, RelocatedUnits, Relocation } from '@sanad/contracts';
import type { RemoteWrite } from '@sanad/remote-write';
import type { Allocation } from '../order/allocation';
import type { Snapshot } from '../routing/stock-coverage';

export interface Move {
  source: string;
  destination: string;
  /** Null for all that is at the source. */
  items: RelocatedUnits[] | null;
}

export interface RelocationIntent extends Move {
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
export interface BranchLookup {
  by: 'shipments' | 'branch_filter';
  at: Instant;
  branches: Record<string, number | null>;
}

/** One read of the order's allocation, and of both branches' stock. */
export interface EvidenceSnapshot {
  allocation: BranchLookup;
  /** Null if inventory did not answer. */
  stock: Record<'source' | 'destination', Snapshot> | null;
}

/** The move, as worked out by a preflight that passed. */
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

export interface RelocationEvidence {
  waiting_since: Instant | null;
  failed_question: number | null;
  plan: Plan | null;
  baseline: EvidenceSnapshot | null;
  latest: EvidenceSnapshot | null;
  /** What the allocation shows against the baseline, and whether the quantities agree with a move. */
  allocation_shows: 'moved' | 'unmoved' | 'unclear' | null;
  quantities_show: 'moved' | 'unmoved' | 'unclear' | null;
  clearly_unmoved: boolean;
  /** When it was sent, the store's policy allowed an automatic retry. */
  may_retry: boolean;
  /** It counts as moved only because Salla accepted the call. */
  presumed: boolean;
  /** Sanad's conclusion. Null while the outcome is unknown. */
  moved: boolean | null;
}

export const NO_EVIDENCE: RelocationEvidence = {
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
export type RelocationWrite = RemoteWrite<RelocationIntent, RelocationEvidence>;

export const evidenceOf = ({ evidence }: RelocationWrite): RelocationEvidence => evidence ?? NO_EVIDENCE;

export const movedOf = (write: RelocationWrite): boolean | null =>
  write.state === 'preflight_failed' || write.state === 'rejected' ? false : evidenceOf(write).moved;

/** The relocation as events and the API show it. */
export function recordOf(write: RelocationWrite): Relocation {
  const { id, state, detail, reply, requested_by, intent } = write;
  const { operation_key, source, destination, reason, retry_of, compensates } = intent;
  return {
    id,
    operation_key,
    state,
    moved: movedOf(write),
    confirmed_after_read: state === 'confirmed' && reply === 'unknown',
    source,
    destination,
    items: evidenceOf(write).plan?.units ?? intent.items ?? [],
    requested_by,
    reason,
    detail,
    retry_of,
    compensates,
  };
}
