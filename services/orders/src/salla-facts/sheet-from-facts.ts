import type {
  Amount,
  Instant,
  Invoice,
  Money,
  ObservedFields,
  ObservedLine,
  OrderLine,
  SallaPayment,
} from '@sanad/contracts';
import { toMoney } from '@sanad/money';
import { ORDER_LOCATED, withNationalAddress } from '@sanad/salla';
import type { Account } from '../core/journal/account';
import type { Flag, OrderSheet } from '../core/order-sheet';
import { wantsNothing } from '../core/order-stock';
import { activityOf, idleMs, meaningOf, type StatusMap } from './activity';
import { inferCaptures } from './infer-captures';
import { inferRefunds } from './infer-refunds';
import { mergedFields, mergedLines, type SallaFacts } from './merge-facts';
import type { ReadStanding } from './read-policy';
import { unseenRefunds } from './unseen-refunds';

const money = (amount: Amount | null): Money | null => amount && toMoney(amount);

export const placedAtOf = (fields: ObservedFields): Instant | null =>
  fields.placed_at ?? fields.placed_at_per_entry;

/** What an order depends on besides its facts. */
export interface Circumstances {
  statusMap: StatusMap;
  payments: SallaPayment[];
  /** The last read got a 404. */
  missing: boolean;
  now: Instant;
  shippedAt?: Instant | null;
  calledOffAt?: Instant | null;
}

/** Also brings the account into line with what Salla has said of the money. */
export function sheetFromFacts(
  orderId: string,
  facts: SallaFacts,
  account: Account,
  { statusMap, payments, missing, now, shippedAt, calledOffAt }: Circumstances,
): { sheet: OrderSheet; standing: ReadStanding } {
  const fields = mergedFields(facts);
  const lines = mergedLines(facts);
  const { stage, status, total } = fields;
  const placedAt = placedAtOf(fields);
  const known = { placed_at: placedAt, status, total, lines: areKnown(lines, facts, fields) };
  const lacks = Object.entries(known).flatMap(([part, value]) => (value ? [] : part));
  const complete = lacks.length === 0;
  const meaning = meaningOf(fields, facts, statusMap);
  const idle = idleMs(facts, placedAt, now);
  const activity = activityOf(meaning, idle);
  const flags = flagsOf(fields, lines);
  if (missing && stage !== 'deleted') flags.push('missing_in_salla');
  const endedAt = (facts.proven.shipped ? shippedAt : wantsNothing(stage) ? calledOffAt : null) ?? null;
  const invoices = invoicesIn(payments);
  const sheet = toSheet(
    { id: orderId, complete, lacks, activity, flags, invoices },
    fields,
    lines,
    facts,
    endedAt,
  );
  if (total) {
    const said = { fields, proven: facts.proven, payments };
    inferCaptures(account, said, total.currency);
    sheet.troubles = unseenRefunds(account, payments);
    // A refund may be of cash that the delivery collected.
    sheet.onceCaptured = () =>
      inferRefunds(account, said, sheet.terms, facts.observations[0]?.stamp ?? placedAt);
  }
  return {
    sheet,
    standing: {
      complete,
      stage,
      meaning,
      activity,
      idleMs: idle,
      ageMs: Date.parse(now) - Date.parse(placedAt ?? now),
    },
  };
}

function invoicesIn(payments: SallaPayment[]): Invoice[] | null {
  const invoices = payments.flatMap(({ kind, id, number, status, at, amount, tax }) =>
    kind === 'invoice'
      ? { id, number, type: status, issued_at: at, total: money(amount), tax: money(tax) }
      : [],
  );
  return invoices.length > 0 ? invoices : null;
}

function toSheet(
  derived: Pick<OrderSheet['terms'], 'id' | 'complete' | 'lacks' | 'activity' | 'flags' | 'invoices'>,
  fields: ObservedFields,
  lines: ObservedLine[],
  facts: SallaFacts,
  endedAt: Instant | null,
): OrderSheet {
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
      discounts: (fields.discounts ?? []).map(({ code, type, amount, shipping_amount }) => ({
        code,
        type,
        amount: toMoney(amount),
        shipping_amount: money(shipping_amount),
      })),
      lines: lines.map(toLine),
    },
    progress: {
      stage: fields.stage,
      proven: facts.proven,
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
  { subtotal }: ObservedFields,
): boolean {
  let worth = 0;
  for (const { quantity, unit_price } of lines) {
    if (quantity === null || unit_price === null) return false;
    worth += quantity * unit_price.minor;
  }
  return (
    observations.some((seen) => seen.lines_are === 'all') || (lines.length > 0 && worth === subtotal?.minor)
  );
}

function toLine(line: ObservedLine): OrderLine {
  const { product_id, variant_id } = line;
  return {
    id: line.id,
    item: product_id !== null && variant_id !== null ? `${product_id}:${variant_id}` : product_id,
    sku: line.sku,
    name: line.name,
    quantity: line.quantity,
    unit_price: money(line.unit_price),
    discount: money(line.discount),
    tax: money(line.tax),
    tax_percent: line.tax_percent,
    total: money(line.total),
  };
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
  return flags;
}

function addsUp(
  { total, subtotal, discounts: given }: ObservedFields,
  charges: (Amount | null)[],
  discounts: Amount[],
): boolean {
  if (!total || !subtotal) return true;
  if ([...charges, ...discounts].some((part) => part && part.currency !== total.currency)) return false;
  const sum = (parts: (Amount | null)[]): number =>
    parts.reduce((minor, part) => minor + (part?.minor ?? 0), 0);
  const excess = sum(charges) - sum(discounts) - total.minor;
  // Salla does not say whether `shipping_cost` is given before or after a discount on shipping.
  return excess === 0 || excess === sum((given ?? []).map((discount) => discount.shipping_amount));
}
