import type { Instant } from '@sanad/contracts';
import type { EntityManager } from 'typeorm';
import { compare, winnerOf } from '../custody/assess-observations';
import { derive, type Evidence } from '../custody/derive';
import { gatherEvidence } from '../custody/observations.store';
import type { TimeCommands, TimeIntent } from '../custody/salla/command';
import { commandsOfShipments } from '../custody/salla/time-commands.store';
import {
  commandView,
  type ObservationView,
  observationView,
  type ShipmentView,
  type SyncView,
  viewShipment,
} from '../custody/shipment-view';
import { findShipment } from '../custody/shipments.store';
import type { AssessedObservation, Review } from '../model/observation';
import { readStoreCopy } from '../stores/store-copy.store';

export interface EvidenceView {
  store: { id: string; timezone: string };
  shipment: ShipmentView;
  /** Oldest first. `stands` marks those that give the pickup and delivery times. */
  observations: (ObservationView &
    Pick<AssessedObservation, 'state' | 'reason'> & {
      means: AssessedObservation['type'];
      stands: boolean;
    })[];
  reviews: Review[];
  /** When Salla first recorded each status. These only bound what happened. */
  salla_history: { status: string; at: Instant }[];
  commands: (SyncView & Pick<TimeIntent, 'handover' | 'at' | 'observation_id'> & { requested_by: string })[];
}

function observationsOf(assessed: AssessedObservation[]): EvidenceView['observations'] {
  const standing = [winnerOf(assessed, 'picked_up'), winnerOf(assessed, 'delivered')];
  return assessed
    .map((assessedObservation) => {
      const { observation, type, state, reason } = assessedObservation;
      const stands = standing.some((winner) => winner === assessedObservation);
      return { ...observationView(observation), means: type, state, reason, stands };
    })
    .sort((a, b) => compare(a.occurred_at ?? a.received_at, b.occurred_at ?? b.received_at));
}

/** Call with one snapshot. */
export async function readEvidence(
  manager: EntityManager,
  writes: TimeCommands,
  storeId: string,
  id: string,
): Promise<EvidenceView> {
  const stored = await findShipment(manager, storeId, id);
  const store = await readStoreCopy(manager, storeId);
  const [evidence] = (await gatherEvidence(manager, storeId, [stored])) as [Evidence];
  const { assessed: weighed, shipment, conflicts } = derive(evidence, store);
  const commands = await commandsOfShipments(writes, manager, storeId, [id]);
  return {
    store: { id: storeId, timezone: store.timezone },
    // As these observations give it, even if a new policy has yet to reach the stored shipment.
    shipment: await viewShipment(manager, writes, storeId, { ...stored, snapshot: shipment, conflicts }),
    observations: observationsOf(weighed),
    reviews: evidence.reviews,
    salla_history: Object.entries(stored.facts.history)
      .flatMap(([status, at]) => (at === null ? [] : { status, at }))
      .sort((a, b) => compare(a.at, b.at)),
    commands: commands.map((command) => {
      const { handover, at, observation_id } = command.intent;
      return { ...commandView(command), handover, at, observation_id, requested_by: command.requested_by };
    }),
  };
}
