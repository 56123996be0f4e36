import { type Payload, readJson } from './payload';
import { withoutKeys } from './write-json';

const MAX_MESSAGE = 500;

/** The stores service's report on one attempt at a write. Only `not_sent` proves that Salla never saw it. */
export type AttemptOutcome =
  | { outcome: 'not_sent'; cause: string; retryMs: number; lacksScope?: boolean }
  | { outcome: 'answered'; status: number; body: string }
  | { outcome: 'no_answer'; cause: string }
  | { outcome: 'under_way' };

const CONTACTS = ['customer', 'receiver', 'ship_to', 'shipping', 'shipments', 'label'];

/** A reply as it may be kept: a write's reply repeats the order or shipment, with its names and addresses. */
export function withoutContacts(body: string): string {
  const reply = readJson(body);
  if (!reply?.isObject) return '';
  return reply.at('success').flag() === false ? body : withoutKeys(body, CONTACTS);
}

/** An order action answers 200, and says in its one operation that it failed. */
const failedAction = (reply: Payload | null): Payload | undefined =>
  reply
    ?.at('data')
    .list()
    .find((payload) => !payload.at('action_name').isEmpty && payload.at('status').text() === 'failed');

/**
 * Only a reply from Salla itself is conclusive. A proxy's page, a truncated reply or a 5xx may follow a write that was
 * applied.
 */
export function readWriteReply(status: number, body: string): 'accepted' | 'rejected' | 'unknown' {
  const reply = readJson(body);
  const success = reply?.at('success').flag();
  if (status < 300 && success === true) return failedAction(reply) ? 'rejected' : 'accepted';
  return status >= 400 && status < 500 && status !== 408 && success === false ? 'rejected' : 'unknown';
}

/** Salla's message and its field errors, as one line. */
export function refusalOf(body: string): string {
  const reply = readJson(body);
  const error = failedAction(reply) ?? reply?.at('error');
  const fields = error?.at('fields');
  const faults = fields
    ?.keys()
    .map((field) => `${field}: ${fields.at(field).list()[0]?.text() ?? 'invalid'}`);
  const line = [error?.at('message').text() ?? 'no message', ...(faults ?? [])].join('; ');
  return line
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, MAX_MESSAGE)
    .toWellFormed();
}
