import { Injectable } from '@nestjs/common';
import { onceEach, Problem, SharedTransactions, type WriteRequest } from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { Custody, type Offer, type Receipt } from '../custody/custody';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copy.store';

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

/** Observations that come singly by API. */
@Injectable()
export class TrackingService {
  /** Only of stores that exist, so it is bounded. */
  private readonly known = new Set<string>();
  private readonly turns = new SharedTransactions<Job, Receipt>((storeId, jobs) =>
    this.settle(storeId, jobs),
  );

  constructor(
    private readonly outbox: Outbox,
    private readonly custody: Custody,
    private readonly copies: StoreCopies,
  ) {}

  async observe(storeId: string, offer: Offer, request: WriteRequest): Promise<Receipt> {
    if (!this.known.has(storeId)) await this.copies.get(storeId);
    this.known.add(storeId);
    return this.turns.take(storeId, { offer, request });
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
