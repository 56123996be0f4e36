import type { ShipmentView } from '@sanad/shipments';
import { type ApiClient, storeClient, type StoreOptions } from '../api-client';

/** A shipment's id comes before another's waybill. One that Sanad does not know is taken for an id. */
export async function shipmentClient(
  idOrWaybill: string,
  options: StoreOptions,
): Promise<{ api: ApiClient; path: string }> {
  const { api, path } = await storeClient(options);
  const ids = (await api.all<ShipmentView>(`${path}/shipments`, { waybill: idOrWaybill })).map(
    ({ id }) => id,
  );
  const isId =
    ids.length === 0 ||
    (await api.call('GET', `${path}/shipments/${idOrWaybill}`).then(Boolean, () => false));
  if (!isId && ids.length > 1)
    throw new Error(`That waybill is on the shipments ${ids.join(', ')}. Give one of those ids`);
  return { api, path: `${path}/shipments/${isId ? idOrWaybill : ids.join()}` };
}
