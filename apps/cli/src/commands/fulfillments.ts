import type { FulfillmentView, LaneView } from '@sanad/orders';
import { storeClient, type StoreOptions } from '../api-client';
import { printJson, printTable } from '../print';
import { FULFILLMENT_HEADER, fulfillmentRow, printHandling } from './handling';
import { type Signed, termsFor } from './order-actions';

export async function listFulfillments(
  options: StoreOptions & { location?: string; state?: string },
): Promise<void> {
  const { api, path } = await storeClient(options);
  const { location, state, json } = options;
  const all = await api.all<FulfillmentView>(`${path}/fulfillments`, { location, state });
  if (json) printJson(all);
  else if (all.length === 0) console.log('There is none.');
  else printTable(FULFILLMENT_HEADER, all.map(fulfillmentRow));
}

export async function showLanes(options: StoreOptions): Promise<void> {
  const { api, path } = await storeClient(options);
  const view = await api.call<{ locations: LaneView[] }>('GET', `${path}/fulfillment`);
  if (options.json) printJson(view);
  else if (view.locations.length === 0) console.log('Nothing waits to be accepted, or for a label.');
  else
    printTable(
      ['LOCATION', 'MODE', 'NOT ACCEPTED', 'NOT SENT', 'WITHOUT LABEL'],
      view.locations.map((lane) => [lane.location, lane.mode, lane.waiting, lane.queued, lane.unlabelled]),
    );
}

export async function overrideFulfillment(id: string, options: Signed & { ruling: string }): Promise<void> {
  const { api, path } = await storeClient(options);
  const { order_id } = await api.call<FulfillmentView>('GET', `${path}/fulfillments/${id}`);
  const body = { ...(await termsFor(api, `${path}/orders/${order_id}`, options)), ruling: options.ruling };
  printHandling(await api.call('POST', `${path}/fulfillments/${id}/override`, body), options);
}
