import type { SimulatedStore } from '@sanad/salla-simulator';
import { randomBytes } from 'node:crypto';
import type { StoreClient } from '../api/connect';
import { COLLECTED_ORDER, WAYBILL } from './scenarios';

const HOUR_MS = 3_600_000;

/** The warehouse and the carrier disagree on when a parcel was collected. */
export async function describePickup(
  api: StoreClient,
  ingressUrl: string,
  store: SimulatedStore,
): Promise<void> {
  const hoursIn = (hours: number): string =>
    new Date((store.orders.get(COLLECTED_ORDER)?.placedAt ?? 0) + hours * HOUR_MS).toISOString();
  const secret = randomBytes(16).toString('hex');
  const terms = { preset: 'smsa', timezone: 'Asia/Riyadh', secret } as const;
  const { webhook_path } = await api.call('PUT /carriers/{id}', { id: 'smsa', body: terms });
  await api.call('PATCH /', { body: { automation: { pickup: true } } });

  const Scans = [
    { ScanType: 'AF', ScanDateTime: hoursIn(5) },
    { ScanType: 'PU', ScanDateTime: hoursIn(2.75) },
  ];
  const reply = await fetch(`${ingressUrl}${String(webhook_path)}?secret=${secret}`, {
    method: 'POST',
    body: JSON.stringify([{ AWB: WAYBILL, Scans }]),
  });
  if (!reply.ok) throw new Error(`The demo carrier's webhook got ${reply.status}`);
  await api.call('POST /shipping/manifests', {
    body: {
      id: 'demo',
      occurred_at: hoursIn(2),
      parcels: [{ waybill: WAYBILL }],
    },
  });
}
