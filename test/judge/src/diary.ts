import { type SimulatedStore, totalsOf } from '@sanad/salla-simulator';

export interface Webhook {
  event: string;
  orderId: string;
  isAcknowledged: boolean;
}

/** A write to Sanad's API that got a 2xx. `id` is that of what it made, or else of what it changed. */
export type Accepted = { id: string; orderId?: string } & (
  | { kind: 'order' | 'cancel' | 'refund' | 'relocation' | 'reservation' | 'release' | 'backfill' }
  | { kind: 'return'; state: string }
  | { kind: 'pickup'; at: string }
  | { kind: 'receipt'; item: string; location: string; units: number }
);

/** What the outside world knows of one store: the simulator's truth, and all that Sanad has said yes to. */
export class Diary {
  /** By body: Sanad takes the same bytes for one webhook. */
  readonly webhooks = new Map<string, Webhook>();
  readonly accepted: Accepted[] = [];
  /** The path of each write that reached Salla, other than one that it turned away with a 401 or a 429. */
  readonly writes: string[] = [];
  /** By order: each status and total that it has had in Salla, and its `updated_at` then. */
  readonly history = new Map<string, { status: string; total: number; stamp: number }[]>();

  constructor(
    readonly truth: SimulatedStore,
    readonly facts: {
      stockOwner: 'salla' | 'ledger';
      customerName: string;
      /** Sanad's own item, for which orders and reservations compete. */
      hotItem: string;
      /** Salla's product that nobody buys, so that only pushes move it. */
      pushed: { item: string; location: string; atFirst: number };
    },
    /** The provider's own books. */
    readonly payments: Map<string, { orderId: string; kind: string; left: bigint }>,
  ) {}

  all<Kind extends Accepted['kind']>(kind: Kind): (Accepted & { kind: Kind })[] {
    return this.accepted.filter((accepted): accepted is Accepted & { kind: Kind } => accepted.kind === kind);
  }

  /** Call after each change in Salla. */
  noteHistory(): void {
    for (const [id, order] of this.truth.orders) {
      const states = this.history.get(id) ?? [];
      const [last, now] = [
        states.at(-1),
        { status: order.status, total: totalsOf(order).total, stamp: order.updatedAt },
      ];
      if (JSON.stringify(last) !== JSON.stringify(now)) this.history.set(id, [...states, now]);
    }
  }
}
