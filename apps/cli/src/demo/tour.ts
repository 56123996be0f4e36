import { addDays, dayAt, monthOf, RIYADH } from '@sanad/time';
import { resolve } from 'node:path';
import type { GatewayClient } from '../api/connect';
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
  TRIMMED_ORDER,
  WAITING_ORDER,
  WAYBILL,
} from './scenarios';
import { TRAFFIC_SECONDS } from './traffic';

const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

export async function demoTour(
  gateway: GatewayClient,
  keyPlace: string,
  data: string | undefined,
): Promise<string> {
  const api = gateway.forStore(DEMO_STORE.id);
  const oldestId = (items: { id: string }[]): string => items.at(-1)?.id ?? 'ID';
  const relocationId = oldestId(await api.all('GET /relocations', { query: { order_id: RELOCATED_ORDER } }));
  const phoneOrderId = oldestId(await api.all('GET /orders', { query: { reference: PHONE_ORDER } }));
  const returns = await api.all('GET /returns');
  const returnId = returns.findLast(({ order_id }) => order_id === COLLECTED_ORDER)?.id ?? 'ID';
  // A demo that an earlier release made lacks these orders.
  const hasPaymentScenarios =
    oldestId(await api.all('GET /orders', { query: { search: TRIMMED_ORDER } })) === TRIMMED_ORDER;
  const fromCheckout = process.env.npm_package_name === 'sanad';
  const sanad = (args: string): string =>
    `${fromCheckout ? 'npm run -s sanad --' : 'sanad'} ${args} --demo${data ? ` --data ${quoted(resolve(data))}` : ''}`;
  const key = keyPlace.startsWith('$') ? keyPlace : `$(cat ${quoted(keyPlace)})`;
  const today = dayAt(Date.now(), RIYADH);
  const lastMonth = monthOf(addDays(`${monthOf(today)}-01`, -1));
  const curl = `curl -H "Authorization: Bearer ${key}" ${gateway.connection.url}/v1/stores/${DEMO_STORE.id}`;
  const paymentScenarios = `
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

  # One that shipped with no webhook, and was recovered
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
${hasPaymentScenarios ? paymentScenarios : ''}
  # The store's connection, and how things stand
  ${sanad('stores check')}
  ${sanad('status')}

Or open the console. This link works once, and "${sanad('console')}" prints another:

  ${await signInLink(gateway)}

Ctrl-C stops everything.`;
}
