import { Injectable } from '@nestjs/common';
import { type CallingCarrier, SealedCalls } from '@sanad/carriers';
import { observations, parcelSignals, storeSignals } from '@sanad/contracts';
import { type Cause, causeOf, deadLetterFinding, firstCause, Outbox, type OutboxRow } from '@sanad/messaging';
import { readWebhook, SealedGrants, TooDeeplyNested, type Webhook, WebhookBug } from '@sanad/salla';
import type { Delivery } from './delivery.entity';

export interface Arrival {
  id: string;
  body: Buffer;
  receivedAt: Date;
  traceparent: string | undefined;
  /** Null for Salla. */
  carrier: CallingCarrier | null;
}

export interface Translation {
  verdict: Pick<Delivery, 'store_id' | 'event' | 'outcome' | 'cause'>;
  /** Its updates, or the finding that the delivery is parked. */
  rows: OutboxRow[];
}

@Injectable()
export class Translator {
  constructor(
    private readonly outbox: Outbox,
    private readonly grants: SealedGrants,
    private readonly calls: SealedCalls,
  ) {}

  /**
   * Null for a body that nests too deeply. Whatever else goes wrong parks the delivery, our own bugs
   * included, because Salla will not keep sending it.
   */
  translate(arrival: Arrival): Translation | null {
    const { id, body, receivedAt, traceparent, carrier } = arrival;
    const because = firstCause(id, traceparent);
    const now = new Date().toISOString();
    if (carrier) return this.passOn(arrival, carrier, because, now);
    let known: Pick<Delivery, 'store_id' | 'event'> = { store_id: null, event: null };
    let cause: string;
    let orderId: string | null = null;
    try {
      const webhook = readWebhook(body, receivedAt);
      known = { store_id: webhook.storeId, event: webhook.event };
      if ('orderId' in webhook) ({ orderId } = webhook);
      if (webhook.outcome !== 'parked') {
        const rows = webhook.outcome === 'translated' ? this.rowsFor(webhook, because, now) : [];
        return { verdict: { ...known, outcome: webhook.outcome, cause: null }, rows };
      }
      cause = webhook.cause;
    } catch (error) {
      if (error instanceof TooDeeplyNested) return null;
      if (error instanceof WebhookBug) {
        known = { store_id: error.known.storeId, event: error.known.event };
        ({ orderId } = error.known);
      }
      cause = causeOf(error);
    }
    const finding = deadLetterFinding(id, cause, orderId);
    const row = this.outbox.findingRow('raised', known.store_id ?? '', finding, because, now);
    return { verdict: { ...known, outcome: 'parked', cause }, rows: [row] };
  }

  /** The shipments service has the carrier's mapping, and reads it. */
  private passOn(
    { id, body, receivedAt }: Arrival,
    caller: CallingCarrier,
    because: Cause,
    now: string,
  ): Translation {
    const { store_id, carrier, check: verification } = caller;
    const sealed_body = this.calls.seal(body, id);
    const call = { id, carrier, received_at: receivedAt.toISOString(), verification, sealed_body };
    const draft = { type: 'carrier.called', store_id, order_id: null, sightings: [], call };
    return {
      verdict: { store_id, event: `carrier.${carrier}`, outcome: 'translated', cause: null },
      rows: [this.outbox.rowFor(parcelSignals, draft, because, now)],
    };
  }

  private rowsFor(webhook: Webhook & { outcome: 'translated' }, because: Cause, now: string): OutboxRow[] {
    const store_id = webhook.storeId;
    if ('observation' in webhook) {
      const { orderId: order_id, observation, sightings, payment } = webhook;
      const about = { store_id, order_id };
      const type = sightings?.length ? 'shipments.seen' : 'shipments.changed';
      const seen = { type: observation ? 'order.observed' : 'invoice.observed', observation, payment };
      return [
        (observation ?? payment) && this.outbox.rowFor(observations, { ...seen, ...about }, because, now),
        sightings &&
          this.outbox.rowFor(parcelSignals, { type, ...about, sightings, call: null }, because, now),
      ].filter((row) => row !== null);
    }
    const { type, sentAt, grant } = webhook.signal;
    const draft = {
      type,
      store_id,
      sent_at: sentAt,
      sealed_grant: grant && this.grants.seal(grant, store_id),
    };
    return [this.outbox.rowFor(storeSignals, draft, because, now)];
  }
}
