import {
  type AclEntry,
  AclOperationTypes,
  AclPermissionTypes,
  AclResourceTypes,
  ResourcePatternTypes,
} from 'kafkajs';

const { READ, WRITE, CREATE, DESCRIBE_CONFIGS } = AclOperationTypes;
const { TOPIC, GROUP } = AclResourceTypes;

const PUBLIC_EVENTS = ['orders', 'stores', 'inventory', 'shipments', 'accounting'].map(
  (name) => `sanad.${name}.events`,
);

/** A name that ends in `*` is a prefix. No user may open a transaction, since an open one holds back its partition. */
const GRANTS: [user: string, AclResourceTypes, names: string[], AclOperationTypes[]][] = [
  ['sanad', TOPIC, ['sanad.*'], [READ, WRITE, CREATE, DESCRIBE_CONFIGS]],
  ['sanad', GROUP, ['sanad-*'], [READ]],
  ['connect', TOPIC, ['sanad.*'], [WRITE]],
  ['erp', TOPIC, PUBLIC_EVENTS, [READ]],
  ['erp', TOPIC, ['sanad.orders.commands', 'sanad.inventory.commands'], [WRITE]],
  ['erp', GROUP, ['erp*'], [READ]],
  ['warehouse', TOPIC, ['sanad.warehouse.commands'], [READ]],
  ['warehouse', TOPIC, ['sanad.orders.commands'], [WRITE]],
  ['warehouse', GROUP, ['warehouse-*'], [READ]],
  ['provider', TOPIC, ['sanad.payments.commands'], [READ]],
  ['provider', TOPIC, ['sanad.orders.commands'], [WRITE]],
  ['provider', GROUP, ['payment-provider-*'], [READ]],
];

/** The table of docs/security.md. */
export const KAFKA_PERMISSIONS: AclEntry[] = GRANTS.flatMap(([user, resourceType, names, operations]) =>
  names.flatMap((name) =>
    operations.map((operation) => ({
      principal: `User:${user}`,
      host: '*',
      permissionType: AclPermissionTypes.ALLOW,
      resourceType,
      resourceName: name.replace(/\*$/, ''),
      resourcePatternType: name.endsWith('*') ? ResourcePatternTypes.PREFIXED : ResourcePatternTypes.LITERAL,
      operation,
    })),
  ),
);
