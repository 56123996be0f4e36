import type { Parcel } from './parcels';
import type { Transaction } from './payments';
import type { Random } from './random';

export const DAY_MS = 86_400_000;

export const STATUSES = {
  payment_pending: { id: 1473353380, name: 'بإنتظار الدفع' },
  under_review: { id: 566146469, name: 'بإنتظار المراجعة' },
  in_progress: { id: 1939592358, name: 'قيد التنفيذ' },
  completed: { id: 1298199463, name: 'تم التنفيذ' },
  shipped: { id: 814202285, name: 'تم الشحن' },
  delivering: { id: 349994915, name: 'جاري التوصيل' },
  delivered: { id: 1723506348, name: 'تم التوصيل' },
  canceled: { id: 525144736, name: 'ملغي' },
  restoring: { id: 1548352431, name: 'قيد الإسترجاع' },
  restored: { id: 989286562, name: 'مسترجع' },
};

export type StatusSlug = keyof typeof STATUSES;

export const MAIN_BRANCH = 500100;

/** A product, or one of its variants. */
export interface SimulatedProduct {
  id: number;
  variant?: number;
  sku: string;
  name: string;
  halalas: number;
  type?: 'product' | 'digital' | 'service' | 'group_products';
  components?: { product: SimulatedProduct; quantity: number }[];
  unlimited?: boolean;
}

export interface SimulatedLine {
  id: number;
  product: SimulatedProduct;
  quantity: number;
}

export interface Share {
  line: SimulatedLine;
  branch: number;
  quantity: number;
}

/** In Salla's own words. */
export interface SimulatedAddress {
  country_code: string;
  city: string;
  block: string;
  street_number: string;
  address_line: string;
  postal_code?: string;
  short_address?: string;
  building_number?: string;
  additional_number?: string;
  geo_coordinates?: { lat: number; lng: number };
}

export interface Refund {
  halalas: number;
  at: number;
}

export interface SimulatedOrder {
  id: bigint;
  reference: number;
  /** Epoch milliseconds, in whole seconds. */
  placedAt: number;
  updatedAt: number;
  status: StatusSlug;
  /** One of the store's own statuses, under `status`. */
  custom: { id: number; name: string } | null;
  paymentMethod: string;
  /** Salla goes on calling the method of this cash order `waiting`. */
  showsWaiting?: boolean;
  /** Absent for SAR. Its amounts are then in this currency's hundredths, and its transactions still in halalas. */
  currency?: { code: string; sarPerUnit: number };
  transactions?: Transaction[];
  /** What was paid with no transaction: a transfer, a deposit or store credit. */
  paidByHand?: number;
  /** What the store has recorded as paid back with no transaction. */
  refundsByHand?: Refund[];
  /** Oldest first. Absent for an order from the past. */
  statusChanges?: { status: StatusSlug; at: number }[];
  /** Priced options of the order itself, such as gift wrap. */
  options?: { id: number; name: string; halalas: number }[];
  lines: SimulatedLine[];
  /** A coupon's, in halalas before tax. */
  discount: number;
  customerName: string;
  address: SimulatedAddress;
  branch: number;
  /** Its webhooks have `shipment_branch`, as only some of Salla's do. */
  namesBranch?: boolean;
  /** The units that a relocation has taken to another branch. */
  away: Share[];
  /** Those that it has been given labels for. */
  parcels: Parcel[];
  /** An app has set its status, which gives it no waybill. */
  statusIsByApp?: boolean;
  deleted: boolean;
  /** Lists leave it out, though a read finds it. */
  hidden: boolean;
  /** Its total is sent as something that is no number. */
  garbled: boolean;
}

export const CATALOGUE: SimulatedProduct[] = [
  { id: 9001, sku: 'DATES-1KG', name: 'تمر سكري ١ كجم', halalas: 4_500 },
  { id: 9002, sku: 'COFFEE-250', name: 'قهوة خولانية', halalas: 6_250 },
  { id: 9003, sku: 'OUD-12', name: 'دهن عود', halalas: 18_900 },
  { id: 9004, sku: '', name: 'تغليف هدية', halalas: 1_304 },
];

const SETTLED: StatusSlug[] = ['delivered', 'delivered', 'delivered', 'completed', 'canceled', 'restored'];
const UNDER_WAY: StatusSlug[] = ['payment_pending', 'under_review', 'in_progress', 'completed', 'shipped'];

export const wholeSecond = (millis: number): number => Math.floor(millis / 1000) * 1000;

const addressAt = (house: number): SimulatedAddress => ({
  country_code: 'SA',
  city: 'الرياض',
  block: 'حي العليا',
  street_number: 'شارع المثال',
  address_line: `شارع المثال ${house}`,
  postal_code: '12211',
  short_address: `RHOA${2000 + house}`,
  building_number: String(2000 + house),
  additional_number: '7001',
  geo_coordinates: { lat: 24.69, lng: 46.68 },
});

export function makeOrder(random: Random, reference: number, placedAt: number): SimulatedOrder {
  // Ids do not grow with time, and one in ten has 19 digits.
  const digits = BigInt(random.below(1e6)) * 1_000_000n + BigInt(reference % 1e6);
  const first = random.below(CATALOGUE.length);
  return {
    id: digits + (random.chance(0.1) ? 3_440_000_000_000_000_000n : 1_000_000_000_000n),
    reference,
    placedAt: wholeSecond(placedAt),
    updatedAt: wholeSecond(placedAt),
    status: 'under_review',
    custom: null,
    paymentMethod: random.pick(['mada', 'credit_card', 'apple_pay', 'cod']),
    lines: CATALOGUE.slice(first, first + 1 + random.below(2)).map((product, place) => ({
      id: reference * 10 + place,
      product,
      quantity: 1 + random.below(3),
    })),
    discount: 0,
    customerName: 'عميل',
    address: addressAt(1 + random.below(99)),
    branch: MAIN_BRANCH,
    away: [],
    parcels: [],
    deleted: false,
    hidden: false,
    garbled: false,
  };
}

/** How far an order of this age has got. Some are left at `completed` for ever. */
export function progressByAge(
  random: Random,
  placedAt: number,
  now: number,
): Pick<SimulatedOrder, 'status' | 'updatedAt'> {
  const age = now - placedAt;
  return {
    status: random.pick(age > 7 * DAY_MS ? SETTLED : UNDER_WAY),
    updatedAt: wholeSecond(placedAt + random.below(Math.min(age / 2, 4 * DAY_MS))),
  };
}

/** Every unit, by line and branch. */
export function sharesOf({ lines, branch, away }: SimulatedOrder): Share[] {
  return lines.flatMap((line) => {
    const gone = away.filter((share) => share.line.id === line.id);
    const quantity = gone.reduce((left, share) => left - share.quantity, line.quantity);
    return quantity > 0 ? [{ line, branch, quantity }, ...gone] : gone;
  });
}

export const branchesOf = (order: SimulatedOrder): number[] => [
  ...new Set([order.branch, ...order.away.map(({ branch }) => branch)]),
];

export function totalsOf({ lines, discount, options = [] }: SimulatedOrder) {
  const ofOptions = options.reduce((sum, option) => sum + option.halalas, 0);
  const subtotal = lines.reduce((sum, line) => sum + line.product.halalas * line.quantity, ofOptions);
  const shipping = 2_500;
  const tax = vatOn(subtotal - discount + shipping);
  return { subtotal, shipping, tax, total: subtotal - discount + shipping + tax };
}

export const vatOn = (halalas: number): number => Math.round(halalas * 0.15);
