import type { Observe, ReviewObservation, ShipmentView } from '@sanad/contracts/api';
import type { StoreClient, StoreOptions } from '../api/connect';
import { printable, printJson, printResult } from '../print';
import type { ReasonOptions } from './order-terms';
import { connectToShipment } from './shipment-client';
import { printShipment } from './shipments';

async function printUpdated(api: StoreClient, shipment: ShipmentView, { json }: StoreOptions): Promise<void> {
  if (json) printJson(shipment);
  else await printShipment(api, shipment);
}

export async function observeShipment(
  name: string,
  type: Observe['type'],
  occurred_at: string,
  options: StoreOptions & Pick<Observe, 'source' | 'timezone'>,
): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  // An unknown name could be an id or a waybill, and an observation under the wrong one would never be matched.
  await api.call('GET /shipments/{id}', { id });
  const body = { source: options.source, type, occurred_at, timezone: options.timezone, actor: 'cli' };
  const receipt = await api.call('POST /shipments/{id}/observations', { id, body });
  const { outcome, state, reason } = receipt;
  printResult(receipt, options, [`${outcome}, ${state}`, reason].filter(Boolean).join(': '));
}

/** Exits non-zero if the time is recorded but another source's time still outranks it. */
export async function correctTime(
  name: string,
  occurred_at: string,
  options: ReasonOptions & { delivery?: boolean; reviewedBy?: string; timezone?: string },
): Promise<void> {
  const { delivery, reviewedBy: reviewed_by, timezone, reason, actor } = options;
  const { api, id } = await connectToShipment(name, options);
  const type = delivery ? 'delivered' : 'picked_up';
  const body = { type, occurred_at, timezone, reason, actor, reviewed_by } as const;
  const shipment = await api.call('POST /shipments/{id}/corrections', { id, body });
  await printUpdated(api, shipment, options);
  const { used, observation_id } = shipment.correction;
  if (used) return;
  console.error(
    printable(
      `The time is recorded and not used, since another observation outranks it. To use it: sanad shipments review ${name} ${observation_id} uphold --reason …`,
    ),
  );
  process.exitCode = 1;
}

export async function reviewObservation(
  name: string,
  observation: string,
  verdict: ReviewObservation['verdict'],
  options: ReasonOptions,
): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  const input = { id, observation, body: { verdict, reason: options.reason, actor: options.actor } };
  await printUpdated(
    api,
    await api.call('POST /shipments/{id}/observations/{observation}/review', input),
    options,
  );
}

export async function syncShipment(name: string, options: StoreOptions): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  await printUpdated(
    api,
    await api.call('POST /shipments/{id}/sync', { id, body: { actor: 'cli' } }),
    options,
  );
}

export async function refreshShipment(name: string, options: StoreOptions): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  await printUpdated(api, await api.call('POST /shipments/{id}/refresh', { id }), options);
}
