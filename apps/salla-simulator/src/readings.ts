/** One way to read each thing that Salla's documentation leaves open. */
export interface Readings {
  /** Where `from_date` starts: at its midnight, just after it, or with the next day. */
  fromDate: 'included' | 'after_midnight' | 'excluded';
  /** Where `to_date` ends: with its last second, with its first, or with the day before. */
  toDate: 'included' | 'until_midnight' | 'excluded';
  filterZone: 'Riyadh' | 'UTC';
  /** Whether rows that sort alike keep their places from one page to the next. */
  ties: 'stable' | 'shuffled';
  /** `query` freezes a whole result at its first page. `page` keeps each page from when it was first asked for. */
  cache: 'none' | 'query' | 'page';
  /** With `store`, a list with other filters breaks the sequence that is under way. */
  sequencePer: 'query' | 'store';
  /** Rows past this many are refused. */
  rowCap: number;
  deletedOrder: 'not_found' | 'has_status';
  sendsRetryAfter: boolean;
  tokenExpiry: 'expires' | 'expires_in';
  /** Whether the old access token outlives a refresh. */
  oldAccessToken: 'works' | 'revoked';
  /** Whether a second subscription to one URL takes the place of the first. */
  sameUrl: 'adds' | 'replaces';
  /** Which calls honour a subscription's `security_strategy` and `secret`. Without them its webhooks are unsigned. */
  webhookSecuritySetBy: 'register_or_update' | 'update' | 'neither';
  /** Whether the list of subscriptions has `security`, as the reply to an update does. */
  webhookListShowsSecurity: boolean;
  /** The lists whose pages overlap, so that some rows come twice and others never. */
  driftingLists: ('products' | 'quantities')[];
  quantitiesListBundles: boolean;
  stockTakenAt: 'creation' | 'payment';
  /** A store's own setting decides this. */
  cancelledOrder: 'restocks' | 'keeps_stock';
  /** What a quantity does when more is taken than it has. */
  belowZero: 'stops' | 'goes_negative';
  /** What shows the branch of an order that has yet to leave. With `nothing`, the list ignores its filter. */
  branchShownBy: 'shipments' | 'filter' | 'nothing';
  /** The order's claim, which frees the source's units; or the stock, which takes them from it. */
  relocationMoves: 'claim' | 'stock';
  /** Whether it moves `updated_at`, and sends `order.updated`. */
  relocationIsAChange: boolean;
  /** How a read gives a shipment's actual times: with no such field, always as null, as sent, or as a date. */
  actualTimes: 'never' | 'as_null' | 'as_sent' | 'read_as_riyadh' | 'read_as_utc';
  /** False if only the shipment's carrier may update it. */
  anyAppUpdatesShipments: boolean;
  /** Whether a shipment's update gives the order its status. */
  updateMovesOrder: boolean;
  /** Whether `create_shipping_policy` is refused unless its `value` names the order. */
  labelActionNeedsValue: boolean;
  /** Where the link to a label's file is. It depends on the courier. */
  labelLinkIn: 'shipment' | 'tracking' | 'neither';
  /** Whether a label that an app makes has the address that it was sent. */
  labelAddress: 'as_sent' | 'of_order';
  /** Whether making one needs a `ship_to`, even for an order that has an address. */
  labelNeedsWholeAddress: boolean;
  /** Whether a read gives the `external_id` that a shipment was made with. */
  showsExternalId: boolean;
  /** Which field of a shipment has the sum to collect. With `total`, `cash_on_delivery` is the fee. */
  sumToCollectIn: 'cash_on_delivery' | 'total';
  appCancelsLabels: boolean;
  /** What the rows of `refunded_transactions` are. */
  refundedTransactions: 'each_refund' | 'sum_by_transaction' | 'without_amounts' | 'absent';
  paidAmountFallsAfterRefund: boolean;
  /** Whether an order's history has a note for each refund, with its amount. */
  historyShowsRefunds: boolean;
  /** Whether an order's details have `payment_actions` and `options`, as its webhooks do. */
  detailsHavePayments: boolean;
  /** When a cash order's `paid_amount` is its total. */
  cashShowsAsPaid: 'never' | 'once_delivered' | 'always';
  /** Live stores give the first, and Salla's example the second. */
  exchangeRateIs: 'sar_per_unit' | 'units_per_sar';
  partialRefundIsAnnounced: boolean;
  /** The order of the lists of transactions and invoices. */
  paymentsListed: 'newest_first' | 'oldest_first';
  invoiceListHasNumbers: boolean;
}

/** The defaults. */
export const UNHELPFUL: Readings = {
  fromDate: 'excluded',
  toDate: 'excluded',
  filterZone: 'UTC',
  ties: 'shuffled',
  cache: 'page',
  sequencePer: 'store',
  rowCap: 10_000,
  deletedOrder: 'not_found',
  sendsRetryAfter: false,
  tokenExpiry: 'expires_in',
  oldAccessToken: 'revoked',
  sameUrl: 'replaces',
  webhookSecuritySetBy: 'update',
  webhookListShowsSecurity: false,
  driftingLists: ['products'],
  quantitiesListBundles: true,
  stockTakenAt: 'payment',
  cancelledOrder: 'keeps_stock',
  belowZero: 'stops',
  branchShownBy: 'filter',
  relocationMoves: 'stock',
  relocationIsAChange: false,
  actualTimes: 'never',
  anyAppUpdatesShipments: true,
  updateMovesOrder: true,
  labelActionNeedsValue: true,
  labelLinkIn: 'tracking',
  labelAddress: 'as_sent',
  labelNeedsWholeAddress: false,
  showsExternalId: false,
  sumToCollectIn: 'total',
  appCancelsLabels: true,
  refundedTransactions: 'each_refund',
  paidAmountFallsAfterRefund: true,
  historyShowsRefunds: true,
  detailsHavePayments: true,
  cashShowsAsPaid: 'once_delivered',
  exchangeRateIs: 'sar_per_unit',
  partialRefundIsAnnounced: true,
  paymentsListed: 'oldest_first',
  invoiceListHasNumbers: false,
};

/** Every combination of the three readings of the date filters. */
export const DATE_FILTERS = (['included', 'after_midnight', 'excluded'] as const).flatMap((fromDate) =>
  (['included', 'until_midnight', 'excluded'] as const).flatMap((toDate) =>
    (['Riyadh', 'UTC'] as const).map((filterZone) => ({ fromDate, toDate, filterZone })),
  ),
);
