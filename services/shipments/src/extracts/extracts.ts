import type { Shipment } from '@sanad/contracts';
import { type ShippingExtract, type ShippingTimelineData, waitFor } from '@sanad/extracts';
import type { EntityManager } from 'typeorm';
import { derive } from '../custody/derive';
import type { Weighed } from '../custody/observation';
import { gatherEvidence } from '../custody/observations.store';
import { shipmentsOfOrders } from '../custody/shipments.store';
import { syncStateOf, type TimeCommands } from '../salla/command';
import { readStoreCopy } from '../stores/store-copy';

/** Each order's shipments and dispatched parcels, for reconciliation to compare. Call with one snapshot. */
export async function extractsOf(
  manager: EntityManager,
  storeId: string,
  orderIds: string[],
): Promise<ShippingExtract[]> {
  const extracts = new Map(
    orderIds.map((order_id): [string, ShippingExtract] => [
      order_id,
      { order_id, shipments: [], dispatched: [] },
    ]),
  );
  const [theirs, parameters] = ['WHERE store_id = $1 AND order_id = ANY ($2)', [storeId, orderIds]];
  await manager.query('SET LOCAL enable_seqscan = off; SET LOCAL jit = off');
  const shipments = await manager.query<{ version: number; snapshot: Shipment }[]>(
    `SELECT version, snapshot FROM shipments ${theirs}`,
    parameters,
  );
  for (const { version, snapshot } of shipments) {
    const { id, order_id, status, has_left, picked_up_at, pickup_source } = snapshot;
    extracts.get(order_id)?.shipments.push({ id, version, status, has_left, picked_up_at, pickup_source });
  }
  const parcels = await manager.query<{ id: string; order_id: string }[]>(
    `SELECT id, order_id FROM parcels ${theirs} AND held ->> 'fate' = 'shipped'`,
    parameters,
  );
  for (const { id, order_id } of parcels) extracts.get(order_id)?.dispatched.push(id);
  return [...extracts.values()];
}

function scanOf({
  observation,
  type,
  state,
}: Weighed): ShippingTimelineData['shipments'][number]['scans'][number] {
  const { occurred_at, received_at, source, carrier, actor } = observation;
  const by = carrier ?? (actor === 'orders' ? null : actor);
  return { at: occurred_at ?? received_at, received_at, source, state, type: type ?? observation.type, by };
}

/** What happened to an order's shipments, and what they wait for, for the gateway to explain. Call with one snapshot. */
export async function timelineDataOf(
  manager: EntityManager,
  writes: TimeCommands,
  storeId: string,
  orderId: string,
): Promise<ShippingTimelineData> {
  const held = await shipmentsOfOrders(manager, storeId, [orderId]);
  if (held.length === 0) return { shipments: [], waits: [] };
  const store = await readStoreCopy(manager, storeId);
  const commands = await writes.select(
    manager,
    storeId,
    'AND subject = ANY ($3)',
    held.map((shipment) => shipment.id),
  );
  const shipments = (await gatherEvidence(manager, storeId, held)).map((evidence) => {
    const { shipment, weighed } = derive(evidence, store);
    return {
      ...shipment,
      scans: weighed.map(scanOf),
      reviews: evidence.reviews.map(({ reviewed_at: at, verdict, actor, reason }) => ({
        at,
        verdict,
        actor,
        reason,
      })),
      writes: commands
        .filter(({ subject }) => subject === shipment.id)
        .map((command) => ({
          at: (command.sent_at ?? command.created_at).toISOString(),
          handover: command.intent.handover,
          state: syncStateOf(command),
          requested_by: command.requested_by,
        })),
    };
  });
  const unsent = commands.filter((command) => ['pending', 'dispatching'].includes(syncStateOf(command)));
  return {
    shipments,
    waits: unsent.map(({ created_at, subject, detail }) =>
      waitFor('time_write', created_at.toISOString(), subject, detail),
    ),
  };
}
