import { isDeepStrictEqual } from 'node:util';
import { booked } from './books';
import { broken, type Complaints, notYet } from './complaint';
import { halalasOf, type Journal, type Level, type Order, type PublicEvent, type Shipment } from './shapes';
import type { CollectedEvidence } from './testimony';

function streamOf({ type, order_id, stock, reservation, shipment }: PublicEvent): string {
  if (stock) return `stock ${stock.item} at ${stock.location}`;
  if (reservation) return `reservation ${reservation.id}`;
  if (shipment) return `shipment ${shipment.id}`;
  return type.startsWith('store.') ? 'the store' : `order ${String(order_id)}`;
}

const orderSummary = ({ status, states, total, lines, payments, branch_id, flags }: Order) => ({
  ...{ status, states, total, lines, payments, branch_id, flags },
});
const levelSummary = ({ on_hand, reserved, short, available }: Level) => ({
  on_hand,
  reserved,
  short,
  available,
});
const shipmentSummary = ({ status, has_left }: Shipment) => ({ status, has_left });

/** An ERP that knows nothing but the events. */
class Erp {
  readonly versions = new Map<string, number>();
  readonly states = new Map<string, object>();
  readonly journals = new Map<string, Journal['entries']>();
  private readonly seen = new Map<string, PublicEvent>();

  *receive(event: PublicEvent, mayRepeat: boolean): Complaints {
    const { event_id, order, stock, reservation, shipment, journal } = event;
    const [stream, orderId] = [streamOf(event), event.order_id ?? undefined];
    const earlier = this.seen.get(event_id);
    if (earlier && !(mayRepeat && isDeepStrictEqual(earlier, event)))
      yield broken(`The event ${event_id} of ${stream} came twice`, orderId);
    const version = event.shipment_version ?? event.aggregate_version;
    this.seen.set(event_id, event);
    if (earlier || !version) return;

    const last = this.versions.get(stream) ?? 0;
    if (version !== last + 1) yield broken(`Version ${version} of ${stream} follows ${last}`, orderId);
    this.versions.set(stream, version);
    if (order) this.states.set(stream, orderSummary(order));
    if (stock) this.states.set(stream, levelSummary(stock));
    if (shipment) this.states.set(stream, shipmentSummary(shipment));
    if (reservation) this.states.set(stream, { state: reservation.state });
    if (journal) this.journals.set(stream, [...(this.journals.get(stream) ?? []), ...journal]);
  }

  *compare(stream: string, inApi: object, orderId?: string): Complaints {
    const stored = this.states.get(stream);
    if (!isDeepStrictEqual(stored, inApi))
      yield notYet(
        `Events leave ${stream} as ${JSON.stringify(stored)}, not ${JSON.stringify(inApi)}`,
        orderId,
      );
  }
}

/** Kafka's delivery is at least once. The feed promises no repeats. */
export function* eventsRebuildIt(
  events: PublicEvent[],
  mayRepeat: boolean,
  reported: CollectedEvidence,
): Complaints {
  const erp = new Erp();
  for (const event of events) yield* erp.receive(event, mayRepeat);
  for (const [id, order] of reported.orders) {
    const stream = `order ${id}`;
    yield* erp.compare(stream, orderSummary(order), id);
    if (erp.versions.get(stream) !== order.version)
      yield notYet(`Its events end before version ${order.version}, or after it`, id);
    const entries = erp.journals.get(stream) ?? [];
    const kept = halalasOf(order.payments?.captured) - halalasOf(order.payments?.refunded);
    if (booked(entries, 'capture') - booked(entries, 'refund') !== kept)
      yield notYet(`The journal in its events does not come to ${kept}`, id);
  }
  for (const level of reported.ledgers.keys())
    yield* erp.compare(`stock ${level.item} at ${level.location}`, levelSummary(level));
  for (const [id, { state }] of reported.reservations) yield* erp.compare(`reservation ${id}`, { state });
  for (const shipment of reported.shipments)
    yield* erp.compare(`shipment ${shipment.id}`, shipmentSummary(shipment), shipment.order_id);
}
