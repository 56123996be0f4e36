import type { MigrationInterface, QueryRunner } from 'typeorm';

/** Only a read gives a foreign order's exchange rate, or confirms that a status was taken back. */
const IS_DORMANT_WITHOUT_DOUBT = `snapshot ->> 'activity' = 'dormant' AND snapshot #>> '{total,currency}' = 'SAR'
  AND snapshot #>> '{milestones,delivered}' = 'false'
  AND (snapshot #>> '{milestones,shipped}' = 'false' OR snapshot #>> '{salla_status,slug}' IN ('shipped', 'delivering', 'completed'))`;

export class AddPaymentEvidence1799712000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- When the order's transactions and history were last read, and when they are to be.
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
        AND (orders.store_id, orders.id) = (cod_statements.store_id, order_id) AND cod = 'collected'`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE salla_facts DROP checked_at, DROP check_at, DROP unshipped_at;
      ALTER TABLE payment_sweeps ADD again boolean NOT NULL DEFAULT false;
      ALTER TABLE orders DROP saw_collection;
      ALTER TABLE cod_lines DROP delivered`);
  }
}
