import type { Instant, Shipment, ShipmentSighting } from '@sanad/contracts';
import {
  type Cause,
  type FindingUpdate,
  firstCause,
  reviseFindings,
  type UnitOfWork,
} from '@sanad/messaging';
import { type Handover, HANDOVERS } from '@sanad/salla';
import { isDeepStrictEqual } from 'node:util';
import { byId } from '../model/observation';
import type { ShipmentsSettings } from '../shipments-settings';
import type { StoreCopy } from '../stores/store-copy.store';
import { winnerOf } from './assess-observations';
import { derive, type Derived } from './derive';
import { dropErasedPayloads } from './erased-orders.store';
import { changesOf, findingsOf } from './findings';
import { gatherEvidence } from './observations.store';
import { isOwn, joinTwins, ownFacts } from './own-shipments';
import { publishShipment } from './publish-shipment';
import { addSallaObservation, CLOCKS_AGREE_MS, raisesDoubt, type SallaFacts } from './salla-facts';
import type { TimeCommands } from './salla/command';
import { needsTracking, recheckAt, RECHECKS_APART } from './salla/read-policy';
import { askForReads, type Read } from './salla/read-queue.store';
import { findingsWithdrawn } from './salla/sync-findings';
import {
  type AcceptedTime,
  markParcelsDue,
  ordersWithParcels,
  retireShipment,
  saveShipments,
  saveSubjects,
  shipmentsNamed,
  shipmentsOfOrders,
  type StoredShipment,
  wakeCommands,
} from './shipments.store';
import { CollectionWatch } from './uncollected';

const hasCommand = (stored: Pick<StoredShipment, 'times'> | undefined): boolean =>
  Object.values(stored?.times ?? {}).some(({ command_id }) => command_id !== null);

export interface Revised extends Derived {
  held: StoredShipment;
}

export interface RevisionOptions {
  /** Its writes to Salla let those that were asked for singly go first. */
  isBulk?: boolean;
  /** Who asks that these times be sent to Salla, whatever the switch says. */
  resend?: { actor: string; handovers: Handover[] };
}

/** The one way to change a store's shipments: name what is new, then derive and save once. Hold the store's lock. */
export class Revision {
  private readonly causes = new Map<string, Cause>();
  private readonly observations: ShipmentSighting[] = [];
  private readonly owned = new Map<string, SallaFacts['fields']>();
  private readonly reads: Read[] = [];

  constructor(
    private readonly work: UnitOfWork,
    private readonly store: StoreCopy,
    private readonly commands: TimeCommands,
    private readonly settings: ShipmentsSettings,
    private readonly options: RevisionOptions,
  ) {}

  /** Has the shipments with this id or waybill derived again. */
  touch(subject: string, cause: Cause): this {
    this.causes.set(subject, cause);
    return this;
  }

  /** Takes in what Salla has said of a shipment. */
  see(observation: ShipmentSighting, cause: Cause): this {
    this.observations.push(observation);
    return this.touch(byId(observation.id), cause);
  }

  /** Makes or replaces a shipment of Sanad's own, for a parcel that Salla has not labelled. */
  own(id: string, fields: SallaFacts['fields'], cause: Cause): this {
    this.owned.set(id, fields);
    return this.touch(byId(id), cause);
  }

  async save(): Promise<Revised[]> {
    const { work, store } = this;
    if (this.causes.size === 0) return [];
    const stored = await shipmentsNamed(work.manager, store.id, [...this.causes.keys()]);
    const packed = await ordersWithParcels(work.manager, store.id, [
      ...new Set(this.observations.map(({ order_id }) => order_id)),
    ]);
    // Any shipment of such an order may turn out to be the twin of another.
    const twinned = [...packed, ...[...this.owned.values()].map(({ order_id }) => order_id)];
    if (twinned.length > 0) stored.push(...(await shipmentsOfOrders(work.manager, store.id, twinned)));
    const before = new Map(stored.map((existing) => [existing.id, existing]));
    const evidence = await gatherEvidence(work.manager, store.id, await this.factsFrom(before));
    const watch = new CollectionWatch(work.manager, store, Date.parse(work.now));
    const revised: Revised[] = [];
    const updates: FindingUpdate[] = [];
    for (const item of evidence) {
      const [derived, was] = [derive(item, store), before.get(item.id)];
      const existing = await this.follow(derived, item.facts, was, watch);
      updates.push(...changesOf(derived, was?.troubles ?? {}, existing.troubles));
      if (was) updates.push(...findingsWithdrawn(was, existing));
      revised.push({ ...derived, held: existing });
    }
    const changed = revised
      .map(({ held }) => held)
      .filter((existing) => !isDeepStrictEqual(existing, before.get(existing.id)));
    await saveShipments(work.manager, store.id, changed);
    await dropErasedPayloads(
      work.manager,
      store.id,
      revised.map(({ shipment }) => shipment.order_id),
    );
    await reviseFindings(work, store.id, updates, [...this.causes.values()][0] ?? firstCause());
    await askForReads(work.manager, store.id, this.reads);
    const published = changed.filter(({ id, version }) => version !== before.get(id)?.version);
    const withParcels = published
      .map(({ snapshot }) => snapshot.order_id)
      .filter((id) => packed.includes(id));
    await markParcelsDue(work.manager, store.id, withParcels);
    const withCommands = published.map(({ id }) => id).filter((id) => hasCommand(before.get(id)));
    await wakeCommands(work.manager, store.id, withCommands);
    return revised;
  }

  private nextRecheck(shipment: Shipment, facts: SallaFacts): number | undefined {
    if (isOwn(shipment.id)) return undefined;
    const [now, restMs] = [Date.parse(this.work.now), RECHECKS_APART * this.settings.recheckMs];
    const at = recheckAt(shipment, facts, restMs, now);
    if (at === null || at > now) return at ?? undefined;
    if (this.store.can_call) this.reads.push({ kind: 'shipment', id: shipment.id });
    return now + restMs;
  }

  private async factsFrom(before: Map<string, StoredShipment>): Promise<{ id: string; facts: SallaFacts }[]> {
    const factsOf = new Map([...before].map(([id, { facts }]) => [id, facts]));
    for (const observation of this.observations) {
      const stored = factsOf.get(observation.id);
      if (stored && raisesDoubt(stored, observation))
        this.reads.push({
          kind: 'shipment',
          id: observation.id,
          inMs: observation.is_read ? CLOCKS_AGREE_MS : 0,
        });
      factsOf.set(observation.id, addSallaObservation(stored, observation));
    }
    for (const [id, fields] of this.owned) factsOf.set(id, ownFacts(id, fields, factsOf.get(id)));
    for (const [id, twinId] of joinTwins(factsOf)) {
      const stored = before.get(id);
      if (stored) await this.retire(stored, twinId);
    }
    const named = [...factsOf].flatMap(([shipment_id, { subjects }]) =>
      subjects
        .filter((subject) => !before.get(shipment_id)?.facts.subjects.includes(subject))
        .map((subject) => ({ subject, shipment_id })),
    );
    await saveSubjects(this.work.manager, this.store.id, named);
    return [...factsOf].map(([id, facts]) => ({ id, facts }));
  }

  /** Its last version comes before its twin's next, so that no reader counts the parcel twice. */
  private async retire({ id, version, snapshot, troubles }: StoredShipment, twinId: string): Promise<void> {
    const { work, store } = this;
    const cause = this.causes.get(byId(twinId)) ?? this.causes.get(byId(id)) ?? firstCause();
    const unmoved = {
      picked_up_at: null,
      pickup_source: null,
      pickup_bound: null,
      delivered_at: null,
      delivery_source: null,
    };
    const shipment: Shipment = { ...snapshot, ...unmoved, status: 'cancelled', has_left: false };
    publishShipment(work, { store_id: store.id, shipment_version: version + 1, shipment }, cause);
    await reviseFindings(
      work,
      store.id,
      changesOf({ shipment: snapshot, conflicts: [] }, troubles, {}),
      cause,
    );
    await retireShipment(work.manager, store.id, id, twinId);
  }

  /** What follows from a shipment as it now is: its event, its commands, its findings and its reads. */
  private async follow(
    derived: Derived,
    facts: SallaFacts,
    was: StoredShipment | undefined,
    watch: CollectionWatch,
  ): Promise<StoredShipment> {
    const { work, store } = this;
    const { shipment, conflicts } = derived;
    const { id } = shipment;
    const cause = facts.subjects.map((subject) => this.causes.get(subject)).find(Boolean) ?? firstCause();
    let version = was?.version ?? 0;
    if (!isDeepStrictEqual(shipment, was?.snapshot))
      publishShipment(work, { store_id: store.id, shipment_version: ++version, shipment }, cause);

    const times: StoredShipment['times'] = {};
    for (const handover of HANDOVERS) {
      const time = await this.timeOf(derived, handover, was?.times[handover], cause);
      if (time) times[handover] = time;
    }

    const findings = findingsOf(derived, facts, hasCommand({ times }));
    const {
      detail,
      checkAgainAt: lookAgainAt,
      needsRead,
    } = await watch.checkPickup(derived, facts, 'parcel_uncollected' in (was?.troubles ?? {}));
    if (detail) findings.parcel_uncollected = detail;
    const unconfirmed = watch.checkCarrierScan(derived, facts, 'pickup_unconfirmed' in (was?.troubles ?? {}));
    if (unconfirmed.detail) findings.pickup_unconfirmed = unconfirmed.detail;
    if (needsRead) this.reads.push({ kind: 'shipment', id });
    if (needsTracking(shipment, was?.snapshot, store)) this.reads.push({ kind: 'tracking', id });
    const dueTimes = [lookAgainAt, unconfirmed.checkAgainAt, this.nextRecheck(shipment, facts)].filter(
      (at) => at !== undefined,
    );
    const due_at = dueTimes.length > 0 ? new Date(Math.min(...dueTimes)) : null;
    const listed_at = was?.listed_at ?? new Date(work.now);
    return {
      id,
      version,
      facts,
      snapshot: shipment,
      conflicts,
      times,
      troubles: findings,
      due_at,
      listed_at,
    };
  }

  /** One command for each time that comes to stand, however many sources give it and however often. */
  private async timeOf(
    { shipment, assessed: weighed }: Derived,
    handover: Handover,
    was: AcceptedTime | undefined,
    because: Cause,
  ): Promise<AcceptedTime | null> {
    const winner = winnerOf(weighed, handover)?.observation;
    if (!winner) return null;
    const at: Instant = `${winner.occurred_at.slice(0, 19)}.000Z`;
    // Not the transaction's time: that began before the lock, and perhaps before the switch went on.
    const time = was?.at === at ? was : { at, accepted_at: new Date().toISOString(), command_id: null };
    const since = this.store.pickups_since?.toISOString();
    // The call also moves the order's status, which a return's pickup must not.
    const isOwed =
      shipment.direction === 'outbound' && !time.command_id && since && time.accepted_at >= since;
    const { resend, isBulk = false } = this.options;
    const asker = resend?.handovers.includes(handover) ? resend.actor : null;
    if (isOwn(shipment.id) || (!isOwed && asker === null)) return time;
    const { id } = await this.commands.record(this.work, {
      store_id: this.store.id,
      subject: shipment.id,
      intent: {
        order_id: shipment.order_id,
        handover,
        at,
        observation_id: winner.id,
        accepted_at: asker === null ? time.accepted_at : null,
      },
      requested_by: asker ?? 'shipments',
      because,
      bulk: isBulk,
    });
    this.work.afterCommit(() => this.commands.wake());
    return { ...time, command_id: id };
  }
}
