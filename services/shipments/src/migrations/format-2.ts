import { migration } from '@sanad/database';

export const FORMAT_2 = [
  // Has each delivered shipment derived again. Only one that changes gains a version.
  migration(
    'ExpandDoubtedDeliveries1799712000000',
    `UPDATE shipments SET due_at = now() WHERE snapshot ->> 'status' = 'delivered'`,
  ),

  migration(
    'ExpandSettingsVersions1799798400400',
    `ALTER TABLE store_copies ADD policy_version int NOT NULL DEFAULT 0;
     ALTER TABLE carriers ADD version int NOT NULL DEFAULT 1`,
  ),

  // Has each shipment derived again that has a scan whose code its carrier's stored terms lack, since the preset may know it
  // now. SMSA cannot sign, so a carrier that was left at that default takes the check `url`, which accepts a signature too.
  migration(
    'ExpandCarrierPresets1799798400700',
    `UPDATE shipments SET due_at = now() WHERE (store_id, id) IN (
        SELECT store_id, shipment_id FROM subjects JOIN observations USING (store_id, subject) JOIN carriers USING (store_id)
        WHERE carriers.id = carrier AND terms ->> 'preset' IS NOT NULL AND terms -> 'codes' -> upper(trim(type)) IS NULL
      )`,
    `UPDATE carriers SET terms = (terms::jsonb || '{"check": "url"}')::json
      WHERE terms ->> 'preset' = 'smsa' AND terms ->> 'check' = 'signature'`,
  ),
];
