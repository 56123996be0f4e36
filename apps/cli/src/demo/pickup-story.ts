import type { SimulatedStore } from '@sanad/salla-simulator';
import type { CarrierView } from '@sanad/shipments';
import { randomBytes } from 'node:crypto';
import type { ApiClient } from '../api-client';
import { COLLECTED_ORDER, STORE_PATH, WAYBILL } from './stories';

const HOUR_MS = 3_600_000;

/** The warehouse and the carrier disagree on when a parcel was collected. */
export async function tellOfPickup(api: ApiClient, ingressUrl: string, store: SimulatedStore): Promise<void> {
  const hoursIn = (hours: number): string =>
    new Date((store.orders.get(COLLECTED_ORDER)?.placedAt ?? 0) + hours * HOUR_MS).toISOString();
  const secret = randomBytes(16).toString('hex');
  const terms = { preset: 'smsa', timezone: 'Asia/Riyadh', secret };
  const { webhook_path } = await api.call<CarrierView>('PUT', `${STORE_PATH}/carriers/smsa`, terms);
  await api.call('PATCH', STORE_PATH, { automation: { pickup: true } });

  const Scans = [
    { ScanType: 'AF', ScanDateTime: hoursIn(5) },
    { ScanType: 'PU', ScanDateTime: hoursIn(2.75) },
  ];
  const reply = await fetch(`${ingressUrl}${String(webhook_path)}?secret=${secret}`, {
    method: 'POST',
    body: JSON.stringify([{ AWB: WAYBILL, Scans }]),
  });
  if (!reply.ok) throw new Error(`The demo carrier's webhook got ${reply.status}`);
  await api.call('POST', `${STORE_PATH}/shipping/manifests`, {
    id: 'demo',
    occurred_at: hoursIn(2),
    parcels: [{ waybill: WAYBILL }],
  });
}
