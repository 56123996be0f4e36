import { OPERATOR, type Permission } from '@sanad/access';

const AGENT: Permission[] = [
  'read',
  'contacts.read',
  'orders.hold',
  'orders.fulfill',
  'orders.cancel',
  'orders.address',
  'orders.reship',
  'returns.open',
  'refunds.ask',
  'salla.refresh',
  'discrepancies.work',
];

export const ROLES = {
  viewer: ['read'],
  agent: AGENT,
  // Without `read`, which no location limits.
  warehouse: ['warehouse', 'returns.receive', 'stock.move', 'shipments.report'],
  finance: [
    'read',
    'payments.record',
    'books.manage',
    'refunds.ask',
    'refunds.approve',
    'returns.decide',
    'references.write',
    'discrepancies.work',
    'discrepancies.accept',
  ],
  supervisor: [
    ...AGENT,
    'payloads.read',
    'orders.place',
    'orders.override',
    'returns.decide',
    'returns.receive',
    'refunds.approve',
    'relocations.move',
    'stock.move',
    'stock.reserve',
    'stock.manage',
    'shipments.report',
    'shipments.review',
    'discrepancies.accept',
  ],
  integrator: [
    'read',
    'contacts.read',
    'events.read',
    'references.write',
    'orders.place',
    'orders.cancel',
    'payments.provide',
    'orders.acknowledge',
    'relocations.acknowledge',
    'stock.move',
    'stock.reserve',
    'shipments.report',
    'salla.refresh',
    'backfills.run',
    'discrepancies.work',
  ],
  admin: OPERATOR.permissions.filter((permission) => permission !== 'operate'),
} satisfies Record<string, Permission[]>;

export type Role = keyof typeof ROLES;

/** What a user, or a program's key, has been given. */
export interface Grant {
  role: Role;
  locations: string[] | null;
  sources: string[];
  providers: string[];
  systems: string[];
}

/** Of each kind. Few enough for the header that carries a caller to the services. */
export const MAX_BINDINGS = 20;
