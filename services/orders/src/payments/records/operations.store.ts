import { queryFirst } from '@sanad/database';
import { fromCursor, Problem, UUID, type UuidPath } from '@sanad/http';
import type { EntityManager } from 'typeorm';
import type { StoredOrder } from '../../order/orders.store';
import { type Operation, type OperationView, showOperation } from '../journal/operation';
import type { RefundsQuery } from './payment-requests';

export interface FoundOperation {
  order_id: string;
  operation: Operation;
  /** What its remote write waits for. */
  held_up: string | null;
}

const SELECT = `SELECT order_id, operation, (
  SELECT detail FROM remote_writes AS w WHERE (w.kind, w.store_id, w.subject) = ('refund', o.store_id, o.order_id)
    AND w.due_at IS NOT NULL AND w.state = 'prepared' AND w.intent ->> 'refund_id' = o.id::text
) AS held_up FROM payment_operations AS o WHERE store_id = $1`;

export const showFound = ({ order_id, operation, held_up }: FoundOperation): OperationView =>
  showOperation(order_id, { ...operation, detail: held_up ?? operation.detail });

export async function findOperation(
  manager: EntityManager,
  { store, id }: UuidPath,
): Promise<FoundOperation> {
  const [found] = await manager.query<FoundOperation[]>(`${SELECT} AND id = $2`, [store, id]);
  if (!found) throw Problem.of('operation_not_found', { id });
  return found;
}

/** A refund, with its other parts if it is split across payments. */
export type RefundView = OperationView & { other_parts: OperationView[] };

export async function findRefund(manager: EntityManager, path: UuidPath): Promise<RefundView> {
  const found = await findOperation(manager, path);
  const { id, split_id } = found.operation;
  const others = split_id
    ? await manager.query<FoundOperation[]>(
        `${SELECT} AND order_id = $2 AND operation ->> 'split_id' = $3 AND id <> $4 ORDER BY seq`,
        [path.store, found.order_id, split_id, id],
      )
    : [];
  return { ...showFound(found), other_parts: others.map(showFound) };
}

/** Newest first, with one row beyond the limit. */
export function listRefunds(
  manager: EntityManager,
  store: string,
  { order_id, state, cursor, limit }: RefundsQuery,
): Promise<FoundOperation[]> {
  return manager.query(
    `${SELECT} AND kind = 'refund' AND ($2::text IS NULL OR order_id = $2) AND ($3::text IS NULL OR state = $3)
       AND ($4::uuid IS NULL OR id < $4) ORDER BY id DESC LIMIT $5`,
    [store, order_id, state, fromCursor(cursor, UUID), limit + 1],
  );
}

export const findOrderWithFindings = (
  manager: EntityManager,
  storeId: string,
  id: string,
): Promise<StoredOrder | undefined> =>
  queryFirst(manager, 'SELECT snapshot, troubles FROM orders WHERE store_id = $1 AND id = $2', [storeId, id]);
