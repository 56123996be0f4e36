import { rowName, type RowPlace } from './file-summary';
import { refuseFile } from './waybill-cells';

const TOTAL_WORD = '((grand |sub-? ?)?totals?|sum|(ال)?([اإ]جمال[يى]|مجموع)( (ال)?(كل[يى]|عام))?)';
const TOTAL = new RegExp(`^${TOTAL_WORD} ?:?$`, 'i');

/** Such as "Total Jeddah", which could also be an item. */
const NAMED_TOTAL = new RegExp(`^${TOTAL_WORD}:? | ${TOTAL_WORD}:?$`, 'i');

/** Such as "Total items", which stands beside the number of rows. */
const OF_ROWS = /\b(items?|rows?|lines?|products?|skus?)\b|[اأ]صناف|منتجات|صفوف|بنود/i;

interface CountedRow extends RowPlace {
  line: { item?: string; sku?: string; name?: string; location?: string; quantity: number };
}

export const isTotalLabel = (label = ''): boolean => TOTAL.test(label);

/** A sheet's total would be taken for a new item. One that is not the sum might be an item after all. */
export function withoutTotals<Row extends CountedRow>(rows: Row[]): Row[] {
  let [all, sinceLast, count] = [0, 0, 0];
  return rows.filter((row, at) => {
    const { item, sku, name, location, quantity } = row.line;
    const label = item ?? sku ?? name ?? location;
    const isSum = count > 0 && (quantity === all || quantity === sinceLast);
    const isNamed = NAMED_TOTAL.test(label ?? '') && (item === undefined || sku === undefined);
    const isUnlabelledEnd = label === undefined && count > 1 && at === rows.length - 1;
    if (isNamed && OF_ROWS.test(label ?? '') && count > 1 && quantity === count && !isSum) return false;
    if (!isTotalLabel(label) && !(isSum && (isNamed || isUnlabelledEnd))) {
      all += quantity;
      sinceLast += quantity;
      count++;
      return true;
    }
    if (!isSum)
      throw refuseFile([`${rowName(row)} looks like a total, and is not the sum of the rows above it`]);
    sinceLast = 0;
    return false;
  });
}
