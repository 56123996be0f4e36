import type { ShipmentView } from '@sanad/contracts/api';
import { pipeline } from 'node:stream/promises';
import { connectToStore, type StoreClient, type StoreOptions, type StoreQuery } from '../api/connect';
import { findOrderId, orderNumbersIn } from '../api/find-order';
import { printJson, printLines, printResult, printSection, printTable } from '../print';
import { openPrivateFile } from '../private-file';
import { duration } from '../progress';
import { connectToShipment } from './shipment-client';

function pickupOf({ picked_up_at, pickup_source, pickup_bound }: ShipmentView): string | null {
  if (picked_up_at) return `${picked_up_at} (${String(pickup_source)})`;
  return pickup_bound && `no later than ${pickup_bound.no_later_than} (${pickup_bound.basis})`;
}

export async function listShipments(
  options: StoreOptions & {
    order?: string;
    status?: StoreQuery<'GET /shipments'>['status'];
    needsReview?: boolean;
  },
): Promise<void> {
  const { api } = await connectToStore(options);
  const query = {
    order_id: await findOrderId(api, options.order),
    status: options.status,
    needs_review: options.needsReview,
  };
  const { data, next_cursor } = await api.call('GET /shipments', { query });
  if (options.json) {
    printJson(data);
    return;
  }
  const numberOf = await orderNumbersIn(api, data);
  printTable(
    ['ID', 'ORDER', 'WAYBILL', 'STATUS', 'PICKED UP', 'IN SALLA', ''],
    data.map((shipment) => {
      const status = shipment.direction === 'return' ? `return, ${shipment.status}` : shipment.status;
      return [
        shipment.id,
        numberOf(shipment.order_id),
        shipment.shipping_number,
        status,
        pickupOf(shipment),
        shipment.pickup_sync.state,
        shipment.flags.join(' '),
      ];
    }),
  );
  if (next_cursor) console.log(`These are the newest ${data.length}.`);
}

export async function printShipment(api: StoreClient, shipment: ShipmentView): Promise<void> {
  const numberOf = await orderNumbersIn(api, [shipment]);
  const { id, order_id, direction, status, carrier_name, shipping_number, pickup_sync, delivery_sync } =
    shipment;
  const inSalla = ({ state, detail }: ShipmentView['pickup_sync']): string =>
    `In Salla: ${state}${detail ? `. ${detail}` : ''}`;
  const lines = [
    `Shipment ${id} of order ${numberOf(order_id)}: ${direction}, ${status}. ${carrier_name ?? 'No carrier'}, ${shipping_number ?? 'no waybill'}`,
    `Picked up: ${pickupOf(shipment) ?? 'no evidence'}`,
    shipment.picked_up_at && `  ${inSalla(pickup_sync)}`,
    shipment.delivered_at && `Delivered: ${shipment.delivered_at} (${String(shipment.delivery_source)})`,
    shipment.delivered_at && `  ${inSalla(delivery_sync)}`,
    ...shipment.conflicts.map(({ about, observations, rule, open }) => {
      const sides = observations
        .map(({ source, occurred_at }) => `${source} ${String(occurred_at)}`)
        .join(' against ');
      return `Conflict on ${about}: ${sides}. Rule: ${rule}${open ? ', not reviewed. "sanad shipments review" settles it' : ''}`;
    }),
  ];
  printLines(lines);
}

export async function showShipment(name: string, options: StoreOptions): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  const evidence = await api.call('GET /shipments/{id}/evidence', { id });
  if (options.json) {
    printJson(evidence);
    return;
  }
  await printShipment(api, evidence.shipment);
  printSection(
    ['OBSERVATION', 'WHAT', 'WHEN', 'SOURCE', 'VERDICT', ''],
    evidence.observations.map((observation) => [
      observation.id,
      observation.means ?? observation.type,
      observation.occurred_at,
      observation.carrier ?? observation.source,
      observation.stands ? 'stands' : observation.state,
      observation.reason ?? observation.correction?.reason ?? '',
    ]),
  );
  printSection(
    ['REVIEW OF', 'VERDICT', 'BY', 'TIME BEFORE', 'WHY'],
    evidence.reviews.map((review) => [
      review.observation_id,
      review.verdict,
      review.actor,
      review.previous,
      review.reason,
    ]),
  );
  printSection(
    ['TO SALLA', 'TIME', 'STATE', 'ATTEMPTS', 'SENT', 'WITH STATUS', 'READ BACK'],
    evidence.commands.map(({ handover, at, state, attempts, sent, read_back }) => [
      handover,
      at,
      state,
      attempts,
      sent?.time ?? null,
      sent?.status ?? null,
      read_back?.shows ?? null,
    ]),
  );
}

export async function writeEvidence(name: string, file: string, options: StoreOptions): Promise<void> {
  const { api, id } = await connectToShipment(name, options);
  await pipeline(
    await api.download('GET /shipments/{id}/document', 'html', { id }),
    await openPrivateFile(file),
  );
  printResult({ file }, options, `Wrote ${file}. Open it in a browser to print it or save it as a PDF.`);
}

export async function showMeasures(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const measures = await api.call('GET /shipping/measures');
  const { data: handoffs } = await api.call('GET /shipping/handoffs');
  if (options.json) {
    printJson({ ...measures, handoffs });
    return;
  }
  const { awaiting_pickup, handoff_lag_seconds: lag, conflicts } = measures;
  printTable(
    ['LAST 30 DAYS', ''],
    [
      [
        'Ready, and not collected',
        awaiting_pickup &&
          `${awaiting_pickup}, the oldest for ${duration(measures.awaiting_pickup_age_seconds)}`,
      ],
      ['From ready to picked up (median)', lag === null ? null : duration(lag)],
      ['Sent to Salla, and not read back', measures.awaiting_read_back],
      ['Unknown outcomes', measures.unknown_outcomes],
      [
        'Open conflicts, by who lost',
        Object.entries(conflicts)
          .map((entry) => entry.join(' '))
          .join(', ') || 0,
      ],
      ['Delivered with no pickup time', measures.delivered_without_pickup],
      ['Oldest unsettled command or read', duration(measures.backlog_age_seconds)],
    ],
  );
  printSection(
    ['CARRIER', 'BRANCH', 'PICKUPS', 'MEDIAN', '9 IN 10', 'LONGEST'],
    handoffs.map((handoff) => [
      handoff.carrier,
      handoff.branch_id,
      handoff.pickups,
      ...[handoff.median_seconds, handoff.p90_seconds, handoff.longest_seconds].map(duration),
    ]),
  );
}
