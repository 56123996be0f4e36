import type { Instant } from '@sanad/contracts';
import type { Cause } from '@sanad/messaging';
import type { AuditAction } from './audit-action';
import type { Changes } from './audit-entry.entity';
import type { AuditRow, OrderRef } from './orders.store';

/** Who or what changes an order, for the audit trail. */
export interface AuditContext {
  actor: string;
  action: AuditAction;
  reason?: string;
  /** The reason code, if a rule was overridden. */
  override?: string;
  source: string;
  /** When the change happened, by the actor's own clock. */
  stamp: Instant | null;
  cause: Cause;
}

/** For a change that Sanad makes by itself, such as at a deadline. */
export const automaticChange = (action: AuditAction, cause: Cause): AuditContext => ({
  actor: 'orders',
  action,
  source: 'policy',
  stamp: null,
  cause,
});

/** An automatic recompute is audited only if it changes the order. */
export const isAutomatic = ({ source }: AuditContext): boolean => source === 'policy' || source === 'event';

export function toAuditRow(
  { store_id, order_id }: OrderRef,
  version: number,
  changes: Changes,
  audit: AuditContext,
  recorded_at: Instant,
): AuditRow {
  const { actor, action, reason = null, override, source, stamp, cause } = audit;
  return {
    store_id,
    order_id,
    recorded_at,
    actor,
    action,
    reason,
    source,
    stamp,
    version,
    changes: JSON.stringify({ ...changes, ...(override && { override: { to: override } }) }),
    correlation_id: cause.correlationId,
    causation_id: cause.causationId,
  };
}
