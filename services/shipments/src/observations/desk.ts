import { Injectable } from '@nestjs/common';
import { onceEach, Problem, type WriteRequest } from '@sanad/http';
import { BATCH_RECORDS, Outbox } from '@sanad/messaging';
import { Batcher } from '@sanad/workers';
import { Custody, type Offer, type Receipt } from '../custody/custody';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copy';

interface Job {
  offer: Offer;
  request: WriteRequest;
}

function replyTo({ observation }: Offer, receipt: Receipt): Receipt | Problem {
  if (receipt.outcome === 'over_limit')
    return new Problem(409, 'too_many_observations', String(receipt.reason));
  if (receipt.outcome !== 'conflict') return receipt;
  const detail = `${observation.source} has sent the event ${JSON.stringify(observation.source_event_id)} before, with other content. Both are kept, and the shipment shows the conflict`;
  return new Problem(409, 'event_id_conflict', detail);
}

/** Observations that come singly by API. Those that arrive while a store's batch is at work share the next. */
@Injectable()
export class Desk {
  /** Only of stores that exist, so it is bounded. */
  private readonly queues = new Map<string, Batcher<Job, Map<Job, object>>>();

  constructor(
    private readonly outbox: Outbox,
    private readonly custody: Custody,
    private readonly copies: StoreCopies,
  ) {}

  async observe(storeId: string, offer: Offer, request: WriteRequest): Promise<Receipt> {
    if (!this.queues.has(storeId)) await this.copies.known(storeId);
    const queue =
      this.queues.get(storeId) ??
      new Batcher((jobs: Job[]) => this.settle(storeId, jobs), { items: BATCH_RECORDS, concurrency: 1 });
    this.queues.set(storeId, queue);
    const job = { offer, request };
    const answer = (await queue.add(job)).get(job);
    if (answer instanceof Problem) throw answer;
    return answer as Receipt;
  }

  private settle(storeId: string, jobs: Job[]): Promise<Map<Job, object>> {
    return this.outbox.transaction(async (work) => {
      const store = await lockStore(work.manager, storeId);
      return onceEach(work.manager, jobs, async (fresh) => {
        const offers = fresh.map(({ offer }) => offer);
        const receipts = await this.custody.observe(work, store, offers);
        return offers.map((offer, at) => replyTo(offer, receipts[at] as Receipt));
      });
    });
  }
}
