import { type ShippingTimelineData, waitFor } from '@sanad/extracts';
import type { EntityManager } from 'typeorm';
import { derive } from '../custody/derive';
import { gatherEvidence } from '../custody/observations.store';
import { syncStateOf, type TimeCommands } from '../custody/salla/command';
import { commandsOfShipments } from '../custody/salla/time-commands.store';
import { shipmentsOfOrders } from '../custody/shipments.store';
import type { AssessedObservation } from '../model/observation';
import { readStoreCopy } from '../stores/store-copy.store';

function scanOf({
  observation,
  type,
  state,
}: AssessedObservation): ShippingTimelineData['shipments'][number]['scans'][number] {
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
  const stored = await shipmentsOfOrders(manager, storeId, [orderId]);
  if (stored.length === 0) return { shipments: [], waits: [] };
  const store = await readStoreCopy(manager, storeId);
  const ids = stored.map(({ id }) => id);
  const commands = await commandsOfShipments(writes, manager, storeId, ids);
  const shipments = (await gatherEvidence(manager, storeId, stored)).map((evidence) => {
    const { shipment, assessed: weighed } = derive(evidence, store);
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
