import type { Address, Stage } from '@sanad/contracts';
import type { Judgement, Preflight, RemoteWrite } from '@sanad/remote-write';
import { progressOf, setLineQuantity, setShipTo, setStatus } from '@sanad/salla';
import { isSameAddress } from '../../../fulfillment/handling/addressing';
import type { SallaChange } from '../../../fulfillment/handling/messages';
import type { OrderContext } from '../../../fulfillment/handling/order-context';
import { acceptRequest, rejectRequest } from '../../../fulfillment/handling/requests';
import { hasLeft, unitPositionsIn } from '../../../fulfillment/handling/unit-positions';
import { type ChangeRequest, isCancelled } from '../../../order/handling';
import { retryDelayMs } from '../../../order/store-access';
import { quantityIn, unitsOrdered } from '../../../order/units';

/** Past this many settling times, a write that keeps going missing is left to a person. */
const RESENDS_FOR = 10;

export const SWITCHED_OFF = 'The status switch is off';

export interface Evidence {
  /** An address that matched the new one already proves nothing. */
  address_before: Address | null;
}

/** Its subject is the order. */
export type ChangeWrite = RemoteWrite<SallaChange, Evidence>;

export const requestOf = ({ handling }: OrderContext, intent: SallaChange): ChangeRequest | undefined =>
  handling.requests.find(({ id }) => 'request_id' in intent && id === intent.request_id);

const cutOf = (request: ChangeRequest | undefined, intent: SallaChange) =>
  request?.kind === 'cancel' && 'write' in intent ? request.lines?.[intent.write] : undefined;

const hasReached = ({ order }: OrderContext, stage: Stage): boolean =>
  progressOf((order.salla_status?.slug ?? null) as Stage | null) >= progressOf(stage);

/** Whether the order, as Salla last reported it, has the change. */
function shows(context: OrderContext, { intent, evidence }: ChangeWrite): boolean {
  if ('stage' in intent) return hasReached(context, intent.stage);
  const request = requestOf(context, intent);
  const cut = cutOf(request, intent);
  if (cut) return quantityIn(unitsOrdered(context.order.lines), cut.id) === cut.to;
  if (request?.kind !== 'address_change') return isCancelled(context.order);
  const [before, now] = [evidence?.address_before, context.contact.shipping_address];
  const isNew = before !== undefined && !(before && isSameAddress(before, request.address));
  return isNew && now !== null && isSameAddress(now, request.address);
}

/** Checks the change against the order as it has just been read. */
export function prepareChange(context: OrderContext, write: ChangeWrite): Preflight<Evidence> {
  const { intent, subject: orderId, reply, detail } = write;
  const evidence = write.evidence ?? {
    address_before: 'stage' in intent ? null : context.contact.shipping_address,
  };
  const refused = (why: string): Preflight<Evidence> => ({ refused: why, evidence });
  if (shows(context, write)) return { needless: 'Salla already shows the change', evidence };
  if (reply === 'rejected') return refused(detail ?? 'Salla refused the change');
  if (context.order.flags.includes('missing_in_salla')) return refused('Salla has no such order');
  if ('stage' in intent)
    return context.store.status_since
      ? { call: setStatus(orderId, intent.stage), evidence }
      : refused(SWITCHED_OFF);

  const request = requestOf(context, intent);
  if (request?.state !== 'pending') return refused('The request was withdrawn');
  if (isCancelled(context.order)) return refused('The order has been cancelled');
  if (request.kind === 'address_change') {
    const { address, salla } = request;
    return salla && !hasReached(context, 'completed')
      ? { call: setShipTo(orderId, address, salla.places, salla.coordinates), isBlind: true, evidence }
      : refused('Salla does not change the address of a completed order');
  }
  if (hasLeft(context)) return refused('The order has shipped meanwhile');
  const cut = cutOf(request, intent);
  if (!cut) return { call: setStatus(orderId, 'canceled'), evidence };
  const product = context.order.lines.find(({ id }) => id === cut.id)?.name ?? cut.id;
  return quantityIn(unitPositionsIn(context).ordered, cut.id) === cut.from
    ? { call: setLineQuantity(cut.id, cut.to), evidence }
    : refused(`The quantity of "${product}" has changed in Salla meanwhile`);
}

/** A status or a quantity is sent again once a read proves it missing. No read proves that of an address. */
export function judgeChange(
  context: OrderContext,
  write: ChangeWrite,
  { wasRead, settleMs }: { wasRead: boolean; settleMs: number },
): Judgement<Evidence> {
  const { intent, reply, created_at } = write;
  const [evidence, sentAt] = [write.evidence as Evidence, write.sent_at ?? new Date()];
  const isAddress = requestOf(context, intent)?.kind === 'address_change';
  if (isAddress && reply === 'accepted')
    return {
      verdict: 'overdue',
      evidence,
      detail: "Salla accepted the address, but an order's details do not include one to confirm it by",
    };
  if (shows(context, write)) return { verdict: 'confirmed', evidence };
  const waitedMs = Date.now() - sentAt.getTime();
  if (waitedMs < (wasRead ? settleMs : 2 * settleMs))
    return { verdict: 'waiting', evidence, inMs: retryDelayMs(sentAt) };
  const isYoung = write.state === 'reconciling' && Date.now() - created_at.getTime() < RESENDS_FOR * settleMs;
  if (wasRead && isYoung && !isAddress && reply !== 'accepted')
    return { verdict: 'missing', evidence, inMs: 0 };
  const detail = `Salla ${reply === 'accepted' ? 'accepted the change' : 'gave no clear answer'}, and the order does not show it`;
  // A status is not worth keeping the order's later changes waiting.
  return { verdict: 'overdue', evidence, detail, inMs: 'stage' in intent ? undefined : waitedMs / 2 };
}

/** Updates a pending request from the state of its write. */
export function followWrite(
  context: OrderContext,
  request: ChangeRequest,
  { state, detail, sent_at }: ChangeWrite,
): void {
  if (state === 'rejected' || state === 'preflight_failed')
    return rejectRequest(context, request, detail ?? '');
  if (state === 'confirmed' || (state === 'accepted' && request.kind === 'address_change')) {
    const writes = (request.kind === 'cancel' && request.lines?.length) || 1;
    if (++request.applied >= writes) return acceptRequest(context, request, sent_at?.toISOString());
  }
  const isInDoubt = state === 'exception' || state === 'accepted_unverified';
  request.step = isInDoubt ? 'person' : state === 'prepared' || state === 'confirmed' ? 'owner' : 'sent';
  request.detail = state === 'confirmed' ? null : detail;
}
