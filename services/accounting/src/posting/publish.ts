import { type AccountingEvent, accountingEvents } from '@sanad/contracts';
import type { Cause, UnitOfWork } from '@sanad/messaging';

const NO_PAYLOAD = {
  order_id: null,
  aggregate_version: null,
  books_version: null,
  republished: null,
  document: null,
  settlement: null,
  closing: null,
};

export type EventPayload = Pick<AccountingEvent, 'type'> & Partial<AccountingEvent>;

export function publishEvent(work: UnitOfWork, store_id: string, payload: EventPayload, cause: Cause): void {
  const about = { store_id, epoch: work.restores.epoch, occurred_at: work.now };
  work.publish(accountingEvents, { ...about, ...NO_PAYLOAD, ...payload }, cause);
}
