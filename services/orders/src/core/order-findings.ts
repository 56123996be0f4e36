import type { Money, Order } from '@sanad/contracts';
import { type Cause, reviseFindings, type UnitOfWork, type Verdict } from '@sanad/messaging';
import { inWords, minorOf, sumOf } from '@sanad/money';
import type { Findings } from './findings';
import { FLAGS } from './order-sheet';
import type { HeldOrder } from './orders.store';

export const findingsOn = ({ troubles }: Pick<HeldOrder, 'troubles'>): Findings =>
  JSON.parse(troubles ?? '{}') as Findings;

/** The findings that one transaction raises and clears on orders. */
export class OrderFindings {
  private readonly revised: { storeId: string; verdicts: Verdict[]; cause: Cause }[] = [];

  constructor(private readonly work: UnitOfWork) {}

  /** Gives what the order's row is to keep of them. */
  follow(held: HeldOrder, standing: Findings, cause: Cause): string | null {
    const troubles = Object.keys(standing).length > 0 ? JSON.stringify(standing) : null;
    if (troubles === held.troubles) return troubles;
    const before = findingsOn(held);
    const verdicts = Object.entries({ ...before, ...standing }).map(([kind, { severity }]) => ({
      kind,
      subject: `order:${held.order_id}`,
      severity,
      detail: null,
      ...standing[kind],
    }));
    this.revised.push({ storeId: held.store_id, verdicts, cause });
    return troubles;
  }

  followFlags(before: string[], { store_id, order_id, snapshot }: HeldOrder, cause: Cause): void {
    const verdicts = (Object.keys(FLAGS) as (keyof typeof FLAGS)[]).flatMap((kind): Verdict | [] => {
      const stands = snapshot.flags.includes(kind);
      if (stands === before.includes(kind)) return [];
      const detail = stands ? FLAGS[kind] : null;
      return {
        kind,
        subject: `order:${order_id}`,
        severity: 'warning',
        detail,
        sides: sidesOf(kind, snapshot),
      };
    });
    this.revised.push({ storeId: store_id, verdicts, cause });
  }

  async save(): Promise<void> {
    for (const { storeId, verdicts, cause } of this.revised)
      await reviseFindings(this.work, storeId, verdicts, cause);
  }
}

function sidesOf(flag: string, order: Order): Verdict['sides'] {
  const { total, subtotal, shipping_cost, cod_fee, tax, discounts, status, salla_status } = order;
  const sum = (parts: (Money | null)[]): number => sumOf(parts.map(minorOf));
  const against = (salla: string, orders: string): Verdict['sides'] => [
    { source: 'salla', value: salla },
    { source: 'orders', value: orders },
  ];
  if (flag === 'missing_in_salla') return against('no such order', status);
  if (flag === 'shipment_conflict') return against('a shipment has left', status);
  if (flag === 'unknown_status') return against(salla_status?.slug ?? 'no slug', status);
  if (flag !== 'total_mismatch' || !total) return null;
  const parts = sum([subtotal, shipping_cost, cod_fee, tax]) - sum(discounts.map(({ amount }) => amount));
  return against(
    `total ${inWords(minorOf(total), total.currency)}`,
    `parts of ${inWords(parts, total.currency)}`,
  );
}
