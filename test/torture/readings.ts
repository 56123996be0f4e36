import type { Random, Readings } from '@sanad/salla-simulator';

const EITHER = [true, false];

/** Every way to read each unknown, so that a new one does not compile until it is listed. */
const CHOICES: { [Unknown in keyof Readings]: Readings[Unknown][] } = {
  fromDate: ['included', 'after_midnight', 'excluded'],
  toDate: ['included', 'until_midnight', 'excluded'],
  filterZone: ['Riyadh', 'UTC'],
  ties: ['stable', 'shuffled'],
  cache: ['none', 'query', 'page'],
  sequencePer: ['query', 'store'],
  rowCap: [10_000, Infinity],
  deletedOrder: ['not_found', 'has_status'],
  sendsRetryAfter: EITHER,
  tokenExpiry: ['expires', 'expires_in'],
  oldAccessToken: ['works', 'revoked'],
  sameUrl: ['adds', 'replaces'],
  webhookSecuritySetBy: ['register_or_update', 'update'],
  webhookListShowsSecurity: EITHER,
  driftingLists: [[], ['products']],
  quantitiesListBundles: EITHER,
  stockTakenAt: ['creation', 'payment'],
  cancelledOrder: ['restocks', 'keeps_stock'],
  belowZero: ['stops', 'goes_negative'],
  branchShownBy: ['shipments', 'filter', 'nothing'],
  relocationMoves: ['claim', 'stock'],
  relocationIsAChange: EITHER,
  actualTimes: ['never', 'as_null', 'as_sent', 'read_as_riyadh', 'read_as_utc'],
  anyAppUpdatesShipments: [true, true, true, false],
  updateMovesOrder: EITHER,
  labelActionNeedsValue: EITHER,
  labelLinkIn: ['shipment', 'tracking', 'neither'],
  labelAddress: ['as_sent', 'of_order'],
  labelNeedsWholeAddress: EITHER,
  showsExternalId: EITHER,
  sumToCollectIn: ['cash_on_delivery', 'total'],
  appCancelsLabels: EITHER,
  refundedTransactions: ['each_refund', 'sum_by_transaction', 'without_amounts', 'absent'],
  paidAmountFallsAfterRefund: EITHER,
  historyShowsRefunds: EITHER,
  detailsHavePayments: EITHER,
  cashShowsAsPaid: ['never', 'once_delivered', 'always'],
  exchangeRateIs: ['sar_per_unit', 'units_per_sar'],
  partialRefundIsAnnounced: EITHER,
  paymentsListed: ['newest_first', 'oldest_first'],
  invoiceListHasNumbers: EITHER,
};

export const drawReadings = (random: Random): Partial<Readings> =>
  Object.fromEntries(Object.entries<unknown[]>(CHOICES).map(([name, ways]) => [name, random.pick(ways)]));
