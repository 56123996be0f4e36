import type {
  Amount,
  Instant,
  ObservedFields,
  ObservedLine,
  OrderTimes,
  SallaPayment,
} from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { ORDER_LOCATED, paymentMethodOf, withNationalAddress } from '@sanad/salla';
import type { ChannelOrder, Flag } from '../../../order/channel-order';
import type { Progress } from '../../../order/derive-states';
import { wantsNothing } from '../../../order/order-stock';
import type { Journal } from '../../../payments/journal/journal';
import { mergedFields, mergedLines, type SallaFacts } from '../merge/merge-facts';
import { CLAIMS_OF } from '../merge/status-evidence';
import { GATEWAY_CURRENCY } from '../money/gateway-currency';
import { inferCaptures } from '../money/infer-captures';
import { inferRefunds } from '../money/infer-refunds';
import { lacksPaymentMethod, paymentFindings } from '../money/payment-findings';
import { refundEvidenceOf } from '../money/refund-evidence';
import { isPaidAhead, paidTransactions, type SallaMoney, showsRefund } from '../money/salla-money';
import { activityOf, idleMs, mappedMeaningOf, meaningOf, type StatusMap } from './activity';
import { sarPerUnit } from './exchange-rate';
import { invoicesIn } from './invoices';
import { fractionFindings, moneyIn, priceOfLines, toOrderLine } from './order-lines';
import { checkDueAt, type ReadState } from './read-policy';
import { judgeStatuses } from './status-milestones';

export const placedAtOf = (fields: ObservedFields): Instant | null =>
  fields.placed_at ?? fields.placed_at_per_entry;

/** What an order depends on besides its facts. */
export interface Circumstances {
  statusMap: StatusMap;
  payments: SallaPayment[];
  /** The last read got a 404. */
  missing: boolean;
  now: Instant;
  connectedAt?: Instant;
  checkedAt?: Instant | null;
  shippedAt?: Instant | null;
  calledOffAt?: Instant | null;
}

export interface DerivedFromFacts {
  channelOrder: ChannelOrder;
  readState: ReadState;
  /** When its transactions and history are to be read. Call it once the order has been revised. */
  checkAt: () => Instant | null;
}

/** Derives a Salla order from its facts, and posts to the journal the captures and refunds that those facts imply. */
export function channelOrderFromFacts(
  orderId: string,
  facts: SallaFacts,
  journal: Journal,
  circumstances: Circumstances,
): DerivedFromFacts {
  const { statusMap, payments, missing, now, connectedAt, checkedAt = null } = circumstances;
  const merged = mergedFields(facts);
  const fields = { ...merged, payment_method: paymentMethodOf(merged) };
  const lines = mergedLines(facts);
  const { stage, status, total } = fields;
  const { shipped, delivered, takenBack, returningSince, accepted } = judgeStatuses(
    facts,
    fields,
    payments,
    statusMap,
  );
  const reported = { facts, fields, payments, accepted, checkedAt };
  const placedAt = placedAtOf(fields);
  const known = { placed_at: placedAt, status, total, lines: areKnown(lines, facts, fields) };
  const lacks = Object.entries(known).flatMap(([part, value]) => (value ? [] : part));
  const complete = lacks.length === 0;
  const meaning = meaningOf(fields, shipped, statusMap);
  const idle = idleMs(facts, placedAt, now);
  const ageMs = Date.parse(now) - Date.parse(placedAt ?? now);
  const activity = activityOf(meaning, idle);
  const flags = flagsOf(fields, lines);
  if (missing && stage !== 'deleted') flags.push('missing_in_salla');
  const endedAt =
    (shipped ? circumstances.shippedAt : wantsNothing(stage) ? circumstances.calledOffAt : null) ?? null;
  const channelOrder = toChannelOrder(
    { id: orderId, complete, lacks, activity, flags, invoices: invoicesIn(payments) },
    fields,
    lines,
    facts,
    endedAt,
    {
      proven: { paid: isPaidAhead(reported), shipped, delivered },
      takenBack,
      returningSince,
      isMethodUnknown: lacksPaymentMethod(reported),
    },
  );
  channelOrder.findings = fractionFindings(channelOrder.terms);
  channelOrder.times = timesIn(facts, fields, shipped, circumstances);
  // Many stores never take an order past `completed`, so one that has stayed there has left, unless the store says otherwise.
  const isLeftCompleted = stage === 'completed' && mappedMeaningOf(fields, statusMap) === undefined;
  if (channelOrder.stock && activity === 'dormant' && meaning === 'open' && !isLeftCompleted)
    channelOrder.stock.isStalled = true;

  let isInDoubt = false;
  if (total) {
    const conversion = inferCaptures(journal, reported, total.currency);
    // A refund may be of cash that the delivery collected.
    channelOrder.onceCaptured = () => {
      const refunds = showsRefund(reported)
        ? inferRefunds(
            journal,
            reported,
            refundEvidenceOf(reported, total.currency, conversion),
            channelOrder.terms,
          )
        : { findings: {}, isInDoubt: false };
      isInDoubt = refunds.isInDoubt || 'refund_unconfirmed' in refunds.findings;
      return {
        ...paymentFindings(journal, reported, total.currency, { connectedAt, isInDoubt }),
        ...refunds.findings,
      };
    };
  }
  const needsDetails = complete && lacksMoneyDetails(reported, lines);
  const claims = stage && CLAIMS_OF[stage];
  const isSetBack =
    (claims?.shipped === false && (shipped || (takenBack.shipped && fields.has_label === true))) ||
    (delivered && claims?.delivered === false) ||
    (accepted === true && claims?.accepted === false);
  return {
    channelOrder,
    readState: { complete, stage, meaning, activity, idleMs: idle, ageMs, needsDetails, isSetBack },
    checkAt: () => checkDueAt(reported, { isInDoubt, hasShipped: shipped, ageMs }),
  };
}

function timesIn(
  { observations }: SallaFacts,
  fields: ObservedFields,
  hasShipped: boolean,
  { shippedAt, calledOffAt, now }: Circumstances,
): OrderTimes {
  const changed_at = observations[0]?.stamp ?? null;
  const endedAt = wantsNothing(fields.stage)
    ? (calledOffAt ?? changed_at ?? placedAtOf(fields) ?? now)
    : null;
  const isReturned = fields.stage === 'restored';
  return {
    changed_at,
    shipped_at: hasShipped ? (shippedAt ?? null) : null,
    cancelled_at: isReturned ? null : endedAt,
    returned_at: isReturned ? endedAt : null,
  };
}

/** A read of its details may give the exchange rate or the options that its payloads lacked. */
function lacksMoneyDetails(reported: SallaMoney, lines: ObservedLine[]): boolean {
  const { total, subtotal, exchange_rate, options } = reported.fields;
  const isChargedInSar = paidTransactions(reported).some(
    ({ amount }) => amount?.currency === GATEWAY_CURRENCY,
  );
  const units = lines.reduce((sum, { quantity }) => sum + Math.max(1, quantity ?? 0), 0);
  return (
    (isChargedInSar && total?.currency !== GATEWAY_CURRENCY && exchange_rate === null) ||
    (options === null && (subtotal?.minor ?? 0) > priceOfLines(lines) + units)
  );
}

function toChannelOrder(
  derived: Pick<ChannelOrder['terms'], 'id' | 'complete' | 'lacks' | 'activity' | 'flags' | 'invoices'>,
  fields: ObservedFields,
  lines: ObservedLine[],
  facts: SallaFacts,
  endedAt: Instant | null,
  judged: Pick<Progress, 'proven' | 'takenBack' | 'returningSince' | 'isMethodUnknown'>,
): ChannelOrder {
  const currency = fields.total?.currency;
  const money = (amount: Amount | null) => moneyIn(currency, amount);
  const { status, receiver, address, national_address } = fields;
  const locating = facts.observations.find((seen) => seen.fields.branch_id);
  return {
    terms: {
      ...derived,
      channel: null,
      stop_reason: null,
      reference: fields.reference,
      placed_at: placedAtOf(fields),
      salla_status: status && {
        slug: status.slug,
        name: status.name,
        custom_id: status.custom_id,
        custom_name: status.custom_name,
      },
      customer_id: fields.customer_id,
      payment_method: fields.payment_method,
      branch_id: fields.branch_id,
      total: money(fields.total),
      subtotal: money(fields.subtotal),
      shipping_cost: money(fields.shipping_cost),
      cod_fee: money(fields.cod_fee),
      tax: money(fields.tax),
      tax_percent: fields.tax_percent,
      exchange_rate: sarPerUnit(fields.exchange_rate, currency),
      discounts: (fields.discounts ?? []).map(({ code, type, amount, shipping_amount }) => ({
        code,
        type,
        amount: money(amount) ?? toMoney(amount),
        shipping_amount: money(shipping_amount),
      })),
      lines: lines.map((line) => toOrderLine(line, currency)),
      options: fields.options?.length ? fields.options.map((option) => toOrderLine(option, currency)) : null,
    },
    progress: {
      stage: fields.stage,
      ...judged,
      draft: fields.draft ?? false,
      physical: fields.physical ?? true,
      cashOnDelivery: fields.payment_method === 'cod',
      hasLabel: fields.has_label ?? false,
      returnLabel: fields.return_label,
    },
    stock: {
      endedAt,
      changedAt: facts.observations[0]?.stamp ?? null,
      locatedByFilter: locating?.event === ORDER_LOCATED,
      locatedAt: (locating?.source === 'webhook' ? locating.stamp : locating?.observed_at) ?? null,
    },
    addressedAt: facts.observations.find((seen) => seen.fields.address)?.stamp,
    // Plain copies, since a decoded record never equals the same one read back from JSON.
    contact: {
      customer: { name: fields.customer_name, phone: fields.customer_phone, email: fields.customer_email },
      receiver: receiver && { ...receiver },
      shipping_address: address && { ...withNationalAddress(address, national_address ?? address) },
    },
  };
}

/** Every line, with its quantity and price. Partial lists will do if they account for the subtotal. */
function areKnown(
  lines: ObservedLine[],
  { observations }: SallaFacts,
  { subtotal, options }: ObservedFields,
): boolean {
  if (lines.some(({ quantity, unit_price }) => quantity === null || unit_price === null)) return false;
  const worth = priceOfLines(lines) + priceOfLines(options);
  return (
    observations.some((seen) => seen.lines_are === 'all') || (lines.length > 0 && worth === subtotal?.minor)
  );
}

function flagsOf(fields: ObservedFields, lines: ObservedLine[]): Flag[] {
  const charges = [fields.subtotal, fields.shipping_cost, fields.cod_fee, fields.tax];
  const discounts = (fields.discounts ?? []).map((discount) => discount.amount);
  const ofLines = lines.flatMap((line) => [line.unit_price, line.discount, line.tax, line.total]);
  const flags: Flag[] = [];
  if (!addsUp(fields, charges, discounts)) flags.push('total_mismatch');
  if ([fields.total, ...charges, ...discounts, ...ofLines].some((amount) => amount?.rounded))
    flags.push('amount_rounded');
  if (fields.status?.known === false) flags.push('unknown_status');
  if (fields.conflicting_figures?.length) flags.push('payment_conflict');
  return flags;
}

function addsUp(
  { total, subtotal, discounts: given, options }: ObservedFields,
  charges: (Amount | null)[],
  discounts: Amount[],
): boolean {
  if (!total || !subtotal) return true;
  if ([...charges, ...discounts].some((part) => part?.minor && part.currency !== total.currency))
    return false;
  const sum = (parts: (Amount | null)[]): number =>
    parts.reduce((minor, part) => minor + (part?.minor ?? 0), 0);
  const excess = sum(charges) - sum(discounts) - total.minor;
  // Salla does not say whether `shipping_cost` is given before or after a discount on shipping, nor whether the subtotal has the options.
  const onShipping = sum((given ?? []).map((discount) => discount.shipping_amount));
  return [excess, excess + priceOfLines(options)].some((rest) => rest === 0 || rest === onShipping);
}
