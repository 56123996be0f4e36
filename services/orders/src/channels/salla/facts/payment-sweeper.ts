import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Jobs } from '@sanad/jobs';
import { Dispatcher, type Lease, Leases } from '@sanad/leases';
import { firstCause, Outbox } from '@sanad/messaging';
import { type OrderPayment, type Paged, SallaApi, SallaFailure } from '@sanad/salla';
import { sallaSender, ServiceClient } from '@sanad/service-clients';
import { DAY_MS } from '@sanad/time';
import { DataSource, type EntityManager } from 'typeorm';
import { ORDERS_SETTINGS, type OrdersSettings } from '../../../orders-settings';
import { Projection } from './projection';

/** A transaction leaves `paid` for one of the others, so those come first, and the counts are right when it is read. */
const LISTS = ['refunded', 'partial_refunded', 'canceled', 'paid', 'invoices'];

/** As for an order's details: an older invoice is not worth a call for its number. */
const NUMBERED_FOR_MS = 90 * DAY_MS;

interface Sweep {
  list: number;
  page: number;
  total: number;
  unfound: Record<string, number>;
}

/**
 * Reads a store's transactions and invoices, for which webhooks are missing or may be lost. Salla cannot list what has
 * changed, nor does it say in which order it lists. So each list is walked until Sanad holds as many as Salla counts.
 */
@Injectable()
export class PaymentSweeper implements OnModuleDestroy {
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly services: ServiceClient,
    private readonly projection: Projection,
    leases: Leases,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    jobs: Jobs,
  ) {
    const duty = {
      name: 'payment sweep',
      due: () => this.due(),
      step: (store: string, lease: Lease) => this.step(store, lease),
    };
    this.dispatcher = new Dispatcher(duty, leases, jobs);
  }

  onModuleDestroy(): Promise<void> {
    return this.dispatcher.stop();
  }

  /** A store's first sweep is due once it has had a token. */
  private async due(): Promise<string[]> {
    const rows = await this.database.query<{ store_id: string }[]>(
      `WITH first AS (
         INSERT INTO payment_sweeps (store_id) SELECT id FROM store_copies
         WHERE readable AND id NOT IN (SELECT store_id FROM payment_sweeps) ON CONFLICT DO NOTHING RETURNING store_id
       )
       SELECT store_id FROM first UNION SELECT store_id FROM payment_sweeps WHERE due_at <= now()`,
    );
    return rows.map(({ store_id }) => store_id);
  }

  private async step(store_id: string, lease: Lease): Promise<void> {
    const [sweep] = await this.database.query<Sweep[]>(
      'SELECT list, page, total, unfound FROM payment_sweeps WHERE store_id = $1 AND due_at <= now()',
      [store_id],
    );
    if (!sweep) return;
    const list = LISTS[sweep.list] ?? '';
    const page = await this.read(store_id, list, sweep.page, lease);
    await this.outbox.transaction(async (work) => {
      await lease.fence(work.manager);
      const cause = firstCause();
      const news = await this.projection.observe(
        work,
        (page?.rows ?? []).map(({ orderId, payment }) => ({
          store_id,
          order_id: orderId ?? '',
          observation: null,
          payment,
          cause,
        })),
      );
      if (page && sweep.page === 1) sweep.total = page.total;
      let isDone = !page;
      // Counting is as dear as the list is long, so it waits for a page that brings nothing.
      if (page && (news === 0 || page.isLast)) {
        const held = await countHeld(work.manager, store_id, list);
        const allowed = page.isLast
          ? sweep.total - held
          : Math.min(sweep.unfound[list] ?? 0, page.total - held);
        sweep.unfound[list] = Math.max(0, allowed);
        isDone = page.isLast || page.total - held <= Math.max(0, allowed);
      }
      const next = isDone ? (sweep.list + 1) % LISTS.length : sweep.list;
      await work.manager.query(
        `UPDATE payment_sweeps SET list = $2, page = $3, unfound = $4, total = $7,
           due_at = now() + CASE WHEN $5 THEN $6 * interval '1 millisecond' ELSE interval '0' END
         WHERE store_id = $1`,
        [
          store_id,
          next,
          isDone ? 1 : sweep.page + 1,
          JSON.stringify(sweep.unfound),
          isDone && next === 0,
          this.settings.paymentSweepMs,
          sweep.total,
        ],
      );
    });
  }

  /** Null if it is not to be had until the next sweep. */
  private async read(
    store: string,
    list: string,
    page: number,
    { signal }: Lease,
  ): Promise<Paged<OrderPayment> | null> {
    const queue = page === 1 ? 'reconciliation' : 'historical';
    const salla = new SallaApi(sallaSender(this.services, 'orders', store), queue, { signal });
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
    const held = await this.database.query<{ id: string }[]>(
      `SELECT id FROM salla_payments WHERE store_id = $1 AND kind = 'invoice' AND id = ANY ($2)`,
      [store, rows.map(({ payment }) => payment.id)],
    );
    const numbered = [];
    for (const row of rows) {
      const { id, number, at } = row.payment;
      const isWorthACall =
        number === null &&
        !held.some((one) => one.id === id) &&
        !(Date.parse(at ?? '') < Date.now() - NUMBERED_FOR_MS);
      numbered.push((isWorthACall ? await salla.invoice(id) : null) ?? row);
    }
    return numbered;
  }
}

async function countHeld(manager: EntityManager, store: string, list: string): Promise<number> {
  const [{ count }] = await manager.query<[{ count: number }]>(
    `SELECT count(*)::int FROM salla_payments WHERE store_id = $1
       AND CASE $2 WHEN 'invoices' THEN kind = 'invoice' ELSE kind = 'transaction' AND status = $2 END`,
    [store, list],
  );
  return count;
}
