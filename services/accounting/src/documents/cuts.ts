import { shareOut, sumOf } from '@sanad/money';
import { type ChargedLine, grossOf, totalGross, totalVat } from './charged-line';

// A cut is an amount with VAT that comes off one line. A list of cuts has one for each line, in their order.

/** Fine enough that a fraction of a halala still weighs something. */
const WEIGHT_SCALE = 1_000;

export const roomsIn = (
  lines: ChargedLine[],
  isWanted: (line: ChargedLine) => boolean = () => true,
): number[] => lines.map((line) => (isWanted(line) ? Math.max(0, grossOf(line)) : 0));

/** Up to `gross`, in proportion to the rooms, and never beyond them. */
export const cutsWithin = (rooms: number[], gross: number): number[] =>
  shareOut(Math.max(0, Math.min(gross, sumOf(rooms))), rooms);

export const addCuts = (first: number[], second: number[]): number[] =>
  first.map((cut, at) => cut + (second[at] ?? 0));

/** Divides `gross` between the taxed lines and the others, so that it bears this much VAT. */
export function cutsBearing(lines: ChargedLine[], gross: number, vat: number): number[] {
  const taxed = lines.filter((line) => line.vat > 0);
  const untaxedRooms = roomsIn(lines, (line) => line.vat <= 0);
  const wanted = taxed.length > 0 ? Math.round((vat * totalGross(taxed)) / totalVat(taxed)) : 0;
  // Rounding in the VAT stands for several halalas of the gross, which must not land on an untaxed line.
  const isAllTaxed = taxed.length > 0 && gross - wanted <= totalGross(taxed) / totalVat(taxed);
  const ofTaxed = cutsWithin(
    roomsIn(lines, (line) => line.vat > 0),
    isAllTaxed ? gross : Math.max(wanted, gross - sumOf(untaxedRooms)),
  );
  return addCuts(ofTaxed, cutsWithin(untaxedRooms, gross - sumOf(ofTaxed)));
}

const exactVatsIn = (lines: ChargedLine[], cuts: number[]): number[] =>
  lines.map((line, at) => (cuts[at] ? (cuts[at] * Math.max(0, line.vat)) / grossOf(line) : 0));

export const vatIn = (lines: ChargedLine[], cuts: number[]): number =>
  Math.round(sumOf(exactVatsIn(lines, cuts)));

/** The lines after their cuts, and after `units` of each. A line that is cut to nothing keeps no unit. */
export function applyCuts(
  lines: ChargedLine[],
  cuts: number[],
  units: number[] = [],
  vat = vatIn(lines, cuts),
): ChargedLine[] {
  const isEmptied = lines.map((line, at) => Boolean(cuts[at]) && cuts[at] === grossOf(line));
  const weights = exactVatsIn(lines, cuts).map((exact, at) =>
    isEmptied[at] ? 0 : Math.round(exact * WEIGHT_SCALE),
  );
  const rest = vat - totalVat(lines.filter((_line, at) => isEmptied[at]));
  const vats = sumOf(weights) > 0 ? shareOut(Math.max(0, rest), weights) : [];
  return lines.map((line, at) => {
    if (isEmptied[at]) return { ...line, quantity: 0, net: 0, vat: 0 };
    const cut = cuts[at] ?? 0;
    const cutVat = cut && Math.max(cut - line.net, Math.min(vats[at] ?? 0, cut, line.vat));
    const quantity = Math.max(0, line.quantity - (units[at] ?? 0));
    return { ...line, quantity, net: line.net - (cut - cutVat), vat: line.vat - cutVat };
  });
}
