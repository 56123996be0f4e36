import { Injectable } from '@nestjs/common';
import { Idempotency, onceEach, orThrow, Problem, SharedTransactions, type WriteRequest } from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { Refusal } from '@sanad/refusals';
import { DataSource } from 'typeorm';
import type { StoreScope } from '../common/table.store';
import type { Author } from '../ledger/ledger';
import { readStoreCopy } from '../store-copy/store-copy.store';
import { LoadedStock } from './loaded-stock';
import type { StockBatch } from './stock-batch';
import { StockBatches } from './stock-batches';
import { StoreCopies } from './store-copies';

export type RequestWithActor = WriteRequest & { actor?: string };

/** Gives each request of a batch its reply or its refusal, in order. A refused one must have changed nothing. */
export type Serve<Ask, Reply> = (
  batch: StockBatch,
  asks: QueuedRequest<Ask>[],
) => Promise<(Reply | Refusal)[]>;

export interface QueuedRequest<Ask> {
  ask: Ask;
  by: Author;
  request: WriteRequest;
}

const authorOf = ({ actor = 'api', cause }: RequestWithActor): Author => ({ actor, cause });

/** Where the API's writes reach a store's book. */
@Injectable()
export class StockService {
  constructor(
    private readonly database: DataSource,
    private readonly batches: StockBatches,
    private readonly copies: StoreCopies,
    private readonly outbox: Outbox,
    private readonly idempotency: Idempotency,
  ) {}

  /** For a read that is a single query. */
  scope(storeId: string): StoreScope {
    return { manager: this.database.manager, storeId };
  }

  /** For reads that must agree with each other. It takes no lock. */
  snapshot<T>(storeId: string, read: (stock: LoadedStock) => Promise<T>): Promise<T> {
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const store = await readStoreCopy({ manager, storeId });
      const policy = await this.batches.policyOf({ manager, storeId }, store);
      return read(new LoadedStock(manager, storeId, store, policy));
    });
  }

  /** For a write that has a transaction to itself. */
  write<Reply extends object>(
    storeId: string,
    request: RequestWithActor,
    decide: (batch: StockBatch, by: Author) => Promise<Reply | Refusal>,
  ): Promise<Reply> {
    return this.copies.withNewest(storeId, () =>
      this.idempotency.run(request, (work) =>
        this.batches.open(work, storeId, async (batch) =>
          orThrow(await decide(known(batch), authorOf(request))),
        ),
      ),
    );
  }

  /** For frequent writes: the requests that are waiting for a store share its next transaction. */
  queue<Ask, Reply extends object>(
    serve: Serve<Ask, Reply>,
  ): (storeId: string, request: RequestWithActor, ask: Ask) => Promise<Reply> {
    const turns = new SharedTransactions<QueuedRequest<Ask>, Reply>((storeId, jobs) =>
      this.outbox.transaction((work) =>
        this.batches.open(work, storeId, (batch) =>
          onceEach(work.manager, jobs, async (fresh) =>
            (await serve(known(batch), fresh)).map((reply) =>
              reply instanceof Refusal ? Problem.from(reply) : reply,
            ),
          ),
        ),
      ),
    );
    return (storeId, request, ask) =>
      this.copies.withNewest(storeId, () => turns.take(storeId, { ask, by: authorOf(request), request }));
  }
}

function known(batch: StockBatch): StockBatch {
  if (batch.store.version === 0) throw Problem.of('store_not_found', { store: batch.storeId });
  return batch;
}
