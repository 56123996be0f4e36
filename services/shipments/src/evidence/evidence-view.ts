import type { Instant } from '@sanad/contracts';
import type { ObservationView, ShipmentView, SyncView } from '../api/shipment-view';
import type { Review } from '../custody/observation';
import type { Weighed } from '../custody/weigh';
import type { TimeIntent } from '../salla/command';

export interface EvidenceView {
  store: { id: string; timezone: string };
  shipment: ShipmentView;
  /** Oldest first. `stands` marks those that give the pickup and delivery times. */
  observations: (ObservationView &
    Pick<Weighed, 'state' | 'reason'> & { means: Weighed['type']; stands: boolean })[];
  reviews: Review[];
  /** When Salla first recorded each status. These only bound what happened. */
  salla_history: { status: string; at: Instant }[];
  commands: (SyncView & Pick<TimeIntent, 'handover' | 'at' | 'observation_id'> & { requested_by: string })[];
}
