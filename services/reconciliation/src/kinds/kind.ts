import type { Permission } from '@sanad/access';
import type { Translations } from '@sanad/http';
import type { DiscrepancyKind } from '@sanad/messaging';

/** A request to the service that can fix a discrepancy. It is made in the name of whoever applies the fix. */
export interface FixRequest {
  permission: Permission;
  service: string;
  path: string;
  /** Its values are templates, as the path is. */
  body?: Record<string, string>;
  /** The body also takes the order's `expected_version`. */
  isVersioned?: true;
  /** It only makes a service republish what a copy has missed, so Sanad applies it by itself. */
  isAutomatic?: true;
}

/** In a template, `{order}` is what follows `order:` in the subject, and so on; or else a field of the discrepancy. */
export interface Kind {
  title: Translations;
  fix: Translations;
  command?: string;
  /** The permission that the command needs, if `read` is not enough. */
  permission?: Permission;
  request?: FixRequest;
}

export type Kinds = Partial<Record<DiscrepancyKind, Kind>>;

export const AUDIT_FIELDS = { actor: '{actor}', reason: '{reason}' };

/** Has the orders service send its latest message about the order again, `to` whoever missed it. */
export const resend = (to: string, permission: Permission, more: FixRequest['body'] = {}): FixRequest => ({
  permission,
  service: 'orders',
  path: '/internal/stores/{store_id}/orders/{order}/retell',
  body: { ...AUDIT_FIELDS, to, ...more },
});

export const RELEASE_HOLD: FixRequest = {
  permission: 'orders.hold',
  service: 'orders',
  path: '/v1/stores/{store_id}/orders/{order}/release',
  body: { ...AUDIT_FIELDS, hold_id: '{ref}' },
  isVersioned: true,
};

export const RESUME: FixRequest = {
  permission: 'orders.hold',
  service: 'orders',
  path: '/v1/stores/{store_id}/orders/{order}/resume',
  body: AUDIT_FIELDS,
};

export const SEND_TIME: FixRequest = {
  permission: 'shipments.review',
  service: 'shipments',
  path: '/v1/stores/{store_id}/shipments/{shipment}/sync',
  body: { actor: '{actor}' },
};
