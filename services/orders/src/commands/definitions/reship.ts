import type { Money } from '@sanad/contracts';
import { IsId, IsNested, OptionalField } from '@sanad/http';
import { formatMoney, toMoney } from '@sanad/money';
import { Refusal, refuse } from '@sanad/refusals';
import { unpaidOf } from '../../fulfillment/handling/cash';
import { sharesOf, shippedFrom } from '../../fulfillment/handling/fulfillment-groups';
import type { CurrentOrder, OrderContext } from '../../fulfillment/handling/order-context';
import { isUnderWay, reshippedIn } from '../../fulfillment/handling/reships';
import { claimedBy } from '../../fulfillment/handling/returns';
import { allShippedIn, unitPositionsIn } from '../../fulfillment/handling/unit-positions';
import { inactiveLocationRefusal } from '../../order/active-location';
import { fulfillmentsOf, type Reship } from '../../order/handling';
import { IsMoney, parseMinor } from '../../order/money-fields';
import {
  AreUnits,
  Coordinates,
  Overridable,
  type OverrideCode,
  ShippingAddress,
  wholeAddress,
} from '../../order/request-fields';
import { covers, firstExcess, hasUnits, plus, sumUnits, type Units } from '../../order/units';
import { currencyOf } from '../../payments/journal/amounts';
import { journalTotals } from '../../payments/journal/journal-totals';
import { checkNotCancelled, checkRoom } from '../checks';
import { type CommandDefinition, type RuleContext, unlessOverridden } from '../command-definition';

class ReshipOrder extends Overridable {
  @OptionalField(AreUnits()) lines?: Units;
  @OptionalField(IsMoney('To collect at the door, if nobody knows whether the order has been paid'))
  collect?: Money;
  @OptionalField(IsId('Where from. By default, where the order left from')) location?: string;
  @OptionalField(IsNested(ShippingAddress, "If it is not the order's")) address?: ShippingAddress;
  @OptionalField(IsNested(Coordinates, "Of that address, for Salla's label")) coordinates?: Coordinates;
}

interface ReshipTerms extends Partial<Pick<Reship, 'address' | 'coordinates'>> {
  units: Units;
  location?: string;
  collect?: Money;
  override?: OverrideCode;
}

function checkReship({ context }: CurrentOrder): Refusal | undefined {
  return (
    checkNotCancelled(context) ??
    (hasUnits(unitPositionsIn(context).gone) ? checkRoom(context, 'reships') : refuse('order_not_shipped')) ??
    (context.order.states.payment === 'refunded' ? refuse('reship_after_refund') : undefined)
  );
}

/** The parcels often do not show whether the customer has paid on delivery. The caller must then give the amount. */
function amountToCollect(context: OrderContext, { units, collect }: ReshipTerms): Money | null | Refusal {
  const { order, handling, journal } = context;
  const currency = currencyOf(order);
  const isCollecting = handling.reships.some((other) => other.collect && isUnderWay(context, other));
  const isPaid = order.milestones.delivered && journalTotals(journal, currency).captured > 0;
  const unpaid = isCollecting || isPaid ? 0 : unpaidOf(context);
  const params = { field: 'collect', amount: formatMoney(unpaid, currency) };
  const undelivered = claimedBy(handling.returns.filter((orderReturn) => orderReturn.undelivered));
  const isCertain =
    unpaid === 0 ||
    (covers(undelivered, allShippedIn(context)) && covers(units, unitPositionsIn(context).wanted));
  if (!collect && !isCertain) return refuse('reship_needs_collect', params);
  const minor = collect ? parseMinor(currency, collect, 'collect') : unpaid;
  if (minor instanceof Refusal) return minor;
  if (minor > unpaid) return refuse('reship_collect_too_high', params);
  return minor > 0 ? toMoney({ minor, currency }) : null;
}

/** For the command, and for a return that is settled with a replacement. */
export function addReship(command: RuleContext, terms: ReshipTerms): Reship | Refusal {
  const { context } = command;
  const { units, address = null, coordinates = null, override } = terms;
  const refusal = unlessOverridden(checkReship(command), override);
  if (refusal) return refusal;
  const { gone } = unitPositionsIn(context);
  const excess = firstExcess(units, gone, context.order.lines);
  if (excess) return refuse('reship_exceeds_shipped', excess);
  if (!override && !covers(gone, plus(units, reshippedIn(context)))) return refuse('reship_repeats_units');
  const inactive = inactiveLocationRefusal(context.store.locations, terms.location);
  if (inactive) return inactive;
  const location =
    terms.location ?? [...shippedFrom(fulfillmentsOf(context.handling)), ...sharesOf(context)][0]?.location;
  if (location === undefined) return refuse('reship_needs_location', { field: 'location' });
  const collect = amountToCollect(context, terms);
  if (collect instanceof Refusal) return collect;

  const added = {
    ...command.stamp(),
    shares: [{ location, units }],
    address,
    coordinates,
    collect,
    despite_refund: context.order.states.payment === 'refunded',
    withdrawn: false,
  };
  context.handling.reships.push(added);
  return added;
}

export function withdrawReship({ context }: RuleContext, id: string): Refusal | undefined {
  const found = context.handling.reships.find((candidate) => candidate.id === id);
  if (!found) return refuse('order_reship_not_found', { id });
  if (!isUnderWay(context, found)) return refuse('reship_finished');
  found.withdrawn = true;
}

export const reship = {
  permission: 'orders.reship',
  route: 'reships',
  label: { en: 'Ship again', ar: 'أعد الشحن' },
  description: {
    en: 'Sends shipped units again at no charge, and takes them from stock.',
    ar: 'يرسل وحدات سبق شحنها مرة أخرى دون مقابل، ويخصمها من المخزون.',
  },
  check: checkReship,
  handler: {
    body: ReshipOrder,
    status: 201,
    addsTo: () => 'reship',
    apply(command, { lines, address: given, coordinates, location, collect, override }) {
      const address = given && wholeAddress(given, 'address');
      if (address instanceof Refusal) return address;
      const added = addReship(command, {
        units: sumUnits([lines ?? unitPositionsIn(command.context).gone]),
        address,
        coordinates: coordinates && { lat: coordinates.lat, lng: coordinates.lng },
        location,
        collect,
        override,
      });
      return added instanceof Refusal ? added : undefined;
    },
  },
} satisfies CommandDefinition<ReshipOrder>;
