import type { Address, Person } from '@sanad/contracts';
import type { OrderView } from '@sanad/orders';

/** Its customer's details come only with `contacts.read`. */
export type ShownOrder = OrderView & {
  customer?: Person;
  receiver?: Person | null;
  shipping_address?: Address | null;
};

export interface OfOrder {
  order: ShownOrder;
  /** The order's path, both in the API and in the console. */
  path: string;
}
