import { Injectable } from '@nestjs/common';
import { Idempotency, onceEach, Problem, SharedTransactions, type WriteRequest } from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { Refusal } from '../refusal';
import { StoreCopies } from '../store-copies/store-copies';
import type { Book } from './book';
import { Books } from './books';
import type { Author } from './ledger';

export type Signing = WriteRequest & { actor: string | undefined };

/** Gives each request of a batch its reply or its refusal, in order. A refused one must have changed nothing. */
export type Serve<Ask, Reply> = (book: Book, asks: Job<Ask>[]) => Promise<(Reply | Refusal)[]>;

export interface Job<Ask> {
  ask: Ask;
  by: Author;
  request: WriteRequest;
}

const authorOf = ({ actor = 'api', cause }: Signing): Author => ({ actor, cause });

/** Where the API's writes reach a store's book. */
@Injectable()
export class Desk {
  constructor(
    private readonly books: Books,
    private readonly copies: StoreCopies,
    private readonly outbox: Outbox,
    private readonly idempotency: Idempotency,
  ) {}

  /** For a write that has a transaction to itself. */
  write<Reply extends object>(
    storeId: string,
    request: Signing,
    decide: (book: Book, by: Author) => Promise<Reply>,
  ): Promise<Reply> {
    return this.copies.withNewest(storeId, () =>
      this.idempotency.run(request, (work) =>
        this.books.open(work, storeId, (book) => decide(known(book), authorOf(request))),
      ),
    );
  }

  /** For frequent writes: the requests that are waiting for a store share its next transaction. */
  queue<Ask, Reply extends object>(
    serve: Serve<Ask, Reply>,
  ): (storeId: string, request: Signing, ask: Ask) => Promise<Reply> {
    const turns = new SharedTransactions<Job<Ask>, Reply>((storeId, jobs) =>
      this.outbox.transaction((work) =>
        this.books.open(work, storeId, (book) =>
          onceEach(work.manager, jobs, async (fresh) =>
            (await serve(known(book), fresh)).map((reply) =>
              reply instanceof Refusal ? reply.toProblem() : reply,
            ),
          ),
        ),
      ),
    );
    return (storeId, request, ask) =>
      this.copies.withNewest(storeId, () => turns.take(storeId, { ask, by: authorOf(request), request }));
  }
}

function known(book: Book): Book {
  if (book.store.version === 0) throw Problem.notFound(`store ${book.storeId}`);
  return book;
}
