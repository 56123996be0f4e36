import type { Page } from '@sanad/http';
import type { ReturnView } from '@sanad/orders';
import { addDays, dayAt, monthOf, RIYADH } from '@sanad/time';
import { resolve } from 'node:path';
import type { ApiClient } from '../api-client';
import { signInLink } from '../commands/access';
import {
  COLLECTED_ORDER,
  DEMO_STORE,
  HEALED_ORDER,
  JUMBLED_ORDER,
  OWED_ORDER,
  PHONE_ORDER,
  READDRESSED_ORDER,
  REFUSED_ORDER,
  RELOCATED_ORDER,
  SHIPPED_ORDER,
  STORE_PATH,
  TRIMMED_ORDER,
  WAITING_ORDER,
  WAYBILL,
} from './stories';
import { TRAFFIC_SECONDS } from './traffic';

const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

export async function demoTour(api: ApiClient, keyPlace: string, data: string | undefined): Promise<string> {
  const idIn = async (list: string): Promise<string> =>
    (await api.call<Page<{ id: string }>>('GET', `${STORE_PATH}/${list}`)).data.at(-1)?.id ?? 'ID';
  const relocationId = await idIn(`relocations?order_id=${RELOCATED_ORDER}`);
  const phoneOrderId = await idIn(`orders?reference=${PHONE_ORDER}`);
  const returns = await api.all<ReturnView>(`${STORE_PATH}/returns`);
  const returnId = returns.findLast(({ order_id }) => order_id === COLLECTED_ORDER)?.id ?? 'ID';
  // A demo that an earlier release made lacks these orders.
  const hasPaymentStories = (await idIn(`orders?search=${TRIMMED_ORDER}`)) === TRIMMED_ORDER;
  const fromCheckout = process.env.npm_package_name === 'sanad';
  const sanad = (args: string): string =>
    `${fromCheckout ? 'npm run -s sanad --' : 'sanad'} ${args} --demo${data ? ` --data ${quoted(resolve(data))}` : ''}`;
  const key = keyPlace.startsWith('$') ? keyPlace : `$(cat ${quoted(keyPlace)})`;
  const today = dayAt(Date.now(), RIYADH);
  const lastMonth = monthOf(addDays(`${monthOf(today)}-01`, -1));
  const curl = `curl -H "Authorization: Bearer ${key}" ${api.url}${STORE_PATH}`;
  const paymentStories = `
  # A refund whose reply was lost, which the order's history settled; then one whose outcome is still unknown
  ${sanad(`payments ${JUMBLED_ORDER}`)}
  ${sanad(`payments ${HEALED_ORDER}`)}

  # A line that was removed in Salla, whose money is still owed
  ${sanad(`explain ${TRIMMED_ORDER}`)}
  ${sanad(`refund ${TRIMMED_ORDER} --amount 69 --reason 'The cups were removed'`)}

  # A refused cash parcel that was scanned as delivered back at the store. No cash is booked
  ${sanad(`explain ${REFUSED_ORDER}`)}
`;
  return `The simulated store ${DEMO_STORE.id} has installed the app. It has two years of orders, and takes another every ${TRAFFIC_SECONDS} s.
In another terminal, try:

  # What needs attention. Then, for any order: what happened, who said so, what is pending, and what to do
  ${sanad('reconcile')}
  ${sanad(`explain ${OWED_ORDER}`)}
  ${sanad(`explain ${WAYBILL}`)}
  ${sanad(`explain ${RELOCATED_ORDER} --lang ar`)}

  # The orders, and the proof that none is missing
  ${curl}/orders
  ${sanad('backfill')}

  # One whose webhooks came twice and out of order: what Salla said, then what an ERP gets
  ${curl}/orders/${JUMBLED_ORDER}/audit
  ${sanad(`events tail --order ${JUMBLED_ORDER} --no-follow`)}

  # One that shipped with no webhook, and was healed
  ${curl}/orders/${HEALED_ORDER}/audit

  # The stock of each branch, and every movement behind one item's numbers
  ${sanad('stock')}
  ${sanad('stock explain 9001')}

  # A move to another branch whose reply was lost, and which reading confirmed
  ${sanad(`relocate show ${relocationId}`)}

  # A pickup that the warehouse and the carrier disagree on, and its way to Salla
  ${sanad(`shipments show ${WAYBILL}`)}

  # An order by phone: reserved, authorized, confirmed and captured, through the reference provider
  ${curl}/orders/${phoneOrderId}/placement

  # From paid to shipped under Salla's label, through the reference warehouse; then one whose address changed on the way
  ${sanad(`handling ${SHIPPED_ORDER}`)}
  ${sanad(`handling ${READDRESSED_ORDER}`)}

  # An older order goes to the warehouse only if a person sends it
  ${sanad(`commands ${WAITING_ORDER}`)}
  ${sanad(`fulfill ${WAITING_ORDER} --reason 'Confirmed by phone'`)}

  # A return that has been restocked, and waits for its refund
  ${sanad(`returns show ${returnId}`)}
  ${sanad(`returns settle ${returnId} refund`)}

  # A refund through Salla, the order's journal, and the books of the last two months
  ${sanad(`refund ${COLLECTED_ORDER} --amount 25 --reason 'It came late'`)}
  ${sanad(`payments ${COLLECTED_ORDER}`)}
  ${sanad(`orders export books.xlsx --from ${addDays(today, -60)} --to ${today}`)}

  # Last month's VAT return, and what closing it would leave unresolved
  ${sanad(`books vat --month ${lastMonth}`)}
  ${sanad(`books close ${lastMonth}`)}
${hasPaymentStories ? paymentStories : ''}
  # The store's connection, and how things stand
  ${sanad('stores check')}
  ${sanad('status')}

Or open the console. This link works once, and "${sanad('console')}" prints another:

  ${await signInLink(api)}

Ctrl-C stops everything.`;
}
