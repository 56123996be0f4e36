import type { Instant, Money } from '@sanad/contracts';
import type {
  AuditFact,
  DiscrepancyWithHistory,
  OrderTimelineData,
  ShippingTimelineData,
  StockTimelineData,
} from '@sanad/extracts';
import { ACTIONS, CAUSES, ENTRIES, FIELDS, HISTORY, OTHER, SCANS, WRITES } from './event-words';
import type { OrderDetails, Translate } from './order-details';
import { STATUSES } from './order-words';

export interface TimelineEntry {
  /** When it was so, by its source's clock. */
  at: Instant;
  /** When Sanad learned of it, if that is known and was another time. */
  recorded_at: Instant | null;
  service: keyof OrderDetails;
  /** Who says so. */
  source: string;
  text: string;
  /** How it came to be known, or a person's reason. */
  cause: string;
  /** Shared by everything that followed from one webhook or request. */
  correlation_id: string | null;
}

type TimelineItem = Pick<TimelineEntry, 'at' | 'source' | 'text' | 'cause'> & Partial<TimelineEntry>;

const amountOf = (money: Money | null, translate: Translate): string =>
  money ? `${money.amount} ${money.currency}` : translate(OTHER.noAmount);

function causeOf({ source, action, actor, reason }: AuditFact, translate: Translate): string {
  const words = CAUSES[source];
  return reason ?? (words ? translate(words, { action, actor }) : action);
}

/** Empty if it is not worth a line. The journal reports money. */
function textOf(fact: AuditFact, { relocations }: OrderTimelineData, translate: Translate): string {
  const { action, source, status, changed, replaced, relocation_id } = fact;
  const { source: from, destination } = relocations.find(({ id }) => id === relocation_id) ?? {};
  const done = ACTIONS[action.replace(/^payment\.\w+\./, 'payment.')] ?? fact.command_label;
  const fields = replaced.flatMap((field) => FIELDS[field] ?? []).map((words) => translate(words));
  const isSallas = ['webhook', 'read', 'list'].includes(source);
  const sentences = [
    done && translate(done, { source: from, destination }),
    status && translate(OTHER.status, { status: translate(STATUSES[status]) }),
    isSallas && changed.includes('complete') && translate(OTHER.completed),
    isSallas &&
      !changed.includes('complete') &&
      fields.length > 0 &&
      translate(OTHER.changed, { fields: fields.join(', ') }),
    source === 'webhook' && !done && changed.length === 0 && translate(OTHER.late),
  ];
  return sentences.filter(Boolean).join('. ');
}

/** One command can take an order through two versions, and is one line. */
const isSupersededBy = ({ action, causation_id, status }: AuditFact, next: AuditFact | undefined): boolean =>
  next?.action === action && next.causation_id === causation_id && (status === null || next.status !== null);

function ofOrder(timelineData: OrderTimelineData, translate: Translate): TimelineItem[] {
  const { order, audit, earlier, journal, bookings } = timelineData;
  const placed = order.placed_at && {
    at: order.placed_at,
    source: order.channel ?? 'salla',
    cause: translate(OTHER.checkout),
    text: translate(OTHER.placed, { amount: amountOf(order.total, translate) }),
  };
  const gap = earlier > 0 &&
    audit[0] && {
      at: audit[0].recorded_at,
      source: 'orders',
      cause: '',
      text: translate(OTHER.earlier, { count: earlier }),
    };
  const postedBy = new Map(audit.flatMap((fact) => fact.entry_ids.map((id) => [id, fact] as const)));
  // Unmarked, an entry and the ones that Sanad booked in its place would read as separate payments.
  const replaced = new Set(
    journal.flatMap(({ kind, source, concerns }) =>
      kind === 'reversal' && source === 'sanad' ? concerns : [],
    ),
  );
  return [
    ...[placed, gap].flatMap((item) => item || []),
    ...journal.flatMap(({ id, kind, amount, occurred_at, actor, source, reason }): TimelineItem | [] => {
      const words = ENTRIES[kind];
      if (!words) return [];
      // The entries that an order is created with belong to its first audit entry, which does not list them.
      const fact = postedBy.get(id) ?? (earlier > 0 ? undefined : audit[0]);
      const learned = fact && { recorded_at: fact.recorded_at, correlation_id: fact.correlation_id };
      // A restored entry keeps the first one's date, where it would read as a second payment.
      const isRestored = fact?.action === 'payment.restored' && fact.entry_ids[0] === id;
      const text = translate(isRestored ? OTHER.restored : words, { amount: amountOf(amount, translate) });
      return {
        at: isRestored ? fact.recorded_at : occurred_at,
        source: actor,
        text: replaced.has(id) ? translate(OTHER.replaced, { entry: text }) : text,
        cause: reason ?? (fact ? causeOf(fact, translate) : source),
        ...learned,
      };
    }),
    ...audit.flatMap((fact, at): TimelineItem | [] => {
      const { stamp, recorded_at, actor, correlation_id } = fact;
      if (isSupersededBy(fact, audit[at + 1])) return [];
      const source = fact.source === 'warehouse' ? `warehouse (${actor})` : actor;
      const text = textOf(fact, timelineData, translate);
      return text
        ? {
            at: stamp ?? recorded_at,
            recorded_at,
            source,
            text,
            cause: causeOf(fact, translate),
            correlation_id,
          }
        : [];
    }),
    ...bookings.map(({ system, version, at }) => ({
      at,
      source: system,
      cause: translate(OTHER.acknowledgement),
      text: version ? translate(OTHER.booked, { version }) : translate(OTHER.moveBooked),
    })),
  ];
}

const ofStock = ({ steps }: StockTimelineData, translate: Translate): TimelineItem[] =>
  steps.map(({ at, item, location, held, units }) => {
    const words = units < 0 ? OTHER.left : held > 0 ? OTHER.held : OTHER.released;
    return {
      at,
      source: 'ledger',
      text: translate(words, { item, location, units: Math.abs(units || held) }),
      cause: translate(OTHER.asked),
    };
  });

const ofShipping = ({ shipments }: ShippingTimelineData, translate: Translate): TimelineItem[] =>
  shipments.flatMap(({ id, tracking_number, shipping_number, created_at, scans, reviews, writes }) => {
    const parcel = tracking_number ?? shipping_number ?? id;
    return [
      ...(created_at
        ? [
            {
              at: created_at,
              source: 'salla',
              text: translate(OTHER.labelled, { parcel }),
              cause: translate(OTHER.shipment),
            },
          ]
        : []),
      ...scans.flatMap(({ at, received_at, type, source, by, state }): TimelineItem | [] => {
        const words = SCANS[type];
        const cause = translate(state === 'accepted' ? OTHER.scan : OTHER.doubted);
        return words
          ? {
              at,
              recorded_at: received_at,
              source: by ? `${source} (${by})` : source,
              text: translate(words, { parcel }),
              cause,
            }
          : [];
      }),
      ...reviews.map(({ at, verdict, actor, reason }) => ({
        at,
        source: actor,
        cause: reason,
        text: translate(verdict === 'uphold' ? OTHER.uphold : OTHER.reject, { parcel }),
      })),
      ...writes.flatMap(({ at, handover, state, requested_by }): TimelineItem | [] => {
        const words = WRITES[state];
        const time = translate(handover === 'picked_up' ? OTHER.picked_up : OTHER.delivered);
        return words
          ? {
              at,
              source: requested_by,
              text: translate(words, { parcel, time }),
              cause: translate(OTHER.write),
            }
          : [];
      }),
    ];
  });

const ofDiscrepancies = (discrepancies: DiscrepancyWithHistory[], translate: Translate): TimelineItem[] =>
  discrepancies.flatMap(({ title, owner, history }) =>
    history.flatMap(({ at, event, actor, text }): TimelineItem | [] => {
      const words = HISTORY[event];
      const reason = event === 'opened' || event === 'reopened' ? null : text;
      return words
        ? {
            at,
            source: actor,
            text: translate(words, { title }),
            cause: reason ?? translate(OTHER.check, { owner }),
          }
        : [];
    }),
  );

/** Oldest first. */
export function timelineOf(
  { orders, inventory, shipments, reconciliation }: OrderDetails,
  translate: Translate,
): TimelineEntry[] {
  const of = (service: keyof OrderDetails, sent: TimelineItem[] | null): TimelineEntry[] =>
    (sent ?? []).map(({ at, recorded_at = null, source, text, cause, correlation_id = null }) => ({
      at,
      recorded_at: recorded_at === at ? null : recorded_at,
      service,
      source,
      text,
      cause,
      correlation_id,
    }));
  return [
    ...of('orders', orders && ofOrder(orders, translate)),
    ...of('inventory', inventory && ofStock(inventory, translate)),
    ...of('shipments', shipments && ofShipping(shipments, translate)),
    ...of('reconciliation', reconciliation && ofDiscrepancies(reconciliation, translate)),
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
