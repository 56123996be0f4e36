import type { WriteState } from '@sanad/remote-write';

/** The name of an event from Salla or another service, or the action of a declared command. Their owners choose these. */
type NamedElsewhere = string & { readonly namedElsewhere: true };

export const actionNamed = (name: string): NamedElsewhere => name as NamedElsewhere;

/** What an entry in an order's audit trail says was done. These are stored, so a name never changes. */
export type AuditAction =
  | NamedElsewhere
  | `order.${'placed' | 'resume' | 'allocated' | 'reviewed' | 'upgraded' | 'change_address'}`
  | `placement.${'due' | 'drained'}`
  | `payment.${'recorded' | 'reversed' | 'restored' | 'reviewed' | 'queried'}`
  | `refund.${'asked' | 'recorded' | 'approved' | 'withdrawn' | 'split' | WriteState}`
  | `return.${'open' | 'approve' | 'reject' | 'withdraw' | 'receive' | 'inspect' | 'settle'}`
  | `fulfillment.${'due' | 'drained' | 'reallocated' | 'stopped' | 'dismiss_excess' | 'accept_excess'}`
  | `relocation.${'started' | 'ended' | WriteState}`
  | `${'cancel' | 'address_change'}.${WriteState}`
  | `cod.${'remitted' | 'not_delivered'}`
  | `request.${'withdraw' | 'review'}`
  | `retold.${'inventory' | 'shipments' | 'subscribers' | 'clock'}`
  | 'reship.withdraw'
  | 'payments.checked'
  | 'statuses.mapped'
  | 'shipment.changed'
  | 'contact.erased';
