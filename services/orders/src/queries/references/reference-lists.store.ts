import { UUID } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import { type Reference, searchKey } from '../../order/references.store';

export type Subject = Pick<Reference, 'store_id' | 'order_id' | 'subject_type' | 'subject_id'>;

/** A refund is in the journal once it is paid, and is an operation if it was asked for. */
const ORDER_OF = {
  order: 'SELECT id AS order_id FROM orders WHERE store_id = $1 AND id = $2',
  shipment: 'SELECT order_id FROM parcels WHERE store_id = $1 AND id = $2',
  refund: `SELECT order_id FROM payment_operations WHERE store_id = $1 AND kind = 'refund' AND id = $2
           UNION SELECT order_id FROM journal WHERE store_id = $1 AND kind = 'refund' AND id = $2`,
};
const OF_SUBJECT = 'store_id = $1 AND order_id = $2 AND subject_type = $3 AND subject_id = $4';
const subjectKey = (subject: Subject): string[] => [
  subject.store_id,
  subject.order_id,
  subject.subject_type,
  subject.subject_id,
];

export async function findSubject(
  manager: EntityManager,
  store_id: string,
  subject_type: Subject['subject_type'],
  id: string,
): Promise<Subject | undefined> {
  if (subject_type === 'refund' && !UUID.test(id)) return undefined;
  const subject_id = subject_type === 'refund' ? id.toLowerCase() : id;
  const [found] = await manager.query<{ order_id: string }[]>(ORDER_OF[subject_type], [store_id, id]);
  return found && { store_id, ...found, subject_type, subject_id };
}

export const listReferences = (manager: EntityManager, subject: Subject): Promise<Reference[]> =>
  manager.query(`SELECT * FROM outside_references WHERE ${OF_SUBJECT} ORDER BY seq`, subjectKey(subject));

export async function removeReference(
  manager: EntityManager,
  reference: Omit<Reference, 'actor'>,
): Promise<void> {
  const sql = `DELETE FROM outside_references WHERE ${OF_SUBJECT} AND (system, type, id) = ($5, $6, $7)`;
  await manager.query(sql, [...subjectKey(reference), reference.system, reference.type, reference.id]);
}

/** One more than `limit`, for paging. */
export const searchReferences = (
  manager: EntityManager,
  storeId: string,
  { id, system, type, limit }: { id: string; system?: string; type?: string; limit: number },
  afterSeq: string,
): Promise<(Reference & { seq: string })[]> =>
  manager.query(
    `SELECT * FROM outside_references
     WHERE store_id = $1 AND key = $2 AND system = coalesce($3, system) AND type = coalesce($4, type) AND seq > $5
     ORDER BY seq LIMIT $6`,
    [storeId, searchKey(id), system, type, afterSeq, limit + 1],
  );
