/** What a key may do. Roles are sets of these. */
export const PERMISSIONS = {
  read: "Read a store's orders, stock, shipments and settings, without anybody's name or address",
  'contacts.read': "Read customers' names, phones and addresses",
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
} as const;

export type Permission = keyof typeof PERMISSIONS;
