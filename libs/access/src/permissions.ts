/** What a key may do. Roles are sets of these. */
export const PERMISSIONS = {
  read: "Read a store's orders, stock, shipments and settings, without anybody's name or address",
  'contacts.read': "Read customers' names, phones and addresses",
  'contacts.erase': "Erase a customer's name, phone and addresses",
  'payloads.read': 'Read raw payloads, as Salla or a carrier sent them',
  'orders.place': 'Place an order from another channel',
  'orders.hold': 'Hold an order, and release it from hold',
  'orders.fulfill': 'Send the warehouse an order that would not go by itself, or confirm cash on delivery',
  'orders.cancel': 'Cancel an order, or some of its units',
  'orders.address': "Change an order's address",
  'orders.reship': 'Ship units again',
  'orders.override': 'Pass a rule that allows it, with a reason code',
  'returns.open': 'Open a return, or withdraw one',
  'returns.decide': 'Approve or reject a return, and settle it',
  'returns.receive': 'Receive and inspect returned goods',
  'refunds.ask': 'Refund',
  'refunds.approve': "Approve another person's refund",
  warehouse: "Take a warehouse's commands, and report on them",
  'payments.record': "Record payments, import carriers' statements, and settle unknown outcomes",
  'payments.provide':
    'Take the commands of the payment providers that the key is bound to, and report on them',
  'books.manage': "Close a month, and set the journal's account codes",
  'stock.move': 'Record movements, transfers and counts, and read balances',
  'stock.reserve': 'Reserve stock, and advance or release a reservation',
  'stock.manage': 'Describe items, review counts, reconcile, and settle differences with Salla',
  'shipments.report': 'Report pickups and other scans, as the sources that the key was given',
  'shipments.review': "Correct a shipment's times, review its observations, and send them to Salla",
  'relocations.move': 'Relocate orders, drain a branch, and review what came of it',
  'relocations.acknowledge': 'Say that a system that the key is bound to has booked a relocation',
  'orders.acknowledge': 'Say that a system that the key is bound to has booked an order',
  'discrepancies.work':
    'Run a reconciliation, assign and comment on discrepancies, and apply the fixes that the key could make',
  'discrepancies.accept': 'Accept a difference',
  'references.write': 'Add and remove what other systems call an order, shipment or refund',
  'events.read': 'Read the event feed',
  'salla.refresh': 'Read an order or a shipment from Salla now',
  'backfills.run': 'Start, pause and cancel backfills',
  'store.manage': "Change a store's settings, policies, tokens, locations and carriers",
  'access.manage': "Manage a store's users and keys",
  operate: 'Add and list stores, and see status, metrics, alerts and dead letters. No role has it',
} as const;

export type Permission = keyof typeof PERMISSIONS;

/** The sources of a parcel's scans, from most to least trusted by default. */
export const SOURCES = ['carrier', 'warehouse', 'driver', 'operator'] as const;
