import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  Idempotency,
  orThrow,
  Problem,
  RequirePermission,
  unlessRepeated,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { HANDOVERS, isSallaId } from '@sanad/salla';
import { callSallaForRequest, sallaSender, ServiceClient } from '@sanad/service-clients';
import { DOUBTS } from '../custody/assess-observations';
import { checkCorrection, type CorrectionOutcome } from '../custody/corrections';
import { Custody, type Offer } from '../custody/custody';
import { derive } from '../custody/derive';
import { addReview, gatherEvidence } from '../custody/observations.store';
import { isOwn } from '../custody/own-shipments';
import { readFromSalla } from '../custody/salla/reader';
import { type ShipmentView, viewShipment } from '../custody/shipment-view';
import { findShipment, type StoredShipment } from '../custody/shipments.store';
import { ShipmentPath } from '../model/fields';
import { byId, type Observation, type Review } from '../model/observation';
import { Correct, ObservationPath, ReviewObservation } from '../observations/observation-requests';
import { payloadOf, toOffers } from '../observations/offers';
import { requireSource } from '../observations/source-limits';
import { lockStore, type StoreCopy } from '../stores/store-copy.store';

export type CorrectedShipment = ShipmentView & { correction: CorrectionOutcome };

/** From these, a time goes to Salla again only if a person asks. */
const AT_REST = ['not_sent', 'observed_failed', 'outcome_unknown', 'accepted_unverified'];

const timeOf = ({ snapshot }: StoredShipment, type: string | null): string | null =>
  type === 'picked_up' ? snapshot.picked_up_at : type === 'delivered' ? snapshot.delivered_at : null;

/** A review lifts every rule but these two. */
function whyNoTime({ occurred_at, doubt }: Observation, { policy }: StoreCopy): string | null {
  if (doubt !== null) return DOUBTS[doubt];
  return Date.parse(occurred_at ?? '') > Date.now() + policy.skew_seconds * 1000 ? 'is in the future' : null;
}

function refuseIfOwn(id: string): void {
  if (isOwn(id)) throw Problem.of('parcel_not_in_salla');
}

/** What a person can do about a shipment. Each gives the shipment as it then is. */
function requireOpenConflict({ id, conflicts }: StoredShipment, observationId: string): void {
  if (
    !conflicts.some(
      ({ open, observations }) => open && observations.some((side) => side.id === observationId),
    )
  )
    throw Problem.of('conflict_not_open', { shipment: id });
}

@ApiTags('shipments')
@Controller('v1/stores/:store/shipments/:id')
export class ShipmentActionsController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly custody: Custody,
    private readonly services: ServiceClient,
  ) {}

  @ApiOperation({
    summary: 'Correct the pickup or delivery time. Once reviewed, it outranks every other source',
    description:
      'A time that breaks the rules for observations gets 422. `correction.used` says whether the time now stands.',
  })
  @RequirePermission('shipments.review')
  @Post('corrections')
  correct(
    @Param() path: ShipmentPath,
    @Body() body: Correct,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<CorrectedShipment> {
    const { type, occurred_at, timezone, actor, reason, reviewed_by } = body;
    requireSource(caller, 'operator');
    if (caller.store !== null && reviewed_by !== undefined && reviewed_by !== caller.name)
      throw Problem.of('reviewer_is_not_caller', { name: caller.name });
    return this.idempotency.run(request, async (work) => {
      const store = await lockStore(work.manager, path.store);
      const stored = await findShipment(work.manager, store.id, path.id);
      const source_event_id = `correction:${request.cause.causationId}`;
      const scan = { shipment_id: path.id, source_event_id, type, occurred_at, timezone };
      const submitted = { scan, payload: payloadOf(body), fields: { parcel: 'id', time: 'occurred_at' } };
      const [offer] = toOffers({ source: 'operator', carrier: null, actor }, [submitted], request.cause) as [
        Offer,
      ];
      const { observation } = offer;
      const fault = whyNoTime(observation, store);
      if (fault) throw Problem.of('correction_time_unusable', { field: 'occurred_at', fault });
      const gathered = await gatherEvidence(work.manager, store.id, [stored]);
      for (const evidence of gathered) orThrow(checkCorrection(observation, evidence, store));
      const previous = timeOf(stored, type);
      const reviewed = gathered.flatMap(({ reviews }) => reviews.map(({ observation_id }) => observation_id));
      const rule = {
        store: store.id,
        subject: 'correction',
        content: [stored.id, body],
        idOf: (id: string) => id,
        // It waits for its review, or its time is the shipment's.
        stands: (id: string) => !reviewed.includes(id) || previous === observation.occurred_at,
      };
      await unlessRepeated(work.manager, request, rule, () => observation.id);
      observation.correction = { reason, previous };
      const review = {
        observation_id: observation.id,
        verdict: 'uphold',
        reason,
        previous,
        reviewed_at: work.now,
      } as const;
      if (reviewed_by !== undefined)
        await addReview(work.manager, store.id, stored.id, { ...review, actor: reviewed_by });
      await this.custody.observe(work, store, [offer]);
      const corrected = await findShipment(work.manager, store.id, path.id);
      const used = timeOf(corrected, type) === observation.occurred_at;
      return {
        ...(await this.show(work, store.id, corrected)),
        correction: { observation_id: observation.id, used },
      };
    });
  }

  @ApiOperation({
    summary: 'Uphold an observation, so that it stands, or reject it. The last review of it counts',
  })
  @RequirePermission('shipments.review')
  @Post('observations/:observation/review')
  review(
    @Param() path: ObservationPath,
    @Body() body: ReviewObservation,
    @Write() request: WriteRequest,
  ): Promise<ShipmentView> {
    const { verdict, actor, reason } = body;
    return this.change(path, request, async (work, store, stored) => {
      const gathered = await gatherEvidence(work.manager, store.id, [stored]);
      const found = gathered
        .flatMap((evidence) => derive(evidence, store).assessed)
        .find(({ observation }) => observation.id === path.observation.toLowerCase());
      if (!found)
        throw Problem.of('observation_not_found', { observation: path.observation, shipment: stored.id });
      if (body.only_if_open) requireOpenConflict(stored, found.observation.id);
      const fault = verdict === 'uphold' && whyNoTime(found.observation, store);
      if (fault) throw Problem.of('observation_time_unusable', { fault });
      if (verdict === 'uphold' && (found.type === null || found.type === 'other'))
        throw Problem.of('observation_status_unusable', { status: found.observation.type });
      const last = gathered[0]?.reviews.at(-1);
      const isSame = last?.verdict === verdict && last.actor === actor && last.reason === reason;
      if (request.mayBeRepeat && isSame && last.observation_id === found.observation.id) return;
      const previous = timeOf(stored, found.type);
      const review: Review = {
        observation_id: found.observation.id,
        verdict,
        actor,
        reason,
        previous,
        reviewed_at: work.now,
      };
      await addReview(work.manager, store.id, stored.id, review);
      await this.custody.revise(work, store).touch(byId(stored.id), request.cause).save();
    });
  }

  @ApiOperation({
    summary: 'Send Salla the times that it lacks, whatever the switch says, and in place of any that it has',
  })
  @RequirePermission('shipments.review')
  @Post('sync')
  @HttpCode(202)
  sync(
    @Param() path: ShipmentPath,
    @Body() { actor = 'api' }: WithActor,
    @Write() request: WriteRequest,
  ): Promise<ShipmentView> {
    return this.change(path, request, async (work, store, stored) => {
      refuseIfOwn(stored.id);
      const { pickup_sync, delivery_sync } = await this.show(work, store.id, stored);
      const states = { picked_up: pickup_sync.state, delivered: delivery_sync.state };
      const handovers = HANDOVERS.filter((handover) => AT_REST.includes(states[handover]));
      if (handovers.length === 0)
        throw Problem.of('no_time_to_send', { pickup: states.picked_up, delivery: states.delivered });
      const revision = this.custody.revise(work, store, { resend: { actor, handovers } });
      await revision.touch(byId(stored.id), request.cause).save();
    });
  }

  @ApiOperation({ summary: 'Read it from Salla now, with its tracking history' })
  @RequirePermission('salla.refresh')
  @Post('refresh')
  @HttpCode(200)
  refresh(@Param() { store, id }: ShipmentPath, @Write() request: WriteRequest): Promise<ShipmentView> {
    refuseIfOwn(id);
    if (!isSallaId(id)) throw Problem.of('shipment_not_in_salla', { id });
    return this.idempotency.runAfter(
      request,
      () =>
        callSallaForRequest(sallaSender(this.services, 'shipments', store), async (salla) => {
          const details = await readFromSalla(salla, { kind: 'shipment', id });
          if (details.length === 0) throw Problem.of('shipment_not_in_salla', { id });
          return [...details, ...(await readFromSalla(salla, { kind: 'tracking', id }))];
        }),
      async (work, reads) => {
        await this.custody.takeReads(work, await lockStore(work.manager, store), reads, request.cause);
        return this.show(work, store, await findShipment(work.manager, store, id));
      },
    );
  }

  private change(
    { store, id }: ShipmentPath,
    request: WriteRequest,
    change: (work: UnitOfWork, store: StoreCopy, stored: StoredShipment) => Promise<void>,
  ): Promise<ShipmentView> {
    return this.idempotency.run(request, async (work) => {
      await change(work, await lockStore(work.manager, store), await findShipment(work.manager, store, id));
      return this.show(work, store, await findShipment(work.manager, store, id));
    });
  }

  private show({ manager }: UnitOfWork, storeId: string, stored: StoredShipment): Promise<ShipmentView> {
    return viewShipment(manager, this.custody.commands, storeId, stored);
  }
}
