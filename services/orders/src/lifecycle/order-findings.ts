import type { Money, Order } from '@sanad/contracts';
import {
  type Cause,
  type DiscrepancyKind,
  type FindingUpdate,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { formatMoney, minorOf, sumOf } from '@sanad/money';
import { FLAGS } from '../order/channel-order';
import type { Finding, Findings } from '../order/findings';
import type { StoredOrder } from '../order/orders.store';

export const findingsOn = ({ troubles: findings }: Pick<StoredOrder, 'troubles'>): Findings =>
  JSON.parse(findings ?? '{}') as Findings;

/** The findings that one transaction raises and clears on orders. */
export class OrderFindings {
  private readonly revised: { storeId: string; updates: FindingUpdate[]; cause: Cause }[] = [];

  constructor(private readonly work: UnitOfWork) {}

  /** Returns the JSON that the order's row keeps of its open findings. */
  follow(stored: StoredOrder, open: Findings, cause: Cause): string | null {
    const findings = Object.keys(open).length > 0 ? JSON.stringify(open) : null;
    if (findings === stored.troubles) return findings;
    const before = findingsOn(stored);
    const all = Object.entries({ ...before, ...open }) as [DiscrepancyKind, Finding][];
    const updates = all.map(([kind, { severity }]) => ({
      kind,
      subject: `order:${stored.order_id}`,
      severity,
      detail: null,
      ...open[kind],
    }));
    this.revised.push({ storeId: stored.store_id, updates, cause });
    return findings;
  }

  followFlags(before: string[], { store_id, order_id, snapshot }: StoredOrder, cause: Cause): void {
    const updates = (Object.keys(FLAGS) as (keyof typeof FLAGS)[]).flatMap((kind): FindingUpdate | [] => {
      const isFlagged = snapshot.flags.includes(kind);
      if (isFlagged === before.includes(kind)) return [];
      const detail = isFlagged ? FLAGS[kind] : null;
      return {
        kind,
        subject: `order:${order_id}`,
        severity: 'warning',
        detail,
        sides: sidesOf(kind, snapshot),
      };
    });
    this.revised.push({ storeId: store_id, updates, cause });
  }

  async save(): Promise<void> {
    for (const { storeId, updates, cause } of this.revised)
      await reviseFindings(this.work, storeId, updates, cause);
  }
}

function sidesOf(flag: string, order: Order): FindingUpdate['sides'] {
  const { total, subtotal, shipping_cost, cod_fee, tax, discounts, status, salla_status } = order;
  const sum = (parts: (Money | null)[]): number => sumOf(parts.map(minorOf));
  const against = (salla: string, orders: string): FindingUpdate['sides'] => [
    { source: 'salla', value: salla },
    { source: 'orders', value: orders },
  ];
  if (flag === 'missing_in_salla') return against('no such order', status);
  if (flag === 'shipment_conflict') return against('a shipment has left', status);
  if (flag === 'unknown_status') return against(salla_status?.slug ?? 'no slug', status);
  if (flag !== 'total_mismatch' || !total) return null;
  const parts = sum([subtotal, shipping_cost, cod_fee, tax]) - sum(discounts.map(({ amount }) => amount));
  return against(
    `total ${formatMoney(minorOf(total), total.currency)}`,
    `parts of ${formatMoney(parts, total.currency)}`,
  );
}
