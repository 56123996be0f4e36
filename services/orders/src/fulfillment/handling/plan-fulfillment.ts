import type { Instant } from '@sanad/contracts';
import type { ChannelOrder, Revision } from '../../order/channel-order';
import type { Findings } from '../../order/findings';
import { earliest } from '../../order/instants';
import { dispatch, type WarehouseQueues } from './dispatch';
import { handlingFindingsOf } from './handling-findings';
import { deadlinesOf, reviewHolds } from './holds';
import { type Messages, takeMessages } from './messages';
import type { OrderContext } from './order-context';
import { notReleasedReason, UNLOCATED } from './release-rule';
import { advanceRequest } from './requests';
import { withdrawOvertaken } from './reships';
import { followParcels } from './returns';
import { withHandling } from './with-handling';

/** Far more than the longest chain: a stop ends a request, which lifts a hold, which lets a fulfillment go. */
const MAX_PASSES = 20;

export type Derived = Revision & { findings: Findings };

export interface FulfillmentPlan {
  channelOrder: ChannelOrder;
  derived: Derived;
  context: OrderContext;
  /** `locate` asks backfill for its branch. */
  messages: Messages & { locate: boolean };
  /** When it must next be looked at, if nothing else happens. */
  dueAt: Instant | null;
}

function advance(context: OrderContext, isPhysical: boolean, queues: WarehouseQueues): void {
  const { handling, now } = context;
  const why = handling.released_at || !isPhysical ? undefined : notReleasedReason(context);
  if (why === null) handling.released_at = now;
  handling.sought_at = why === UNLOCATED ? (handling.sought_at ?? now) : null;
  if (handling.released_at && context.order.activity !== 'dormant')
    handling.called_shipped = context.order.activity !== 'open';
  followParcels(context);
  withdrawOvertaken(context);
  reviewHolds(context);
  dispatch(context, queues);
  advanceRequest(context);
}

/** Takes an order's handling as far as it can go now. Each step may change the order that the next goes by. */
export function planFulfillment(
  given: ChannelOrder,
  facts: Omit<OrderContext, 'order' | 'contact'>,
  queues: WarehouseQueues,
  derive: (channelOrder: ChannelOrder) => Derived,
): FulfillmentPlan {
  const { handling, parcels, now } = facts;
  const wasSought = handling.sought_at !== null;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const before = JSON.stringify(handling);
    const channelOrder = withHandling(given, parcels, handling);
    const derived = derive(channelOrder);
    const context = { ...facts, order: derived.snapshot, contact: derived.contact };
    advance(context, channelOrder.progress.physical, queues);
    if (JSON.stringify(handling) !== before) continue;
    const messages = {
      ...takeMessages(context),
      locate: !wasSought && handling.sought_at !== null && facts.store.readable,
    };
    const deadlines = Object.values(deadlinesOf(context)).flat();
    return {
      channelOrder,
      derived: { ...derived, findings: { ...derived.findings, ...handlingFindingsOf(context) } },
      context,
      messages,
      dueAt: earliest(...deadlines.filter((deadline) => deadline > now)),
    };
  }
  throw new Error(`The handling of order ${given.terms.id} does not settle`);
}
