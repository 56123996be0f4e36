import { Inject, Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LOGGER } from '@sanad/service';
import type { Logger } from '@sanad/telemetry';
import type { WorkerLoop } from '@sanad/workers';
import { Books } from './ledger/books';
import { OrderStocks } from './orders/order-stocks';
import { requestNightly } from './reconcile/reconciler';
import { expireReservations, HAS_OVERDUE } from './reservations/reservations';

/** What falls due with no word from anyone. */
@Injectable()
export class Chores implements OnModuleDestroy {
  private readonly loops: WorkerLoop[];

  constructor(books: Books, orders: OrderStocks, @Inject(LOGGER) logger: Logger) {
    this.loops = [
      books.startChore('expiry', HAS_OVERDUE, expireReservations, logger),
      books.startChore('rematch', 'rematch_after IS NOT NULL', (book) => orders.rematch(book), logger),
      books.startChore('nightly', 'reconcile_at <= now()', requestNightly, logger),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }
}
