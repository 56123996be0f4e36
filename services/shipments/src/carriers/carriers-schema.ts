import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * Has each shipment derived again that has a scan whose code its carrier's stored terms lack, since the preset may know it
 * now. SMSA cannot sign, so a carrier that was left at that default takes the check `url`, which accepts a signature too.
 */
export class ExpandCarrierPresets1799798400700 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      `UPDATE shipments SET due_at = now() WHERE (store_id, id) IN (
         SELECT store_id, shipment_id FROM subjects JOIN observations USING (store_id, subject) JOIN carriers USING (store_id)
         WHERE carriers.id = carrier AND terms ->> 'preset' IS NOT NULL AND terms -> 'codes' -> upper(trim(type)) IS NULL
       )`,
    );
    await runner.query(
      `UPDATE carriers SET terms = (terms::jsonb || '{"check": "url"}')::json
       WHERE terms ->> 'preset' = 'smsa' AND terms ->> 'check' = 'signature'`,
    );
  }

  down(): Promise<void> {
    return Promise.resolve();
  }
}
