import type { Goods, Order } from '@sanad/contracts';
import { v7 as uuidv7 } from 'uuid';
import { needsShipping } from '../shipping-needs';
import { addressingFor, isAddressedAs } from './addressing';
import { allowanceOf, type Fulfillment, isLive, openIn } from './fulfillment';
import { type Case, isUnsettled, type Share } from './handling';
import { placeHold } from './holds';
import { fulfillmentsAt, type Lot, lotsOf, unitsAt } from './lots';
import { positionIn } from './position';
import { whyBarred, whyHeld } from './release-rule';
import { MAY_HAVE_SHIPPED, mayHaveBeenIssued } from './restore-hold';
import { any, covers, minus, together, type Units, unitsOrdered } from './units';

/** Every event of an order lists them all. */
const MAX_FULFILLMENTS = 100;

/** How a store's locations are coping. */
export interface Lanes {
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

function stop(one: Fulfillment, why: string): void {
  one.stop = why;
  // No warehouse has heard of it, so none need answer.
  if (one.told === null && one.agreed === 0) one.stopped = [];
}

const isWorking = (one: Fulfillment): boolean => one.stop === null && isLive(one);

/** What may be at a location: what is due there, less what a relocation is taking away. */
function mayBeAt({ handling }: Case, lot: Lot, location: string): Units {
  const due = unitsAt(lot.due, location);
  const leaving = handling.moves.filter(({ source }) => !lot.reship && source === location);
  return minus(due, together(leaving.map(({ units }) => units ?? due)));
}

/** A fulfillment is never trimmed, since nobody knows which units are in whose hands. It stops, and the rest goes anew. */
function recall(its: Case, lot: Lot): void {
  const barred = lot.reship ? whyHeld(its) : whyBarred(its);
  // A line may turn out to be digital after it was sent. That is no reason to unpack the goods beside it.
  const digital = unitsOrdered(its.order.lines.filter((line) => !needsShipping(line)));
  for (const location of new Set(lot.fulfillments.map((one) => one.location))) {
    const working = fulfillmentsAt(lot.fulfillments, location).filter(isWorking);
    const isSurplus = !covers(mayBeAt(its, lot, location), minus(together(working.map(openIn)), digital));
    const why = barred ?? (isSurplus ? 'Some of its units are no longer to leave from here' : null);
    if (why) for (const one of working) stop(one, why);
  }
}

function readdress(its: Case, lot: Lot): void {
  for (const one of lot.fulfillments.filter(isWorking)) {
    const wanted = addressingFor(its, lot, one);
    if (isAddressedAs(one, wanted, its)) continue;
    // A sum that has been told never changes, so it is always known which sum has left.
    const isOtherSum = one.told !== null && one.collect?.amount !== wanted.collect?.amount;
    if (one.picking || isOtherSum) stop(one, 'Its address or its sum to collect is changing');
    else Object.assign(one, wanted, { revision: one.revision + Number(one.told !== null) });
  }
}

function make(its: Case, lot: Lot, { location, units }: Share, isSent: boolean): Fulfillment {
  return {
    id: uuidv7(),
    location,
    reship_id: lot.reship?.id ?? null,
    lines: goodsOf(its.order, units),
    besides: together(fulfillmentsAt(lot.fulfillments, location).map(allowanceOf)),
    // While another is out, those units may be in a parcel that it has yet to tell of.
    gone_before: lot.fulfillments.some((one) => one.told && isLive(one)) ? [] : positionIn(its).elsewhere,
    ...addressingFor(its, lot, null),
    ...{ queued_at: its.now, sent_at: isSent ? its.now : null, told: null, told_at: null },
    ...{ revision: 1, stop: null, agreed: 0, picking: false, packages: [], short: [], left: [] },
    ...{ stopped: null, stray: [], overridden: [], dismissed: { shipped: [], packed: [] }, shortfall: null },
  };
}

function issue(its: Case, lot: Lot, lanes: Lanes): void {
  const { handling } = its;
  const mustWait = lot.reship
    ? whyHeld(its)
    : !handling.released_at || isUnsettled(handling) || whyBarred(its);
  // Until a warehouse has answered a stop, any of those units may have left.
  if (mustWait || lot.fulfillments.some((one) => one.stop !== null && isLive(one))) return;
  const needed = lot.due.flatMap(({ location, units }) => {
    const covered = [
      unitsAt(lot.lacking, location),
      ...fulfillmentsAt(lot.fulfillments, location).map(openIn),
    ];
    const rest = minus(units, together(covered));
    return any(rest) ? { location, units: rest } : [];
  });
  if (needed.length > 0 && mayHaveBeenIssued(its, lot.reship))
    return placeHold(its, 'may_have_shipped', MAY_HAVE_SHIPPED);
  const full = needed.find(({ location }) => handling.fulfillments.length === 0 && lanes.isFull(location));
  if (full) return placeHold(its, 'warehouse_backlog', `Too many orders are waiting for ${full.location}`);
  for (const share of needed) {
    if (handling.fulfillments.length >= MAX_FULFILLMENTS)
      return placeHold(
        its,
        'warehouse_backlog',
        `It has had ${MAX_FULFILLMENTS} fulfillments, which is the most`,
      );
    // A reship is a person's own act, and goes whatever the switch says.
    const mayGo = lot.reship !== null || its.store.fulfillment_since !== null;
    const one = make(its, lot, share, mayGo && lanes.admit(share.location));
    lot.fulfillments.push(one);
    handling.fulfillments.push(one);
  }
}

/** Brings the fulfillments into line with what is due. It looks only at what is so, never at what has just happened. */
export function dispatch(its: Case, lanes: Lanes): void {
  for (const lot of lotsOf(its)) {
    recall(its, lot);
    readdress(its, lot);
    issue(its, lot, lanes);
  }
}
