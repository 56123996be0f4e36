import type { Instant, Order } from '@sanad/contracts';
import type { CommandPolicy } from '../../order/command-policy';
import type { Handling } from '../../order/handling';
import type { Contact } from '../../order/order.entity';
import type { Parcel } from '../../order/parcel';
import { StoreCopy } from '../../order/store-copy.entity';
import type { Journal } from '../../payments/journal/journal';
import type { FulfillmentPolicy } from './fulfillment-policy';

/**
 * All that the rules of fulfillment, returns and commands know of one order. They call it `its`, as in `its.parcels`,
 * and change only its `handling` and its `account`.
 */
export interface OrderContext {
  order: Order;
  contact: Contact;
  handling: Handling;
  journal: Journal;
  parcels: Parcel[];
  store: Pick<StoreCopy, 'fulfillment_since' | 'status_since' | 'locations' | 'readable' | 'is_restored'>;
  policy: FulfillmentPolicy;
  /** When Sanad first learned of the order. */
  createdAt: Date | null;
  /** The last restore that may have lost something. Only the order book, which issues and releases, gives it. */
  restoredAt?: Instant | null;
  now: Instant;
}

/** An order as a command finds or leaves it. */
export interface CurrentOrder {
  context: OrderContext;
  version: number;
  policy: CommandPolicy;
}
