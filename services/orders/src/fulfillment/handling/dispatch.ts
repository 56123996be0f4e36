import type { Goods, Order } from '@sanad/contracts';
import { v7 as uuidv7 } from 'uuid';
import { allowanceOf, type Fulfillment, hasOpenUnits, openIn } from '../../order/fulfillment';
import { isUnsettled, type LocationUnits } from '../../order/handling';
import { needsShipping } from '../../order/shipping-needs';
import { covers, hasUnits, minus, sumUnits, type Units, unitsOrdered } from '../../order/units';
import { addressingFor, isAddressedAs } from './addressing';
import { type FulfillmentGroup, fulfillmentGroupsOf, fulfillmentsAt, unitsAt } from './fulfillment-groups';
import { placeHold } from './holds';
import type { OrderContext } from './order-context';
import { blockReason, holdReason } from './release-rule';
import { MAY_HAVE_SHIPPED, mayHaveBeenIssued } from './restore-hold';
import { unitPositionsIn } from './unit-positions';

/** Every event of an order lists them all. */
const MAX_FULFILLMENTS = 100;

/** How a store's locations are coping. */
export interface WarehouseQueues {
  /** It has as many waiting as the store allows. */
  isFull(location: string): boolean;
  /** Counts one more as waiting. False if that one must queue for its turn. */
  admit(location: string): boolean;
}

export function goodsOf({ lines }: Order, units: Units): Goods[] {
  const byId = new Map(lines.map((line) => [line.id, line]));
  return units.map(({ id, quantity }) => {
    const { item = null, sku = null, name = null } = byId.get(id) ?? {};
    return { id, item, sku, name, quantity };
  });
}

function stop(fulfillment: Fulfillment, why: string): void {
  fulfillment.stop = why;
  // No warehouse has learned of it, so none need answer.
  if (fulfillment.told === null && fulfillment.agreed === 0) fulfillment.stopped = [];
}

const isWorking = (fulfillment: Fulfillment): boolean =>
  fulfillment.stop === null && hasOpenUnits(fulfillment);

/** What may be at a location: what is due there, less what a relocation is taking away. */
function mayBeAt({ handling }: OrderContext, group: FulfillmentGroup, location: string): Units {
  const due = unitsAt(group.due, location);
  const leaving = handling.moves.filter(({ source }) => !group.reship && source === location);
  return minus(due, sumUnits(leaving.map(({ units }) => units ?? due)));
}

/** A fulfillment is never trimmed, since nobody knows which units are in whose hands. It stops, and the rest goes anew. */
function recall(context: OrderContext, group: FulfillmentGroup): void {
  const barred = group.reship ? holdReason(context) : blockReason(context);
  // A line may turn out to be digital after it was sent. That is no reason to unpack the goods beside it.
  const digital = unitsOrdered(context.order.lines.filter((line) => !needsShipping(line)));
  for (const location of new Set(group.fulfillments.map((fulfillment) => fulfillment.location))) {
    const working = fulfillmentsAt(group.fulfillments, location).filter(isWorking);
    const isSurplus = !covers(
      mayBeAt(context, group, location),
      minus(sumUnits(working.map(openIn)), digital),
    );
    const why = barred ?? (isSurplus ? 'Some of its units are no longer to leave from here' : null);
    if (why) for (const fulfillment of working) stop(fulfillment, why);
  }
}

function readdress(context: OrderContext, group: FulfillmentGroup): void {
  for (const fulfillment of group.fulfillments.filter(isWorking)) {
    const wanted = addressingFor(context, group, fulfillment);
    if (isAddressedAs(fulfillment, wanted, context)) continue;
    // A sum that has been told never changes, so it is always known which sum has left.
    const isOtherSum = fulfillment.told !== null && fulfillment.collect?.amount !== wanted.collect?.amount;
    if (fulfillment.picking || isOtherSum) stop(fulfillment, 'Its address or its sum to collect is changing');
    else
      Object.assign(fulfillment, wanted, {
        revision: fulfillment.revision + Number(fulfillment.told !== null),
      });
  }
}

function make(
  context: OrderContext,
  group: FulfillmentGroup,
  { location, units }: LocationUnits,
  isSent: boolean,
): Fulfillment {
  return {
    id: uuidv7(),
    location,
    reship_id: group.reship?.id ?? null,
    lines: goodsOf(context.order, units),
    besides: sumUnits(fulfillmentsAt(group.fulfillments, location).map(allowanceOf)),
    // While another is out, those units may be in a parcel that it has yet to report.
    gone_before: group.fulfillments.some((fulfillment) => fulfillment.told && hasOpenUnits(fulfillment))
      ? []
      : unitPositionsIn(context).elsewhere,
    ...addressingFor(context, group, null),
    ...{ queued_at: context.now, sent_at: isSent ? context.now : null, told: null, told_at: null },
    ...{ revision: 1, stop: null, agreed: 0, picking: false, packages: [], short: [], left: [] },
    ...{ stopped: null, stray: [], overridden: [], dismissed: { shipped: [], packed: [] }, shortfall: null },
  };
}

function issue(context: OrderContext, group: FulfillmentGroup, queues: WarehouseQueues): void {
  const { handling } = context;
  const mustWait = group.reship
    ? holdReason(context)
    : !handling.released_at || isUnsettled(handling) || blockReason(context);
  // Until a warehouse has answered a stop, any of those units may have left.
  if (
    mustWait ||
    group.fulfillments.some((fulfillment) => fulfillment.stop !== null && hasOpenUnits(fulfillment))
  )
    return;
  const needed = group.due.flatMap(({ location, units }) => {
    const covered = [
      unitsAt(group.lacking, location),
      ...fulfillmentsAt(group.fulfillments, location).map(openIn),
    ];
    const rest = minus(units, sumUnits(covered));
    return hasUnits(rest) ? { location, units: rest } : [];
  });
  if (needed.length > 0 && mayHaveBeenIssued(context, group.reship))
    return placeHold(context, 'may_have_shipped', MAY_HAVE_SHIPPED);
  const full = needed.find(({ location }) => handling.fulfillments.length === 0 && queues.isFull(location));
  if (full)
    return placeHold(context, 'warehouse_backlog', `Too many orders are waiting for ${full.location}`);
  for (const share of needed) {
    if (handling.fulfillments.length >= MAX_FULFILLMENTS)
      return placeHold(
        context,
        'warehouse_backlog',
        `It has had ${MAX_FULFILLMENTS} fulfillments, which is the most`,
      );
    // A reship is a person's own act, and goes whatever the switch says.
    const mayGo = group.reship !== null || context.store.fulfillment_since !== null;
    const fulfillment = make(context, group, share, mayGo && queues.admit(share.location));
    group.fulfillments.push(fulfillment);
    handling.fulfillments.push(fulfillment);
  }
}

/** Brings the fulfillments into line with what is due. It looks only at what is so, never at what has just happened. */
export function dispatch(context: OrderContext, queues: WarehouseQueues): void {
  for (const group of fulfillmentGroupsOf(context)) {
    recall(context, group);
    readdress(context, group);
    issue(context, group, queues);
  }
}
