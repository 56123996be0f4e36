import type { Money } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import { inWords, toMoney } from '@sanad/money';
import { checkLocation, type OverrideCode, whyTooMany } from './command-fields';
import { unpaidOf } from './handling/cash';
import { type Case, fulfillmentsOf, type Reship } from './handling/handling';
import { sharesOf, shippedFrom } from './handling/lots';
import { allShippedIn, positionIn } from './handling/position';
import { isUnderWay, reshippedIn } from './handling/reships';
import { claimedBy } from './handling/returns';
import { covers, plus, type Units } from './handling/units';
import { currencyOf } from './journal/amounts';
import { tally } from './journal/tally';
import { minorIn } from './money-fields';
import { checkRule, conflict, type Decision } from './order-commands';

export interface ReshipTerms extends Partial<Pick<Reship, 'address' | 'coordinates'>> {
  units: Units;
  location?: string;
  collect?: Money;
  override?: OverrideCode;
}

/** Only the parcels can say whether the cash has been paid, and often they do not. Then the caller must. */
function collectFor(its: Case, { units, collect }: ReshipTerms): Money | null {
  const { order, handling, account } = its;
  const currency = currencyOf(order);
  const isCollecting = handling.reships.some((one) => one.collect && isUnderWay(its, one));
  const isPaid = order.milestones.delivered && tally(account, currency).captured > 0;
  const unpaid = isCollecting || isPaid ? 0 : unpaidOf(its);
  const said = inWords(unpaid, currency);
  const bounced = claimedBy(handling.returns.filter(({ undelivered }) => undelivered));
  const isCertain =
    unpaid === 0 || (covers(bounced, allShippedIn(its)) && covers(units, positionIn(its).wanted));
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
export function decideReship(turn: Decision, terms: ReshipTerms): Reship {
  const { its } = turn;
  const { units, address = null, coordinates = null, override } = terms;
  checkRule(turn, 'reship', override);
  const { gone } = positionIn(its);
  const tooMany = whyTooMany(units, gone, 'has left');
  if (tooMany) throw conflict(turn, 'exceeds_line', tooMany);
  if (!override && !covers(gone, plus(units, reshippedIn(its))))
    throw conflict(turn, 'needs_override', 'Some of those units have been reshipped already');
  checkLocation(its, terms.location);
  const location =
    terms.location ?? [...shippedFrom(fulfillmentsOf(its.handling)), ...sharesOf(its)][0]?.location;
  if (location === undefined)
    throw Problem.invalidField('location', "must be given, since the order's branch is not known");
  const reship = {
    ...turn.sign(),
    shares: [{ location, units }],
    address,
    coordinates,
    collect: collectFor(its, terms),
    despite_refund: its.order.states.payment === 'refunded',
    withdrawn: false,
  };
  its.handling.reships.push(reship);
  return reship;
}
