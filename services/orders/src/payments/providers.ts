import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { BATCH_RECORDS, type Cause, firstCause, Outbox, type UnitOfWork } from '@sanad/messaging';
import { LOGGER } from '@sanad/service';
import { type Logger, meter, SECONDS } from '@sanad/telemetry';
import { WorkerLoop } from '@sanad/workers';
import { DataSource } from 'typeorm';
import { isOpen, type Operation } from '../core/journal/operation';
import { OrderBook } from '../core/order-book';
import { Orders } from '../core/orders';
import type { OrderRef } from '../core/orders.store';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import { hearReport } from './hear-report';
import type { Report } from './payment-requests';

/** The wait for an answer doubles with each query, this many times. */
const MAX_DOUBLINGS = 5;

export interface Heard {
  store_id: string;
  provider: string;
  report: Report;
  cause: Cause;
}

/** Takes the payment providers' reports, and asks them about what they have left unanswered. */
@Injectable()
export class Providers implements OnModuleDestroy {
  private readonly loop: WorkerLoop;
  private readonly answered = meter().createHistogram('sanad_payment_operation_seconds', {
    description: 'From asking a provider to its answer, by kind and outcome',
    ...SECONDS,
  });

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: Orders,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
    @Inject(LOGGER) logger: Logger,
  ) {
    this.loop = new WorkerLoop('payment queries', () => this.queryOverdue(), { pollMs: 1_000 }, logger);
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  async hear(work: UnitOfWork, heard: Heard[]): Promise<void> {
    if (heard.length === 0) return;
    const touched = heard.map(({ store_id, provider, report, cause }) => {
      const action = `payment.${report.kind}.${report.outcome}`;
      return {
        store_id,
        order_id: report.order_id,
        testimony: { actor: provider, action, source: 'provider', stamp: null, cause },
      };
    });
    const book = await OrderBook.open(work, touched);
    for (const { store_id: store, provider, report } of heard) {
      const ref = { store_id: store, order_id: report.order_id };
      const [{ snapshot }, account] = [book.mustHave(ref), book.account(ref)];
      const asked = account.operations.find(({ id }) => id === report.operation_id);
      const wasOpen = asked && isOpen(asked);
      if (!asked) account.mustHaveRoom();
      hearReport(account, snapshot, provider, report);
      if (!wasOpen || isOpen(asked)) continue;
      const seconds = (Date.parse(work.now) - Date.parse(asked.asked_at)) / 1000;
      work.afterCommit(() =>
        this.answered.record(seconds, { store, kind: asked.kind, outcome: asked.state }),
      );
    }
    await this.orders.restate(book, touched);
  }

  private async queryOverdue(): Promise<boolean> {
    const { providerMs } = this.settings;
    const overdue = await this.database.query<(OrderRef & Pick<Operation, 'id' | 'queries'>)[]>(
      `SELECT store_id, order_id, id, queries FROM payment_operations WHERE state IN ('pending', 'unknown') AND provider IS NOT NULL
         AND sent_at + $1 * interval '1 millisecond' * 2 ^ least(queries, ${MAX_DOUBLINGS}) < $2
       ORDER BY sent_at LIMIT ${BATCH_RECORDS}`,
      [providerMs, new Date()],
    );
    if (overdue.length === 0) return false;
    await this.outbox.transaction(async (work) => {
      const book = await OrderBook.open(work, overdue);
      const touched = overdue.flatMap(({ id, queries, ...ref }) => {
        const account = book.account(ref);
        // It may have been answered since, or another instance may have asked.
        const operation = account.operations.find(
          (one) => one.id === id && one.queries === queries && isOpen(one),
        );
        if (!operation) return [];
        account.query(operation);
        return {
          ...ref,
          testimony: {
            actor: 'orders',
            action: 'payment.queried',
            source: 'policy',
            stamp: null,
            cause: firstCause(),
          },
        };
      });
      await this.orders.restate(book, touched);
    });
    return overdue.length === BATCH_RECORDS;
  }
}
