import type { Instant, RelocatedUnits } from '@sanad/contracts';
import type { ServiceReplyTo } from '@sanad/service-clients';
import { hash } from 'node:crypto';

/** Inventory's reply about some orders. */
export type CoverageReply = ServiceReplyTo<'inventory', 'POST /internal/stores/{store}/cover'>;

export type BranchStock = CoverageReply['balances'][number];

/** One branch's quantities of the items that move, as of the last sweep. */
export interface Snapshot {
  digest: string;
  items: (Omit<BranchStock, 'location'> & { units: number; age_seconds: number | null })[];
}

/** Units by item. */
export type Needs = Map<string, number>;

/** What some orders' lines take from stock, and what each branch has of it. */
export class StockCoverage {
  private readonly orders: Map<string, CoverageReply['orders'][number]>;
  private readonly balances = new Map<string, BranchStock[]>();

  constructor(readonly reply: CoverageReply) {
    this.orders = new Map(reply.orders.map((order) => [order.id, order]));
    for (const balance of reply.balances)
      this.balances.set(balance.item, [...this.everywhere(balance.item), balance]);
  }

  order(id: string): CoverageReply['orders'][number] | undefined {
    return this.orders.get(id);
  }

  /** The stock items that these units need, or the id of a line that matches no item. */
  needsOf(orderId: string, units: RelocatedUnits[]): Needs | string {
    const lines = new Map(this.order(orderId)?.lines.map(({ id, parts }) => [id, parts]));
    const needs: Needs = new Map();
    for (const { id, quantity } of units) {
      const parts = lines.get(id);
      if (!parts) return id;
      for (const part of parts) needs.set(part.item, (needs.get(part.item) ?? 0) + part.quantity * quantity);
    }
    return needs;
  }

  everywhere(item: string): BranchStock[] {
    return this.balances.get(item) ?? [];
  }

  /** A branch that Salla lists no row for has none. */
  at(item: string, location: string): BranchStock {
    const none = { available: 0, short: 0, quantity: 0, unexplained: 0, difference: 0, relocated: 0 };
    const found = this.everywhere(item).find((balance) => balance.location === location);
    return found ?? { item, location, ...none, read_at: this.reply.swept_at };
  }

  snapshot(needs: Needs, branch: string, now: Instant): Snapshot {
    const items = [...needs].map(([item, units]) => {
      const { available, short, quantity, read_at, unexplained, difference, relocated } = this.at(
        item,
        branch,
      );
      const age_seconds =
        read_at === null ? null : Math.max(0, Math.round((Date.parse(now) - Date.parse(read_at)) / 1000));
      return {
        item,
        units,
        quantity,
        read_at,
        age_seconds,
        available,
        short,
        unexplained,
        difference,
        relocated,
      };
    });
    return { digest: digestOf([branch, items]), items };
  }
}

export const digestOf = (content: unknown): string => `sha256:${hash('sha256', JSON.stringify(content))}`;
