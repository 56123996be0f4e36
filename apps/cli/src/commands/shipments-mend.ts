import type { CorrectedShipment, Receipt, ShipmentView } from '@sanad/shipments';
import type { StoreOptions } from '../api-client';
import { printable, printJson } from '../print';
import { shipmentClient } from './shipment-client';
import { printShipment } from './shipments';

type Deciding = StoreOptions & { reason: string; actor: string };

async function send<View extends ShipmentView>(
  id: string,
  action: string,
  body: object,
  options: StoreOptions,
): Promise<View> {
  const { api, path } = await shipmentClient(id, options);
  const shipment = await api.call<View>('POST', `${path}/${action}`, body);
  if (options.json) printJson(shipment);
  else printShipment(shipment);
  return shipment;
}

async function act(...request: Parameters<typeof send>): Promise<void> {
  await send(...request);
}

export async function observeShipment(
  id: string,
  type: string,
  occurred_at: string,
  options: StoreOptions & { source: string; timezone?: string },
): Promise<void> {
  const { api, path } = await shipmentClient(id, options);
  // What Sanad does not know could be an id or a waybill, and under the wrong one it would wait for ever.
  await api.call('GET', path);
  const { source, timezone } = options;
  const receipt = await api.call<Receipt>('POST', `${path}/observations`, {
    source,
    type,
    occurred_at,
    timezone,
    actor: 'cli',
  });
  const { outcome, state, reason } = receipt;
  console.log(
    options.json
      ? JSON.stringify(receipt)
      : printable([`${outcome}, ${state}`, reason].filter(Boolean).join(': ')),
  );
}

/** Exits non-zero if the time is recorded and another source's still stands. */
export async function correctTime(
  id: string,
  occurred_at: string,
  options: Deciding & { delivery?: boolean; reviewedBy?: string; timezone?: string },
): Promise<void> {
  const { delivery, reviewedBy: reviewed_by, timezone, reason, actor } = options;
  const type = delivery ? 'delivered' : 'picked_up';
  const body = { type, occurred_at, timezone, reason, actor, reviewed_by };
  const { correction } = await send<CorrectedShipment>(id, 'corrections', body, options);
  if (correction.used) return;
  console.error(
    printable(
      `The time is recorded and not used, since another observation outranks it. To use it: sanad shipments review ${id} ${correction.observation_id} uphold --reason …`,
    ),
  );
  process.exitCode = 1;
}

export const reviewObservation = (
  id: string,
  observation: string,
  verdict: string,
  options: Deciding,
): Promise<void> =>
  act(
    id,
    `observations/${observation}/review`,
    { verdict, reason: options.reason, actor: options.actor },
    options,
  );

export const runOnShipment =
  (action: 'sync' | 'refresh') =>
  (id: string, options: StoreOptions): Promise<void> =>
    act(id, action, action === 'sync' ? { actor: 'cli' } : {}, options);
