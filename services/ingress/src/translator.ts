import { Injectable } from '@nestjs/common';
import { observations, storeSignals } from '@sanad/contracts';
import { type Cause, causeOf, deadLetterFinding, firstCause, Outbox, type OutboxRow } from '@sanad/messaging';
import { readWebhook, SealedGrants, TooDeeplyNested, type Webhook } from '@sanad/salla';
import type { Delivery } from './delivery.entity';

export interface Arrival {
  id: string;
  body: Buffer;
  receivedAt: Date;
  traceparent: string | undefined;
}

export interface Translation {
  verdict: Pick<Delivery, 'store_id' | 'event' | 'outcome' | 'cause'>;
  /** The observation or signal, or the finding that the delivery is parked. */
  row: OutboxRow | null;
}

@Injectable()
export class Translator {
  constructor(
    private readonly outbox: Outbox,
    private readonly grants: SealedGrants,
  ) {}

  /**
   * Null for a body that nests too deeply. Whatever else goes wrong parks the delivery, our own bugs
   * included, because Salla will not keep sending it.
   */
  translate({ id, body, receivedAt, traceparent }: Arrival): Translation | null {
    const because = firstCause(id, traceparent);
    const now = new Date().toISOString();
    let known: Pick<Delivery, 'store_id' | 'event'> = { store_id: null, event: null };
    let cause: string;
    try {
      const webhook = readWebhook(body, receivedAt);
      known = { store_id: webhook.storeId, event: webhook.event };
      if (webhook.outcome !== 'parked') {
        const row = webhook.outcome === 'translated' ? this.rowFor(webhook, because, now) : null;
        return { verdict: { ...known, outcome: webhook.outcome, cause: null }, row };
      }
      cause = webhook.cause;
    } catch (error) {
      if (error instanceof TooDeeplyNested) return null;
      cause = causeOf(error);
    }
    const finding = deadLetterFinding(id, cause, null);
    const row = this.outbox.findingRow('raised', known.store_id ?? '', finding, because, now);
    return { verdict: { ...known, outcome: 'parked', cause }, row };
  }

  private rowFor(webhook: Webhook & { outcome: 'translated' }, because: Cause, now: string): OutboxRow {
    const store_id = webhook.storeId;
    if ('observation' in webhook) {
      const { orderId, observation } = webhook;
      const draft = { type: 'order.observed', store_id, order_id: orderId, observation };
      return this.outbox.rowFor(observations, draft, because, now);
    }
    const { type, sentAt, grant } = webhook.signal;
    const draft = {
      type,
      store_id,
      sent_at: sentAt,
      sealed_grant: grant && this.grants.seal(grant, store_id),
    };
    return this.outbox.rowFor(storeSignals, draft, because, now);
  }
}
