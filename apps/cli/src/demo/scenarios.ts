import type { StatusSlug } from '@sanad/salla-simulator';

export const DEMO_STORE = { id: '1000001', name: 'متجر تجريبي' };

export const JEDDAH = 500200;
export const PAST_ORDERS = 200;

export const JUMBLED_ORDER = '3440000000000000017';
export const HEALED_ORDER = '2004';
export const RELOCATED_ORDER = '2005';
export const COLLECTED_ORDER = '2001';
export const WAYBILL = '290000002001';
export const WAITING_ORDER = '2002';

/** Salla fails its relocation, and nobody can tell at once. */
export const UNMOVED_ORDER = '2008';
/** Its label is refused. */
export const STUCK_ORDER = '2009';

/** A line is removed after it was paid, partly with store credit. Salla does not refund the difference. */
export const TRIMMED_ORDER = '2012';
/** The customer refuses its cash parcel, which the carrier then scans as delivered back at the store. */
export const REFUSED_ORDER = '2013';

/** The references of two orders by phone. */
export const PHONE_ORDER = 'PH-1041';
export const OWED_ORDER = 'PH-1042';
/** These two are placed once the store's fulfillment switch is on. */
export const SHIPPED_ORDER = '2006';
export const READDRESSED_ORDER = '2007';
export const WAREHOUSE_ORDERS = [SHIPPED_ORDER, READDRESSED_ORDER];

/** An order of today's, whose webhooks the demo sends. */
interface Scenario {
  id: string;
  paymentMethod: string;
  statuses: [StatusSlug, ...StatusSlug[]];
  /** Its webhooks come twice and out of order, or all but the first never come. */
  mishap?: 'jumbled' | 'dropped';
}

export const SCENARIOS: Scenario[] = [
  {
    id: COLLECTED_ORDER,
    paymentMethod: 'mada',
    statuses: ['under_review', 'in_progress', 'shipped', 'delivered'],
  },
  { id: WAITING_ORDER, paymentMethod: 'cod', statuses: ['under_review', 'in_progress'] },
  { id: '2003', paymentMethod: 'bank', statuses: ['payment_pending', 'canceled'] },
  {
    id: HEALED_ORDER,
    paymentMethod: 'credit_card',
    statuses: ['under_review', 'shipped'],
    mishap: 'dropped',
  },
  {
    id: JUMBLED_ORDER,
    paymentMethod: 'apple_pay',
    statuses: ['under_review', 'in_progress', 'shipped'],
    mishap: 'jumbled',
  },
  { id: RELOCATED_ORDER, paymentMethod: 'mada', statuses: ['in_progress'] },
  { id: UNMOVED_ORDER, paymentMethod: 'mada', statuses: ['in_progress'] },
];
