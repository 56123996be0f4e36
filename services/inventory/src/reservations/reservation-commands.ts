import type { InventoryCommand, ReservationRequest, Shortage } from '@sanad/contracts';
import { ID, intRangeMessage, ITEM, ITEM_RULE, MAX_UNITS } from '@sanad/http';
import { refuse } from '@sanad/refusals';
import { isWhole } from '../common/stock-fields';
import type { Author } from '../ledger/ledger';
import type { StockBatch } from '../stock/stock-batch';
import { DEFAULT_TTL_SECONDS, type ReservationAsk, STEPS } from './decide-reservation';
import { MAX_LINES, MAX_TTL_SECONDS, ReservationBatch } from './reservation-batch';

const ACTIONS = new Map(
  (['reserve', 'claim', 'extend', 'release', ...STEPS] as const).map((action) => [
    `reservation.${action}`,
    action,
  ]),
);
const REASON = /^[^\p{Cc}]{1,200}$/u;

/** Avro has checked the types. These are the limits that the API's request classes set. */
function faultIn(ask: ReservationAsk): string | undefined {
  const { action, id, order_id, revision, lines, alternatives, ttl_seconds, reason } = ask;
  if (!ID.test(id)) return 'id is not an id';
  if (order_id !== null && !ID.test(order_id)) return 'order_id is not an id';
  if (revision < 1) return 'revision must be at least 1';
  if (!isWhole(ttl_seconds, 1, MAX_TTL_SECONDS)) return `ttl_seconds ${intRangeMessage(1, MAX_TTL_SECONDS)}`;
  if (alternatives?.some((location) => !ID.test(location))) return 'alternatives must hold ids of locations';
  if (action === 'release' && !REASON.test(reason ?? '')) return 'reason must be 1 to 200 characters';
  if (lines ? !isWhole(lines.length, 1, MAX_LINES) : action === 'reserve')
    return `lines must hold 1 to ${MAX_LINES} lines`;
  for (const [at, { item, location, quantity }] of (lines ?? []).entries()) {
    if (!ITEM.test(item)) return `lines.${at}.item ${ITEM_RULE}`;
    if (!ID.test(location)) return `lines.${at}.location is not an id`;
    if (!isWhole(quantity, 1, MAX_UNITS)) return `lines.${at}.quantity ${intRangeMessage(1, MAX_UNITS)}`;
  }
  return undefined;
}

function askOf(
  action: ReservationAsk['action'],
  order_id: string | null,
  request: ReservationRequest,
): ReservationAsk {
  const { id, lines, alternatives, reason } = request;
  const [revision, ttl_seconds] = [request.revision ?? 1, request.ttl_seconds ?? DEFAULT_TTL_SECONDS];
  return { action, id, order_id, lines, alternatives, reason, revision, ttl_seconds };
}

/** A command is answered by the event of what it changed, or by a refusal. */
export async function handleReservationCommands(
  batch: StockBatch,
  commands: { body: InventoryCommand; by: Author }[],
): Promise<void> {
  const unknownStore =
    batch.store.version === 0 ? refuse('store_not_found', { store: batch.storeId }) : undefined;
  const asks = commands.flatMap(({ body: { type, order_id, reservation }, by }) => {
    const action = ACTIONS.get(type);
    if (!action) return [];
    if (!reservation) throw new Error(`A ${type} command needs a reservation`);
    const ask = askOf(action, order_id, reservation);
    const detail = faultIn(ask);
    return { ask, by, fault: detail ? { code: 'invalid_request', detail, extras: {} } : unknownStore };
  });
  if (asks.length === 0) return;
  const valid = asks.flatMap(({ ask, fault }) => (fault ? [] : ask));
  const reservations = await ReservationBatch.openFor(batch, valid);
  for (const { ask, by, fault } of asks) {
    const outcome = fault ?? reservations.serve(ask, by);
    if (!('code' in outcome)) continue;
    const { shortages = [] }: { shortages?: Shortage[] } = outcome.extras;
    const refusal = { reservation_id: ask.id, code: outcome.code, detail: outcome.detail, shortages };
    batch.publish('reservation.refused', { order_id: ask.order_id, refusal }, by.cause);
  }
  await reservations.save();
}
