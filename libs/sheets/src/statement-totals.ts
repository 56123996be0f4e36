export const thousandths = (amount: string): number => Math.round(Number(amount) * 1000);

/** What a row of totals could say of the lines so far. A carrier's total may leave out the undelivered parcels, or not. */
export class RunningTotals {
  private readonly all = { count: 0, sum: 0, subtotal: 0 };
  private readonly delivered = { count: 0, sum: 0, subtotal: 0 };

  add({ amount, delivered }: { amount: string; delivered?: false }): void {
    for (const group of delivered === false ? [this.all] : [this.all, this.delivered]) {
      group.count++;
      group.sum += thousandths(amount);
      group.subtotal += thousandths(amount);
    }
  }

  startSubtotal(): void {
    this.all.subtotal = this.delivered.subtotal = 0;
  }

  hasSum(amount: string): boolean {
    return [this.all, this.delivered].some(({ sum, subtotal }) =>
      [sum, subtotal].includes(thousandths(amount)),
    );
  }

  get isAllDelivered(): boolean {
    return this.all.count === this.delivered.count;
  }

  hasCount(cell: string): boolean {
    return [this.all, this.delivered].some(({ count }) => String(count) === cell);
  }
}
