import type { Permission } from '@sanad/access';
import type { Translations } from '@sanad/http';

/** A request to the service that can mend a discrepancy. It is made in the name of whoever applies the fix. */
export interface Remedy {
  permission: Permission;
  service: string;
  path: string;
  /** Its values are templates, as the path is. */
  body?: Record<string, string>;
  /** The body also takes the order's `expected_version`. */
  isVersioned?: true;
  /** It only has an owner publish again what a copy has missed, so it needs no person. */
  isAutomatic?: true;
}

/** In a template, `{order}` is what follows `order:` in the subject, and so on; or else a field of the discrepancy. */
export interface Kind {
  title: Translations;
  fix: Translations;
  command?: string;
  /** What the command takes, if reading is not enough. */
  permission?: Permission;
  remedy?: Remedy;
}

export type Kinds = Record<string, Kind>;

export const SIGNED = { actor: '{actor}', reason: '{reason}' };

/** Has the orders service send its latest message about the order again, `to` whoever missed it. */
export const retell = (to: string, permission: Permission, more: Remedy['body'] = {}): Remedy => ({
  permission,
  service: 'orders',
  path: '/internal/stores/{store_id}/orders/{order}/retell',
  body: { ...SIGNED, to, ...more },
});

export const RELEASE_HOLD: Remedy = {
  permission: 'orders.hold',
  service: 'orders',
  path: '/v1/stores/{store_id}/orders/{order}/release',
  body: { ...SIGNED, hold_id: '{ref}' },
  isVersioned: true,
};

export const RESUME: Remedy = {
  permission: 'orders.hold',
  service: 'orders',
  path: '/v1/stores/{store_id}/orders/{order}/resume',
  body: SIGNED,
};

export const SEND_TIME: Remedy = {
  permission: 'shipments.review',
  service: 'shipments',
  path: '/v1/stores/{store_id}/shipments/{shipment}/sync',
  body: { actor: '{actor}' },
};
