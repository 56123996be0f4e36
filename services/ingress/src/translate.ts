import { observations } from '@sanad/contracts';
import { causeOf, deadLetterFinding, firstCause, type Outbox, type OutboxRow } from '@sanad/messaging';
import { readWebhook, TooDeeplyNested } from '@sanad/salla';
import type { Delivery } from './delivery.entity';

export interface Arrival {
  id: string;
  body: Buffer;
  receivedAt: Date;
  traceparent: string | undefined;
}

export interface Translation {
  verdict: Pick<Delivery, 'store_id' | 'event' | 'outcome' | 'cause'>;
  /** The observation, or the finding that the delivery is parked. */
  row: OutboxRow | null;
}

/**
 * Null for a body that nests too deeply. Whatever else goes wrong parks the delivery, our own bugs
 * included, because Salla will not keep sending it.
 */
export function translate(
  { id, body, receivedAt, traceparent }: Arrival,
  outbox: Outbox,
): Translation | null {
  const because = firstCause(id, traceparent);
  const now = new Date().toISOString();
  let known: Pick<Delivery, 'store_id' | 'event'> = { store_id: null, event: null };
  let cause: string;
  try {
    const webhook = readWebhook(body, receivedAt);
    known = { store_id: webhook.storeId, event: webhook.event };
    if (webhook.outcome === 'ignored')
      return { verdict: { ...known, outcome: 'ignored', cause: null }, row: null };
    if (webhook.outcome === 'translated') {
      const { storeId, orderId, observation } = webhook;
      const draft = { type: 'order.observed', store_id: storeId, order_id: orderId, observation };
      return {
        verdict: { ...known, outcome: 'translated', cause: null },
        row: outbox.rowFor(observations, draft, because, now),
      };
    }
    cause = webhook.cause;
  } catch (error) {
    if (error instanceof TooDeeplyNested) return null;
    cause = causeOf(error);
  }
  const row = outbox.findingRow(
    'raised',
    known.store_id ?? '',
    deadLetterFinding(id, cause, null),
    because,
    now,
  );
  return { verdict: { ...known, outcome: 'parked', cause }, row };
}
