import type { EntityManager } from 'typeorm';
import { migration } from './migration';

const refusing = (when: string): string => `
  CREATE OR REPLACE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF ${when} THEN RAISE EXCEPTION '% is append-only', TG_TABLE_NAME; END IF;
    RETURN NULL;
  END $$`;

/** The trigger function of every append-only table. */
export const ExpandRewriting1799539200001 = migration(
  'ExpandRewriting1799539200001',
  refusing(`current_setting('sanad.rewriting', true) IS DISTINCT FROM 'on'`),
);

/** For the rest of the transaction. Only an erasure, a key rotation and the correction of a wrong clock's times may. */
export async function allowRewriting(manager: EntityManager): Promise<void> {
  await manager.query(`SET LOCAL sanad.rewriting = 'on'`);
}
