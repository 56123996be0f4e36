/** Each service's folders, lowest first. A folder may import only those before it. */
const FOLDERS = {
  orders: `migrations order payments/journal routing fulfillment/handling lifecycle payments/records payments/providers
    payments/refund-rules channels/direct channels/salla commands payments/refunds payments/cod fulfillment/warehouses
    fulfillment/returns relocation customers queries admin`,
  accounting: 'migrations documents stores entries vat journal posting loading closing exports',
  backfill: 'migrations common backfills queue observing branches windows runs sweeps scheduler api reads',
  egress: 'migrations feed webhooks',
  gateway: 'migrations access explanation operations proxy static',
  ingress: 'migrations silence webhooks',
  inventory:
    'migrations common catalog store-copy ledger stock reservations orders relocations commands counts extracts items levels reconcile maintenance movements policy pushes salla',
  reconciliation:
    'migrations kinds marks discrepancies alerts deadlines comparing findings runs monitoring triage',
  shipments: 'migrations model stores custody observations api carriers labels background measures',
  stores: 'migrations store connection budget calls upkeep automation api check',
};

const importDirectionRules = Object.entries(FOLDERS).flatMap(([service, list]) => {
  const folders = list.split(/\s+/);
  const pathOf = (some) => `^services/${service}/src/(${some.join('|')})/`;
  return folders.slice(0, -1).map((folder, at) => ({
    name: 'import-direction',
    severity: 'error',
    from: { path: pathOf([folder]) },
    to: { path: pathOf(folders.slice(at + 1)) },
  }));
});

module.exports = {
  forbidden: [
    { name: 'no-import-cycle', severity: 'error', from: {}, to: { circular: true } },
    ...importDirectionRules,
  ],
  options: {
    includeOnly: '^(services|libs)/',
    exclude: '\\.test(-support)?\\.ts$',
    tsConfig: { fileName: 'tsconfig.json' },
    // Imports of types count too.
    tsPreCompilationDeps: true,
  },
};
