import { connectToStore, type StoreClient, type StoreOptions } from '../api/connect';
/** A shipment's id takes priority over another's waybill. A name that Sanad does not know is passed on as an id. */
export async function connectToShipment(
  idOrWaybill: string,
  options: StoreOptions,
): Promise<{ api: StoreClient; id: string }> {
  const { api } = await connectToStore(options);
  const ids = (await api.all('GET /shipments', { query: { waybill: idOrWaybill } })).map(({ id }) => id);
  const isId =
    ids.length === 0 ||
    (await api.call('GET /shipments/{id}', { id: idOrWaybill }).then(Boolean, () => false));
  if (!isId && ids.length > 1)
    throw new Error(`That waybill is on the shipments ${ids.join(', ')}. Give one of those ids`);
  return { api, id: isId ? idOrWaybill : ids.join() };
}
