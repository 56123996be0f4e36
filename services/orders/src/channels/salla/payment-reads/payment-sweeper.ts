import { Inject, Injectable } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { type OrderPayment, type Paged, SallaApi, SallaFailure } from '@sanad/salla';
import { ServiceClient } from '@sanad/service-clients';
import { DAY_MS } from '@sanad/time';
import { DataSource } from 'typeorm';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../../orders-settings';
import { Projection } from '../facts/projection';
import { sallaClient } from '../salla-client';
import {
  countStored,
  dueSweep,
  saveSweep,
  storedInvoiceIds,
  storesWithSweepDue,
} from './payment-reads.store';

/** A transaction leaves `paid` for one of the others, so those come first, and the counts are right when it is read. */
const LISTS = ['refunded', 'partial_refunded', 'canceled', 'paid', 'invoices'];

/** As for an order's details: an older invoice is not worth a call for its number. */
const NUMBERED_FOR_MS = 90 * DAY_MS;

/**
 * Reads a store's transactions and invoices, for which webhooks are missing or may be lost. Salla cannot list what has
 * changed, nor does it say in which order it lists. So each list is walked until Sanad holds as many as Salla counts.
 */
@Injectable()
export class PaymentSweeper {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
    private readonly projection: Projection,
    leases: Leases,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    const job = {
      name: 'payment sweep',
      due: () => storesWithSweepDue(database.manager),
      step: (store: string, lease: Lease) => this.step(store, lease),
    };
    new Dispatcher(job, leases, jobs);
  }

  private async step(store_id: string, lease: Lease): Promise<void> {
    const sweep = await dueSweep(this.database.manager, store_id);
    if (!sweep) return;
    const list = LISTS[sweep.list] ?? '';
    const page = await this.read(store_id, list, sweep.page, lease);
    await this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const cause = firstCause();
      const observed = (page?.rows ?? []).map(({ orderId, payment }) => ({
        store_id,
        order_id: orderId ?? '',
        observation: null,
        payment,
        cause,
      }));
      const change = await this.projection.observe(work, observed);
      if (page && sweep.page === 1) sweep.total = page.total;
      let isDone = !page;
      // Counting scans the whole list, so it waits for a page that brings nothing new.
      if (page && (change === 0 || page.isLast)) {
        const held = await countStored(work.manager, store_id, list);
        const allowed = page.isLast
          ? sweep.total - held
          : Math.min(sweep.unfound[list] ?? 0, page.total - held);
        sweep.unfound[list] = Math.max(0, allowed);
        isDone = page.isLast || page.total - held <= Math.max(0, allowed);
      }
      const next = isDone
        ? { ...sweep, list: (sweep.list + 1) % LISTS.length, page: 1 }
        : { ...sweep, page: sweep.page + 1 };
      await saveSweep(
        work.manager,
        store_id,
        next,
        isDone && next.list === 0 ? this.settings.paymentSweepMs : 0,
      );
    });
  }

  /** Null if Salla refuses the list, which is then skipped until the next sweep. */
  private async read(
    store: string,
    list: string,
    page: number,
    lease: Lease,
  ): Promise<Paged<OrderPayment> | null> {
    const queue = page === 1 ? 'reconciliation' : 'historical';
    const salla = sallaClient(this.services, store, queue, lease);
    try {
      if (list !== 'invoices') return await salla.transactions({ status: list }, page);
      const listed = await salla.invoices(page);
      return { ...listed, rows: await this.withNumbers(salla, store, listed.rows) };
    } catch (error) {
      if (error instanceof SallaFailure && error.kind !== 'outage') return null;
      throw error;
    }
  }

  /** Salla's example of the list has no numbers, though its schema requires them. */
  private async withNumbers(salla: SallaApi, store: string, rows: OrderPayment[]): Promise<OrderPayment[]> {
    const ids = rows.map(({ payment }) => payment.id);
    const storedIds = await storedInvoiceIds(this.database.manager, store, ids);
    const numbered = [];
    for (const row of rows) {
      const { id, number, at } = row.payment;
      const isWorthACall =
        number === null && !storedIds.includes(id) && !(Date.parse(at ?? '') < Date.now() - NUMBERED_FOR_MS);
      numbered.push((isWorthACall ? await salla.invoice(id) : null) ?? row);
    }
    return numbered;
  }
}
