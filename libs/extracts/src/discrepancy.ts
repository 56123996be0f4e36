import type { Permission } from '@sanad/access';
import type { Instant, Side } from '@sanad/contracts';

export const DISCREPANCY_STATES = ['open', 'accepted', 'explained', 'closed'] as const;

export interface ProposedFix {
  description: string;
  /** Sanad applies it by itself, or when a person asks; or else a person does it elsewhere. */
  mode: 'automatic' | 'on_request' | 'by_hand';
  /** What applying it, or its command, takes. */
  permission: Permission | null;
  /** Words in capitals are for the person to fill in. */
  command: string | null;
}

export interface Discrepancy {
  id: string;
  store_id: string | null;
  kind: string;
  title: string;
  /** Shared by those that one incident would explain. */
  cause: string;
  severity: 'serious' | 'warning';
  /** The service that found it. */
  owner: string;
  subject: string;
  order_id: string | null;
  state: (typeof DISCREPANCY_STATES)[number];
  /** Rises when its facts or its state change, and with each fix. */
  version: number;
  detail: string;
  sides: Side[];
  proposed_fix: ProposedFix;
  assignee: string | null;
  opened_at: Instant;
  closed_at: Instant | null;
  times_opened: number;
}

export interface HistoryEntry {
  at: Instant;
  event:
    | 'opened'
    | 'changed'
    | 'closed'
    | 'reopened'
    | 'assigned'
    | 'commented'
    | 'fixed'
    | 'fix_failed'
    | 'accepted';
  actor: string;
  text: string | null;
}

export type DiscrepancyWithHistory = Discrepancy & { history: HistoryEntry[] };
