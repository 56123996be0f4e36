import type { Shipment } from '@sanad/contracts';
import { shipmentProgressOf } from '@sanad/salla';
import { DAY_MS } from '@sanad/time';
import type { EntityManager } from 'typeorm';
import { carries } from '../model/carrier';
import type { StoreCopy } from '../stores/store-copy.store';
import { winnerOf } from './assess-observations';
import type { Derived } from './derive';
import { isOwn } from './own-shipments';
import type { SallaFacts } from './salla-facts';
import { RECENT_MS } from './salla/read-policy';
import { carrierOf, findPickupReporters } from './shipments.store';

/** How long the finding waits for Salla to say whether the parcel has left after all. */
const READ_TIMEOUT_MS = 3_600_000;

export interface Watch {
  detail?: string;
  checkAgainAt?: number;
  needsRead?: boolean;
}

/** Looks for parcels that their carrier may not have, where some source would have reported it. */
export class CollectionWatch {
  private reporting:
    Promise<{ carrier: string | null; branch_id: string | null; by_warehouse: boolean }[]> | undefined;

  constructor(
    private readonly manager: EntityManager,
    private readonly store: StoreCopy,
    private readonly now: number,
  ) {}

  /** For a parcel that is ready, and that nobody says has left. */
  async checkPickup(derived: Derived, { read_at }: SallaFacts, isRaised: boolean): Promise<Watch> {
    const { id, direction, status, has_left, ready_at } = derived.shipment;
    if (direction !== 'outbound' || has_left || status === 'cancelled' || ready_at === null) return {};
    const deadline = Date.parse(ready_at) + this.store.policy.pickup_limit_seconds * 1000;
    if (this.now < deadline) return { checkAgainAt: deadline };
    const detail = `Shipment ${id} has been ready since ${ready_at}, and nobody has reported its pickup`;
    if (isRaised) return { detail };
    if (this.now > Date.parse(ready_at) + RECENT_MS) return {};
    if (!(await this.wouldBeReported(derived))) return { checkAgainAt: this.now + DAY_MS };
    const isRead = isOwn(id) || Date.parse(read_at ?? '') + 1_000 > deadline;
    return isRead || !this.store.can_call || this.now >= deadline + READ_TIMEOUT_MS
      ? { detail }
      : { needsRead: true, checkAgainAt: deadline + READ_TIMEOUT_MS };
  }

  /** For a parcel that others say has left, of a carrier that tells Sanad of its scans. */
  checkCarrierScan(
    { shipment, assessed: weighed }: Derived,
    { history }: SallaFacts,
    isRaised: boolean,
  ): Watch {
    const { id, direction, status, picked_up_at, pickup_source } = shipment;
    if (direction !== 'outbound' || status !== 'in_transit' || picked_up_at === null) return {};
    // Salla's "shipped" proves nothing here: Sanad sets it when it writes the pickup time.
    const isScanned =
      Object.keys(history).some((item) => shipmentProgressOf(item) > shipmentProgressOf('shipped')) ||
      weighed.some(({ observation, type }) => observation.source === 'carrier' && type !== 'ready');
    if (isScanned || !this.hasWebhook(shipment)) return {};
    const deadline = Date.parse(picked_up_at) + this.store.policy.pickup_limit_seconds * 1000;
    if (this.now < deadline) return { checkAgainAt: deadline };
    if (!isRaised && this.now > Date.parse(picked_up_at) + RECENT_MS) return {};
    return {
      detail: `The ${String(pickup_source)} says that shipment ${id} was collected at ${picked_up_at}, and its carrier has not scanned it`,
    };
  }

  private hasWebhook(shipment: Shipment): boolean {
    return [...this.store.carriers.values()].some((terms) => terms.has_secret && carries(terms, shipment));
  }

  private async wouldBeReported({ shipment, assessed: weighed }: Derived): Promise<boolean> {
    if (this.hasWebhook(shipment) || winnerOf(weighed, 'ready')) return true;
    this.reporting ??= findPickupReporters(this.manager, this.store.id, new Date(this.now - RECENT_MS));
    return (await this.reporting).some(({ carrier, branch_id, by_warehouse }) =>
      by_warehouse ? branch_id === shipment.branch_id : carrier === carrierOf(shipment),
    );
  }
}
