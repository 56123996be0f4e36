import { isOutage } from '@sanad/database';
import { BATCH_RECORDS } from '@sanad/messaging';
import { Batcher } from '@sanad/workers';

/** Batches a store's concurrent writes: those that arrive while one batch is being written go together in the next. */
export class SharedTransactions<Job, Reply extends object> {
  private readonly queues = new Map<string, { waiting: number; batcher: Batcher<Job, Map<Job, object>> }>();

  /** `serve` gives each job its reply, or the error that refuses it. */
  constructor(private readonly serve: (storeId: string, jobs: Job[]) => Promise<Map<Job, object>>) {}

  async take(storeId: string, job: Job): Promise<Reply> {
    const queue = this.queues.get(storeId) ?? {
      waiting: 0,
      batcher: new Batcher((jobs: Job[]) => this.settle(storeId, jobs), {
        items: BATCH_RECORDS,
        concurrency: 1,
      }),
    };
    this.queues.set(storeId, queue);
    queue.waiting++;
    const answers = await queue.batcher.add(job).finally(() => {
      if (--queue.waiting === 0) this.queues.delete(storeId);
    });
    const answer = answers.get(job);
    if (answer instanceof Error) throw answer;
    return answer as Reply;
  }

  private async settle(storeId: string, jobs: Job[]): Promise<Map<Job, object>> {
    try {
      return await this.serve(storeId, jobs);
    } catch (error) {
      if (isOutage(error) || jobs.length === 1) throw error;
      // One request's fault must not fail those beside it.
      const answers = new Map<Job, object>();
      for (const job of jobs) {
        const alone = this.serve(storeId, [job]).then((item) => item.get(job));
        answers.set(job, (await alone.catch((fault: unknown) => fault)) as object);
      }
      return answers;
    }
  }
}
