import type { Money } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { formatMoney, toMoney } from '@sanad/money';
import { unpaidOf } from '../fulfillment/handling/cash';
import { checkLocation } from '../fulfillment/handling/check-location';
import { sharesOf, shippedFrom } from '../fulfillment/handling/fulfillment-groups';
import type { OrderContext } from '../fulfillment/handling/order-context';
import { isUnderWay, reshippedIn } from '../fulfillment/handling/reships';
import { claimedBy } from '../fulfillment/handling/returns';
import { allShippedIn, unitPositionsIn } from '../fulfillment/handling/unit-positions';
import { fulfillmentsOf, type Reship } from '../order/handling';
import { minorIn } from '../order/money-fields';
import { type OverrideCode, whyTooMany } from '../order/request-fields';
import { covers, plus, type Units } from '../order/units';
import { currencyOf } from '../payments/journal/amounts';
import { journalTotals } from '../payments/journal/journal-totals';
import { checkRule, conflict, type RuleContext } from './order-commands';

export interface ReshipTerms extends Partial<Pick<Reship, 'address' | 'coordinates'>> {
  units: Units;
  location?: string;
  collect?: Money;
  override?: OverrideCode;
}

/** Only the parcels can say whether the cash has been paid, and often they do not. Then the caller must. */
function collectFor(context: OrderContext, { units, collect }: ReshipTerms): Money | null {
  const { order, handling, journal } = context;
  const currency = currencyOf(order);
  const isCollecting = handling.reships.some((reship) => reship.collect && isUnderWay(context, reship));
  const isPaid = order.milestones.delivered && journalTotals(journal, currency).captured > 0;
  const unpaid = isCollecting || isPaid ? 0 : unpaidOf(context);
  const said = formatMoney(unpaid, currency);
  const bounced = claimedBy(handling.returns.filter(({ undelivered }) => undelivered));
  const isCertain =
    unpaid === 0 ||
    (covers(bounced, allShippedIn(context)) && covers(units, unitPositionsIn(context).wanted));
  if (!collect && !isCertain)
    throw Problem.invalidField(
      'collect',
      `must be given, or zero: nobody knows whether the ${said} has been paid at the door`,
    );
  const minor = collect ? minorIn(currency, collect, 'collect') : unpaid;
  if (minor > unpaid) throw Problem.invalidField('collect', `is more than the ${said} that may be unpaid`);
  return minor > 0 ? toMoney({ minor, currency }) : null;
}

/** For the command, and for a return that is replaced. */
export function decideReship(command: RuleContext, terms: ReshipTerms): Reship {
  const { context } = command;
  const { units, address = null, coordinates = null, override } = terms;
  checkRule(command, 'reship', override);
  const { gone } = unitPositionsIn(context);
  const tooMany = whyTooMany(units, gone, 'has left');
  if (tooMany) throw conflict(command, 'exceeds_line', tooMany);
  if (!override && !covers(gone, plus(units, reshippedIn(context))))
    throw conflict(command, 'needs_override', 'Some of those units have been reshipped already');
  checkLocation(context, terms.location);
  const location =
    terms.location ?? [...shippedFrom(fulfillmentsOf(context.handling)), ...sharesOf(context)][0]?.location;
  if (location === undefined)
    throw Problem.invalidField('location', "must be given, since the order's branch is not known");
  const reship = {
    ...command.stamp(),
    shares: [{ location, units }],
    address,
    coordinates,
    collect: collectFor(context, terms),
    despite_refund: context.order.states.payment === 'refunded',
    withdrawn: false,
  };
  context.handling.reships.push(reship);
  return reship;
}
