import type { InventoryCommand, ReservationRequest } from '@sanad/contracts';
import { ID, intRangeMessage, ITEM, ITEM_RULE, MAX_UNITS } from '@sanad/http';
import type { Book } from '../ledger/book';
import type { Author } from '../ledger/ledger';
import { Refusal } from '../refusal';
import { isWhole } from '../stock-fields';
import { DEFAULT_TTL_SECONDS, type ReservationAsk, STEPS } from './decide-reservation';
import { MAX_LINES, MAX_TTL_SECONDS, Sheet } from './reservations';

const ACTIONS = new Map(
  (['reserve', 'claim', 'extend', 'release', ...STEPS] as const).map((action) => [
    `reservation.${action}`,
    action,
  ]),
);
const REASON = /^[^\p{Cc}]{1,200}$/u;

/** Avro has checked the types. These are the limits that the API's request classes set. */
function faultIn({
  action,
  id,
  order_id,
  revision,
  lines,
  alternatives,
  ttl_seconds,
  reason,
}: ReservationAsk): Refusal | undefined {
  if (!ID.test(id)) return Refusal.invalid('id', 'is not an id');
  if (order_id !== null && !ID.test(order_id)) return Refusal.invalid('order_id', 'is not an id');
  if (revision < 1) return Refusal.invalid('revision', 'must be at least 1');
  if (!isWhole(ttl_seconds, 1, MAX_TTL_SECONDS))
    return Refusal.invalid('ttl_seconds', intRangeMessage(1, MAX_TTL_SECONDS));
  if (alternatives?.some((location) => !ID.test(location)))
    return Refusal.invalid('alternatives', 'must hold ids of locations');
  if (action === 'release' && !REASON.test(reason ?? ''))
    return Refusal.invalid('reason', 'must be 1 to 200 characters');
  if (lines ? !isWhole(lines.length, 1, MAX_LINES) : action === 'reserve')
    return Refusal.invalid('lines', `must hold 1 to ${MAX_LINES} lines`);
  for (const [at, { item, location, quantity }] of (lines ?? []).entries()) {
    if (!ITEM.test(item)) return Refusal.invalid(`lines.${at}.item`, ITEM_RULE);
    if (!ID.test(location)) return Refusal.invalid(`lines.${at}.location`, 'is not an id');
    if (!isWhole(quantity, 1, MAX_UNITS))
      return Refusal.invalid(`lines.${at}.quantity`, intRangeMessage(1, MAX_UNITS));
  }
  return undefined;
}

function askOf(
  action: ReservationAsk['action'],
  order_id: string | null,
  request: ReservationRequest,
): ReservationAsk {
  const { id, revision, lines, alternatives, ttl_seconds, reason } = request;
  return {
    action,
    id,
    order_id,
    lines,
    alternatives,
    reason,
    revision: revision ?? 1,
    ttl_seconds: ttl_seconds ?? DEFAULT_TTL_SECONDS,
  };
}

/** A command is answered by the event of what it changed, or by a refusal. */
export async function obeyCommands(
  book: Book,
  commands: { body: InventoryCommand; by: Author }[],
): Promise<void> {
  const unknownStore =
    book.store.version === 0 ? new Refusal('not_found', `There is no store ${book.storeId}`) : undefined;
  const asks = commands.flatMap(({ body: { type, order_id, reservation }, by }) => {
    const action = ACTIONS.get(type);
    if (!action) return [];
    if (!reservation) throw new Error(`A ${type} command needs a reservation`);
    const ask = askOf(action, order_id, reservation);
    return { ask, by, fault: faultIn(ask) ?? unknownStore };
  });
  if (asks.length === 0) return;
  const sheet = await Sheet.openFor(
    book,
    asks.flatMap(({ ask, fault }) => (fault ? [] : ask)),
  );
  for (const { ask, by, fault } of asks) {
    const outcome = fault ?? sheet.serve(ask, by);
    if (!(outcome instanceof Refusal)) continue;
    const { code, detail, about } = outcome;
    const refusal = { reservation_id: ask.id, code, detail, shortages: about.shortages ?? [] };
    book.publish('reservation.refused', { order_id: ask.order_id, refusal }, by.cause);
  }
  await sheet.save();
}
