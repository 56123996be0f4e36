import { waybillKey } from '@sanad/carriers';
import { rowSet } from '@sanad/database';
import type { EntityManager } from 'typeorm';
import type { OrderRef } from './orders.store';

export const SUBJECT_TYPES = ['order', 'shipment', 'refund'] as const;

export const MAX_REFERENCE_LENGTH = 100;

/** What another system calls an order, a shipment or a refund. */
export interface Reference extends OrderRef {
  subject_type: (typeof SUBJECT_TYPES)[number];
  subject_id: string;
  system: string;
  type: string;
  id: string;
  actor: string;
}

/** Normalizes an id as for a waybill, so that it is found however it was typed. */
export const searchKey = (id: string): string => waybillKey(id) || id;

/** A repeat changes nothing. */
export async function addReferences(manager: EntityManager, references: Reference[]): Promise<void> {
  if (references.length === 0) return;
  const text = 'text' as const;
  const rows = rowSet<Reference & { key: string }>(
    {
      store_id: text,
      order_id: text,
      subject_type: text,
      subject_id: text,
      system: text,
      type: text,
      id: text,
      key: text,
      actor: text,
    },
    references.map((reference) => {
      const id = reference.id.slice(0, MAX_REFERENCE_LENGTH).toWellFormed();
      return { ...reference, id, key: searchKey(id) };
    }),
  );
  await manager.query(
    `INSERT INTO outside_references (${rows.names}) ${rows.select} ON CONFLICT DO NOTHING`,
    rows.parameters,
  );
}
