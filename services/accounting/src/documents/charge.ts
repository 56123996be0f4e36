import type { Instant, LineUnits } from '@sanad/contracts';
import { fractionOf, minorOf, shareOut, shareRoundedUp, sumOf } from '@sanad/money';
import { type ChargedLine, grossOf, isGoods, totalGross, totalVat } from './charged-line';
import { addCuts, applyCuts, cutsBearing, cutsWithin, roomsIn, vatIn } from './cuts';
import { type DatedEntry, type OrderFacts, type Prices, totalOfKind } from './order-facts';
import { balanceAfterCredits, ofType, type SallaBalance } from './salla-documents';
import type { ChargeStep } from './steps';
import { unitsOfLine } from './takebacks';

/** Two ways of rounding the same VAT differ by no more than this for each refund or credit note. */
const ROUNDING = 2;

const isShippingOrFee = ({ kind }: ChargedLine): boolean => kind === 'shipping' || kind === 'cod_fee';

const hasWholeUnits = (line: ChargedLine): boolean =>
  isGoods(line) && Number.isInteger(line.quantity) && line.quantity > 0;

/** The units of a line that edits have taken off the order after a time. */
function unitsEditedOff(prices: Prices[], { line_id }: ChargedLine, since: Instant | undefined): number {
  const quantityIn = (version: Prices | undefined): number =>
    version?.lines.find((line) => isGoods(line) && line.line_id === line_id)?.quantity ?? 0;
  const then = prices.findLast(({ at }, place) => place === 0 || at < (since ?? ''));
  return since === undefined ? 0 : Math.max(0, quantityIn(then) - quantityIn(prices.at(-1)));
}

/** Each unit takes its share of shipping and fees with it, exactly as its refund does. */
function withoutUnits(lines: ChargedLine[], unitsOf: (line: ChargedLine) => number): ChargedLine[] {
  const units = lines.map((line) =>
    hasWholeUnits(line) ? Math.max(0, Math.min(line.quantity, unitsOf(line))) : 0,
  );
  if (sumOf(units) === 0) return lines;
  const options = lines.filter(({ kind }) => kind === 'option');
  if (lines.every((line, at) => !isGoods(line) || units[at] === line.quantity)) return options;
  const ofUnits = (amounts: number[]): number[] =>
    lines.map(({ quantity }, at) => (units[at] ? shareRoundedUp(amounts[at] ?? 0, units[at], quantity) : 0));
  const goods = roomsIn(lines, isGoods);
  const worth = sumOf(ofUnits(shareOut(Math.max(0, totalGross(lines) - totalGross(options)), goods)));
  const ofGoods = cutsWithin(ofUnits(goods), worth);
  const charges = roomsIn(lines, (line) => isShippingOrFee(line) || line.kind === 'rounding');
  return applyCuts(lines, addCuts(ofGoods, cutsWithin(charges, worth - sumOf(ofGoods))), units);
}

/** What the refunds by line were for, as far as no edit or return has taken those units off already. */
function namedByRefunds(
  lines: ChargedLine[],
  prices: Prices[],
  refunds: DatedEntry[],
  unitsBack: LineUnits[],
) {
  const named = lines.map((line) => {
    const ofLine = refunds.flatMap(({ at, entry }) =>
      entry.lines.flatMap((refunded) =>
        refunded.id === line.line_id && isGoods(line) ? { at, ...refunded } : [],
      ),
    );
    const [refunded, amount] = [
      unitsOfLine(ofLine, line.line_id),
      sumOf(ofLine.map((part) => minorOf(part.amount))),
    ];
    if (refunded === 0 || !hasWholeUnits(line)) return { units: 0, goods: 0, charges: 0 };
    const gone = Math.max(unitsEditedOff(prices, line, ofLine[0]?.at), unitsOfLine(unitsBack, line.line_id));
    const units = Math.max(0, Math.min(line.quantity, refunded - gone));
    const paid = fractionOf(amount, units, refunded);
    const goods = Math.min(paid, shareRoundedUp(grossOf(line), units, line.quantity));
    return { units, goods, charges: paid - goods };
  });
  const ofCharges = cutsWithin(roomsIn(lines, isShippingOrFee), sumOf(named.map(({ charges }) => charges)));
  return {
    units: named.map(({ units }) => units),
    cuts: addCuts(
      named.map(({ goods }) => goods),
      ofCharges,
    ),
  };
}

/** The VAT that the refunds' own shares give, if they are for exactly this amount. */
function vatOfRefunds(refunds: DatedEntry[], gross: number): number | null {
  const overpayments = sumOf(refunds.map(({ entry }) => minorOf(entry.shares?.overpayment)));
  if (totalOfKind(refunds, 'refund') - overpayments !== gross) return null;
  return sumOf(refunds.map(({ entry }) => minorOf(entry.shares?.tax)));
}

/** What Salla's credit notes leave of the sale, with whatever has been added to the order since its last document. */
function leftBySalla(
  steps: ChargeStep[],
  prices: Prices[],
  { captured, otherwise }: Record<'captured' | 'otherwise', number>,
): SallaBalance | null {
  const documents = steps.flatMap((step) => step.salla ?? []);
  const sale = Math.max(captured, ...prices.map(({ lines }) => totalGross(lines)));
  const balance = balanceAfterCredits(documents, sale, otherwise);
  if (!balance || ofType(documents, 'invoice').length === 0) return balance;
  const lastAt = documents.at(-1)?.at ?? '';
  const added = sumOf(
    prices.map(({ at, lines }, place) => {
      const before = prices[place - 1];
      return before && at > lastAt ? Math.max(0, totalGross(lines) - totalGross(before.lines)) : 0;
    }),
  );
  return added > 0 ? { gross: balance.gross + added, vat: null } : balance;
}

/**
 * A refund first pays what the customer is owed, and any rest is goodwill. Salla's credit notes may be for that same
 * money, so the greater of the two comes off: first from the lines that refunds name, and then from all in proportion.
 */
function afterRefunds(
  lines: ChargedLine[],
  prices: Prices[],
  steps: ChargeStep[],
  unitsBack: LineUnits[],
): ChargedLine[] {
  const money = steps.flatMap((step) => step.money ?? []);
  const [charged, captured] = [totalGross(lines), totalOfKind(money, 'capture')];
  const goodwill = Math.max(0, totalOfKind(money, 'refund') - Math.max(0, captured - charged));
  const salla = leftBySalla(steps, prices, { captured, otherwise: Math.max(0, charged - goodwill) });
  const credited = salla ? charged - salla.gross : 0;
  const gross = Math.max(goodwill, credited);
  if (gross === 0) return lines;
  if (gross >= charged) return [];

  const refunds = money.filter(({ entry }) => entry.kind === 'refund');
  const named = namedByRefunds(lines, prices, refunds, unitsBack);
  const first = cutsWithin(named.cuts, gross);
  const rooms = roomsIn(lines).map((room, at) => room - (first[at] ?? 0));
  const cuts = addCuts(first, cutsWithin(rooms, gross - sumOf(first)));
  const units = sumOf(named.cuts) <= gross ? named.units : [];

  const vatBySalla = credited === gross && salla && salla.vat !== null ? totalVat(lines) - salla.vat : null;
  const stated = vatBySalla ?? vatOfRefunds(refunds, gross);
  const fits = (candidate: number[]): boolean =>
    stated !== null && Math.abs(vatIn(lines, candidate) - stated) <= ROUNDING * Math.max(1, refunds.length);
  if (stated !== null && fits(cuts)) return applyCuts(lines, cuts, units, stated);
  if (vatBySalla === null) return applyCuts(lines, cuts, units);
  // Salla's VAT shows at which rates it has credited the order.
  const bySalla = cutsBearing(lines, gross, vatBySalla);
  return applyCuts(lines, bySalla, [], fits(bySalla) ? vatBySalla : undefined);
}

/** What the customer is charged once these steps have happened. It does not depend on the order in which they became known. */
export function chargeAfter({ prices: [first], shipment }: OrderFacts, steps: ChargeStep[]): ChargedLine[] {
  const takeback = steps.findLast((step) => step.takeback)?.takeback;
  if (!first || takeback?.isWhole || !steps.some(({ reason }) => reason === 'sale')) return [];
  const prices = [first, ...steps.flatMap((step) => step.prices ?? [])];
  const unitsBack = takeback?.units ?? [];
  // An edit after the shipment takes off the same units that came back.
  const kept = withoutUnits(
    prices.at(-1)?.lines ?? [],
    (line) => unitsOfLine(unitsBack, line.line_id) - unitsEditedOff(prices, line, shipment?.at),
  );
  return afterRefunds(kept, prices, steps, unitsBack);
}
