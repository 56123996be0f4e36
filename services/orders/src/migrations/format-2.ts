import { migration } from '@sanad/database';

/** Only a read gives a foreign order's exchange rate, or confirms that a status was taken back. */
const IS_DORMANT_WITHOUT_DOUBT = `snapshot ->> 'activity' = 'dormant' AND snapshot #>> '{total,currency}' = 'SAR'
  AND snapshot #>> '{milestones,delivered}' = 'false'
  AND (snapshot #>> '{milestones,shipped}' = 'false' OR snapshot #>> '{salla_status,slug}' IN ('shipped', 'delivering', 'completed'))`;

export const FORMAT_2 = [
  migration(
    'ExpandAnsweredPeers1799625600500', // An operation's state does not show who ended it, the provider or a person's review. The audit does.
    `ALTER TABLE peers ADD has_answered boolean NOT NULL DEFAULT false;
     UPDATE peers SET has_answered = true WHERE (store_id, peer) IN (
       SELECT store_id, 'provider:' || actor FROM order_audit WHERE source = 'provider'
     )`,
  ),

  migration(
    'AddPaymentEvidence1799712000000',
    `-- When the order's transactions and history were last read, and when they are to be.
     ALTER TABLE salla_facts ADD checked_at timestamptz, ADD check_at timestamptz, ADD unshipped_at timestamptz;
     CREATE INDEX salla_facts_to_check ON salla_facts (store_id, check_at) WHERE check_at IS NOT NULL;
     ALTER TABLE payment_sweeps DROP again;

     -- The audit trail shows whose cash went from due to collected.
     ALTER TABLE orders ADD saw_collection boolean NOT NULL DEFAULT false;
     UPDATE orders SET saw_collection = true
     WHERE cod = 'collected' AND (snapshot ->> 'historical')::boolean AND EXISTS (
       SELECT FROM order_audit AS audit WHERE (audit.store_id, audit.order_id) = (orders.store_id, orders.id)
         AND changes #>> '{payments,to,cod,state}' = 'collected' AND (
           action = 'order.status.updated' OR changes #>> '{payments,from,cod,state}' = 'due' AND (
             action <> 'shipment.changed' OR EXISTS (
               SELECT FROM parcels WHERE (store_id, order_id) = (orders.store_id, orders.id) AND parcels.version > 1
             )
           )
         )
     );

     -- A return that a false delivery withdrew is opened again, once its parcel is seen to be returning.
     UPDATE orders SET handling = jsonb_set(handling::jsonb, '{turned_back}', (handling::jsonb -> 'turned_back') - ARRAY(
       SELECT id FROM parcels WHERE (store_id, order_id) = (orders.store_id, orders.id) AND parcel ->> 'status' = 'delivered'
     ))::json WHERE json_array_length(handling -> 'turned_back') > 0;

     -- Every order is derived again, and only one that changes gains a version. A review also reads an order from Salla
     -- unless it is closed and has no doubt. A store may have years of dormant orders, so those are only derived.
     UPDATE orders SET due_at = now() WHERE snapshot ->> 'channel' IS NOT NULL OR ${IS_DORMANT_WITHOUT_DOUBT};
     UPDATE salla_facts SET review_at = now() FROM orders
     WHERE (orders.store_id, orders.id) = (salla_facts.store_id, order_id) AND (${IS_DORMANT_WITHOUT_DOUBT}) IS NOT TRUE;

     -- The order's history may now settle a refund whose reply was lost.
     UPDATE remote_writes SET due_at = now() WHERE kind = 'refund' AND state = 'exception';

     -- A second instalment of the same amount was taken for a repeat.
     ALTER TABLE cod_lines ADD delivered boolean NOT NULL DEFAULT true;
     UPDATE cod_lines SET outcome = NULL FROM cod_statements, orders
     WHERE outcome = 'repeated' AND cod_statements.id = statement_id
       AND (orders.store_id, orders.id) = (cod_statements.store_id, order_id) AND cod = 'collected'`,
  ),

  // Their units were taken for gone. Deriving them again reserves those.
  migration(
    'ExpandStalledOrders1799798400201',
    `UPDATE orders SET due_at = now()
     WHERE snapshot ->> 'activity' = 'dormant' AND snapshot #>> '{milestones,shipped}' = 'false' AND stock_told IS NOT NULL`,
  ),

  // `relocation_policies` stays, unused, for the release before this one to read while the two run side by side.
  migration(
    'ExpandSettingsVersions1799798400400',
    `INSERT INTO policies SELECT store_id, 'relocation', 1, terms FROM relocation_policies;
     ALTER TABLE status_maps ADD version int NOT NULL DEFAULT 1;
     ALTER TABLE systems ADD version int NOT NULL DEFAULT 1`,
  ),

  migration(
    'AddIntangibleItems1799798400800',
    `CREATE TABLE intangible_items (
       store_id text NOT NULL,
       item text NOT NULL,
       sku text,
       name text,
       PRIMARY KEY (store_id, item)
     );
     ALTER TABLE store_copies ADD items_revision uuid NOT NULL DEFAULT gen_random_uuid()`,
  ),

  migration(
    'AddOrderAmounts1799884800000',
    `ALTER TABLE orders ADD times json, ADD matched_items json;

     -- The orders whose stored form lacks fields that this release gives.
     CREATE TABLE orders_to_upgrade (
       store_id text COLLATE "C" NOT NULL,
       order_id text COLLATE "C" NOT NULL,
       PRIMARY KEY (store_id, order_id)
     );
     INSERT INTO orders_to_upgrade SELECT store_id, id FROM orders`,
  ),
];
