import type { FulfillmentView, OverrideFulfillment } from '@sanad/contracts/api';
import { connectToStore, type StoreOptions } from '../api/connect';
import { findOrderById, orderNumbersIn } from '../api/find-order';
import { printJson, printTable } from '../print';
import { FULFILLMENT_HEADER, fulfillmentRows, printHandling } from './handling';
import { commandTerms, type OrderCommandOptions } from './order-terms';

export async function listFulfillments(
  options: StoreOptions & { location?: string; state?: FulfillmentView['state'] },
): Promise<void> {
  const { api } = await connectToStore(options);
  const { location, state, json } = options;
  const all = await api.all('GET /fulfillments', { query: { location, state } });
  if (json) printJson(all);
  else if (all.length === 0) console.log('No fulfillments.');
  else printTable(FULFILLMENT_HEADER, fulfillmentRows(all, await orderNumbersIn(api, all)));
}

export async function showQueues(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const view = await api.call('GET /fulfillment');
  if (options.json) printJson(view);
  else if (view.locations.length === 0) console.log('Nothing waits to be accepted, or for a label.');
  else
    printTable(
      ['LOCATION', 'MODE', 'NOT ACCEPTED', 'NOT SENT', 'WITHOUT LABEL'],
      view.locations.map((lane) => [lane.location, lane.mode, lane.waiting, lane.queued, lane.unlabelled]),
    );
}

export async function overrideFulfillment(
  id: string,
  options: OrderCommandOptions & Pick<OverrideFulfillment, 'ruling' | 'override'>,
): Promise<void> {
  const { api } = await connectToStore(options);
  const { order_id } = await api.call('GET /fulfillments/{id}', { id });
  const { ruling, override } = options;
  const body = { ...(await commandTerms(api, order_id, options)), ruling, override };
  const { lines } = await findOrderById(api, order_id);
  printHandling(await api.call('POST /fulfillments/{id}/override', { id, body }), options, lines);
}
