import { type ListPage, type ListRow, type SallaApi, SallaFailure, Untranslatable } from '@sanad/salla';

/** After this many orders that are still unreadable, the fault is not the cache's, and more reads would only slow the pass. */
const MAX_FAILURES = 10;

/** Salla caches a list's pages, so a row that cannot be read may be of an order that has since been corrected or deleted. */
export class RowRechecker {
  private failures = 0;
  readonly deletedIds: string[] = [];

  constructor(private readonly salla: SallaApi) {}

  /** The page, with each such row as the order's details have it now. Those are not cached. */
  async recheck(page: ListPage): Promise<ListPage> {
    const rows = [];
    for (const row of page.rows) rows.push(await this.current(row));
    return { ...page, rows };
  }

  private async current(row: ListRow): Promise<ListRow> {
    const { orderId, observation } = row;
    if (observation || orderId === null || this.failures >= MAX_FAILURES) return row;
    try {
      const details = await this.salla.order(orderId);
      if (details) return { orderId, observation: details.observe() };
      this.deletedIds.push(orderId);
    } catch (error) {
      // The row stays unreadable, and the page's other orders are still taken.
      if (!(error instanceof Untranslatable || error instanceof SallaFailure)) throw error;
    }
    this.failures++;
    return row;
  }
}
