import { type Cause, reviseFindings, type UnitOfWork, type Verdict } from '@sanad/messaging';
import type { Troubles } from './journal/order-money';
import { type Flag, FLAGS } from './order-sheet';
import type { HeldOrder } from './orders.store';

/** The findings that one transaction raises and clears on orders. */
export class OrderFindings {
  private readonly revised: { storeId: string; verdicts: Verdict[]; cause: Cause }[] = [];

  constructor(private readonly work: UnitOfWork) {}

  /** Gives what the order's row is to keep of them. */
  follow(held: HeldOrder, standing: Troubles, cause: Cause): string | null {
    const troubles = Object.keys(standing).length > 0 ? JSON.stringify(standing) : null;
    if (troubles === held.troubles) return troubles;
    const before = JSON.parse(held.troubles ?? '{}') as Troubles;
    const verdicts = Object.entries({ ...before, ...standing }).map(([kind, { severity }]) => ({
      kind,
      subject: `order:${held.order_id}`,
      severity,
      detail: standing[kind]?.detail ?? null,
    }));
    this.revised.push({ storeId: held.store_id, verdicts, cause });
    return troubles;
  }

  followFlags(before: string[], { store_id, order_id, snapshot }: HeldOrder, cause: Cause): void {
    for (const kind of Object.keys(FLAGS) as Flag[]) {
      const stands = snapshot.flags.includes(kind);
      if (stands === before.includes(kind)) continue;
      const finding = {
        kind,
        subject: `order:${order_id}`,
        order_id,
        severity: 'warning',
        detail: FLAGS[kind],
      } as const;
      this.work.report(stands ? 'raised' : 'cleared', store_id, finding, cause);
    }
  }

  async save(): Promise<void> {
    for (const { storeId, verdicts, cause } of this.revised)
      await reviseFindings(this.work, storeId, verdicts, cause);
  }
}
