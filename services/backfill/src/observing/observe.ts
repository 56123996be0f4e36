import { observations, type OrderObservation } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';
import { hash } from 'node:crypto';

/** Past this an observation may not fit a record, at three bytes to a character. */
const MAX_CHARACTERS = 250_000;

export const TOO_LARGE = `What was read of the order is over ${MAX_CHARACTERS} characters`;

/** Of what Salla said, and not of when we asked. Null if it is too large to publish. */
export function digestOf({ stamp, fields, lines, proves }: OrderObservation): string | null {
  const content = JSON.stringify([stamp, fields, lines, proves]);
  return content.length > MAX_CHARACTERS ? null : hash('sha1', content, 'base64');
}

export function publishObservation(
  work: UnitOfWork,
  store_id: string,
  order_id: string,
  observation: OrderObservation,
  cause: Cause,
): void {
  work.publish(
    observations,
    { type: 'order.observed', store_id, order_id, observation, payment: null },
    cause,
  );
}
