/** The folders of the orders service, lowest first. Each may import only those before it. */
const ORDERS_FOLDERS = [
  'migrations',
  'order',
  'payments/journal',
  'routing',
  'fulfillment/handling',
  'lifecycle',
  'payments/records',
  'payments/providers',
  'payments/refund-rules',
  'channels/direct',
  'channels/salla',
  'commands',
  'payments/refunds',
  'payments/cod',
  'fulfillment/warehouses',
  'fulfillment/returns',
  'relocation',
  'customers',
  'queries',
  'admin',
];

const inOrders = (folders) => `^services/orders/src/(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    { name: 'no-import-cycle', severity: 'error', from: {}, to: { circular: true } },
    ...ORDERS_FOLDERS.slice(0, -1).map((folder, at) => ({
      name: 'orders-import-direction',
      severity: 'error',
      from: { path: inOrders([folder]) },
      to: { path: inOrders(ORDERS_FOLDERS.slice(at + 1)) },
    })),
  ],
  options: {
    includeOnly: '^(services|libs)/',
    exclude: '\\.test(-support)?\\.ts$',
    tsConfig: { fileName: 'tsconfig.json' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
  },
};
