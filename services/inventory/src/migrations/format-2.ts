import { migration } from '@sanad/database';
import { firstCause } from '@sanad/messaging';

const DIGITS = '٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹';

/** `translate` drops these, as nothing stands against them. */
const SPACES = ' \u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000';

export const FORMAT_2 = [
  // Sanad's own references are left out, so that an order's movements pay nothing for the index.
  migration(
    'ExpandMovementReferences1799798400101',
    `CREATE INDEX movements_by_reference ON movements (store_id, reference, item)
     WHERE reference !~ '^(order|reservation|relocation|count):'`,
  ),

  migration(
    'ExpandSallaAllowances1799798400200',
    `ALTER TABLE balances ADD allowances jsonb NOT NULL DEFAULT '[]', ADD quantity_as_sent text, ADD unreadable_at timestamptz;
     ALTER TABLE store_copies ADD orders_through timestamptz;

     -- Salla has stopped at zero for these, and would offer too many once an order gives its units back.
     UPDATE balances SET allowances = jsonb_build_array(jsonb_build_object(
       'cause', 'oversell', 'reference', NULL, 'units', unexplained, 'checked', false,
       'at', to_char(read_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
     )) WHERE salla_quantity = 0 AND unexplained > 0`,
  ),

  migration(
    'ExpandEarlierBundles1799798400202',
    `CREATE TABLE earlier_bundles (
       store_id text COLLATE "C" NOT NULL,
       item text COLLATE "C" NOT NULL,
       replaced_at timestamptz NOT NULL,
       components json NOT NULL,
       PRIMARY KEY (store_id, item, replaced_at)
     )`,
  ),

  // So that a first load of many new items does not read the whole catalogue for each.
  migration(
    'ExpandItemKeys1799798400300',
    `CREATE FUNCTION item_key(label text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
       AS $$ SELECT lower(translate(label, '${DIGITS}${SPACES}', '01234567890123456789') COLLATE "C") $$;
     CREATE INDEX items_by_id_key ON items (store_id, item_key(item));
     CREATE INDEX items_by_sku_key ON items (store_id, item_key(sku))`,
  ),

  migration('ExpandItemVersions1799798400400', `ALTER TABLE items ADD version int NOT NULL DEFAULT 1`),

  // Starts the last part of a republication, so that orders learns of the intangible items that a store already has.
  migration('PublishIntangibleItems1799798400801', [
    `INSERT INTO republications
       SELECT store_id, $1::json, now(), '["items",""]', 0, now() FROM items WHERE kind = 'intangible' GROUP BY store_id
       ON CONFLICT (store_id) DO UPDATE SET place = excluded.place WHERE republications.place IS NULL`,
    [JSON.stringify(firstCause())],
  ]),

  migration(
    'AddMissingUnits1799798400802',
    'ALTER TABLE balances ADD missing bigint NOT NULL DEFAULT 0, ADD missing_at timestamptz',
  ),
];
