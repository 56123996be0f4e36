import { Injectable } from '@nestjs/common';
import { isOutage } from '@sanad/database';
import { Idempotency, onceEach, Problem, type WriteRequest } from '@sanad/http';
import { BATCH_RECORDS, Outbox } from '@sanad/messaging';
import { Batcher } from '@sanad/workers';
import { Refusal } from '../refusal';
import { StoreCopies } from '../store-copies/store-copies';
import type { Book } from './book';
import { Books } from './books';
import type { Author } from './ledger';

export type Signing = WriteRequest & { actor: string | undefined };

/** Gives each request of a batch its reply or its refusal, in order. A refused one must have changed nothing. */
export type Serve<Ask, Reply> = (
  book: Book,
  asks: { ask: Ask; by: Author }[],
) => Promise<(Reply | Refusal)[]>;

interface Job<Ask> {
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

  /** For writes that come in crowds. Those that arrive while a store's batch is at work share the next. */
  queue<Ask, Reply extends object>(
    serve: Serve<Ask, Reply>,
  ): (storeId: string, request: Signing, ask: Ask) => Promise<Reply> {
    const queues = new Map<string, { waiting: number; batcher: Batcher<Job<Ask>, Map<Job<Ask>, object>> }>();
    const limits = { items: BATCH_RECORDS, concurrency: 1 };
    return (storeId, request, ask) =>
      this.copies.withNewest(storeId, async () => {
        const queue = queues.get(storeId) ?? {
          waiting: 0,
          batcher: new Batcher((jobs) => this.settle(storeId, jobs, serve), limits),
        };
        queues.set(storeId, queue);
        queue.waiting++;
        const job = { ask, by: authorOf(request), request };
        const answers = await queue.batcher
          .add(job)
          .finally(() => --queue.waiting > 0 || queues.delete(storeId));
        const answer = answers.get(job);
        if (answer instanceof Error) throw answer;
        return answer as Reply;
      });
  }

  private async settle<Ask, Reply extends object>(
    storeId: string,
    jobs: Job<Ask>[],
    serve: Serve<Ask, Reply>,
  ): Promise<Map<Job<Ask>, object>> {
    try {
      return await this.outbox.transaction((work) =>
        this.books.open(work, storeId, (book) =>
          onceEach(work.manager, jobs, async (fresh) =>
            (await serve(known(book), fresh)).map((reply) =>
              reply instanceof Refusal ? reply.toProblem() : reply,
            ),
          ),
        ),
      );
    } catch (error) {
      if (error instanceof Problem || isOutage(error) || jobs.length === 1) throw error;
      // One request's fault must not fail those beside it.
      const answers = new Map<Job<Ask>, object>();
      for (const job of jobs) {
        const alone = this.settle(storeId, [job], serve).then((one) => one.get(job));
        answers.set(job, (await alone.catch((fault: unknown) => fault)) as object);
      }
      return answers;
    }
  }
}

function known(book: Book): Book {
  if (book.store.version === 0) throw Problem.notFound(`store ${book.storeId}`);
  return book;
}
