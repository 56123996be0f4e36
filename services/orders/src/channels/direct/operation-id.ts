import { hash } from 'node:crypto';
import { v7 as uuidv7 } from 'uuid';
import type { Operation, OperationKind } from '../../payments/journal/operation';

/**
 * The id of the saga's next operation of a kind. A saga that takes a step again after a restore names it as it
 * did before, so the provider, which carries out each id once, does not charge twice.
 */
export function operationId(orderId: string, kind: OperationKind, earlier: Operation[]): string {
  const count = earlier.filter(
    (operation) => operation.kind === kind && !operation.asked_by && operation.via === 'provider',
  ).length;
  const placedAt = Number.parseInt(orderId.replace('-', '').slice(0, 12), 16);
  return uuidv7({ msecs: placedAt, random: hash('sha256', `${orderId} ${kind} ${count}`, 'buffer') });
}
