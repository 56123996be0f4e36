import { ACCESS_REFUSALS } from './catalogs/access';
import { BOOKS_REFUSALS } from './catalogs/books';
import { CHANNELS_REFUSALS } from './catalogs/channels';
import { COMMON_REFUSALS } from './catalogs/common';
import { FULFILLMENT_REFUSALS } from './catalogs/fulfillment';
import { INVENTORY_REFUSALS } from './catalogs/inventory';
import { ORDER_COMMANDS_REFUSALS } from './catalogs/order-commands';
import { PAYMENTS_REFUSALS } from './catalogs/payments';
import { RECONCILIATION_REFUSALS } from './catalogs/reconciliation';
import { REFUND_REFUSALS } from './catalogs/refunds';
import { RELOCATION_REFUSALS } from './catalogs/relocation';
import { SHIPMENTS_REFUSALS } from './catalogs/shipments';
import { STORES_REFUSALS } from './catalogs/stores';

export const CATALOG = {
  ...COMMON_REFUSALS,
  ...ORDER_COMMANDS_REFUSALS,
  ...REFUND_REFUSALS,
  ...FULFILLMENT_REFUSALS,
  ...CHANNELS_REFUSALS,
  ...RELOCATION_REFUSALS,
  ...INVENTORY_REFUSALS,
  ...RECONCILIATION_REFUSALS,
  ...PAYMENTS_REFUSALS,
  ...BOOKS_REFUSALS,
  ...STORES_REFUSALS,
  ...ACCESS_REFUSALS,
  ...SHIPMENTS_REFUSALS,
};
