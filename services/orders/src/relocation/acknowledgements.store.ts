import type { Acknowledgement } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import type { RelocationWrite } from './relocation';

export interface Acknowledged {
  system: string;
  acknowledged_at: Date | null;
  reference: string | null;
}

export const isRegistered = async (manager: EntityManager, storeId: string, system: string) =>
  (await manager.query<unknown[]>('SELECT FROM systems WHERE store_id = $1 AND id = $2', [storeId, system]))
    .length > 0;

export const expectAcknowledgements = (manager: EntityManager, { id, store_id }: RelocationWrite) =>
  manager.query(
    'INSERT INTO acknowledgements (relocation_id, system) SELECT $1, id FROM systems WHERE store_id = $2 ON CONFLICT DO NOTHING',
    [id, store_id],
  );

export const dropExpectedAcknowledgements = (manager: EntityManager, { id }: RelocationWrite) =>
  manager.query('DELETE FROM acknowledgements WHERE relocation_id = $1 AND acknowledged_at IS NULL', [id]);

/** False if the system had already acknowledged it. */
export async function saveAcknowledgement(
  manager: EntityManager,
  { id }: RelocationWrite,
  { system, reference }: Acknowledgement,
): Promise<boolean> {
  const saved = await manager.query<unknown[]>(
    `INSERT INTO acknowledgements AS stored VALUES ($1, $2, now(), $3) ON CONFLICT (relocation_id, system)
     DO UPDATE SET acknowledged_at = now(), reference = $3 WHERE stored.acknowledged_at IS NULL RETURNING 1`,
    [id, system, reference],
  );
  return saved.length > 0;
}

export const readAcknowledgements = (manager: EntityManager, commands: RelocationWrite[]) =>
  manager.query<(Acknowledged & { relocation_id: string })[]>(
    'SELECT * FROM acknowledgements WHERE relocation_id = ANY ($1) ORDER BY system',
    [commands.map(({ id }) => id)],
  );
