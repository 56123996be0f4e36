import type { Lease } from '@sanad/leases';
import type { UnitOfWork } from '@sanad/messaging';
import type {
  Decide,
  Judgement,
  Preflight,
  RemoteWrite,
  WriteFeature,
  WriteTransition,
} from '@sanad/remote-write';
import { SallaFailure, type SallaLabel, shipmentMade } from '@sanad/salla';
import { DAY_MS } from '@sanad/time';
import type { DataSource } from 'typeorm';
import { restMs } from '../custody/salla/waits';
import { lockStore } from '../stores/store-copy.store';
import { freeRestMs, type LabelContext, TIMEOUT_FACTOR } from './label-context';
import {
  isQueueing,
  noteEnd,
  noteFailure,
  takeTurn,
  usesSeveralCarriers,
  yieldTurn,
} from './label-queue.store';
import {
  baselineOf,
  hasWaybill,
  isVoid,
  type LabelSnapshot,
  madeBy,
  misfitOf,
  planLabel,
  type Trace,
  withoutContact,
} from './label-rules';
import { addClaim, wantsSallaLabel } from './parcel';
import { findParcel, saveWriteDetail, saveWriteEvidence } from './parcels.store';

export interface LabelIntent {
  parcel_id: string;
  try: number;
}

/** `numbered_at` is when a read first showed its waybill, in epoch milliseconds. */
export type LabelEvidence = Trace & { numbered_at?: number };
export type LabelRequest = RemoteWrite<LabelIntent, LabelEvidence>;

/** After this, only a person settles it. */
const LOOKED_FOR_MS = 30 * DAY_MS;

const QUEUED = 'It waits for its turn, as labels have been failing';
const WITHDRAWN = 'The parcel no longer needs it';
const UNNUMBERED = 'Salla has made the shipment, and the carrier has yet to issue its waybill';

type Wait = { waitsFor: string; inMs: number };

/** Gives the parcel the shipment that was made for it. One that is wrong for it is refused, and so cancelled. */
export function takeLabel({ parcel, contact }: LabelSnapshot, label: SallaLabel, is_ours: boolean): void {
  const { id } = label.sighting;
  const misfit = isVoid(label) ? 'was cancelled' : misfitOf(label, parcel, contact);
  addClaim(parcel, { shipment_id: id, is_ours, url: label.url, misfit });
  parcel.request = { state: 'ended', detail: misfit && `Salla made shipment ${id}, which ${misfit}` };
}

/** What is particular to asking Salla for a label. Each costs money, so none is ever asked for twice. */
export class LabelWrite implements WriteFeature<LabelIntent, LabelEvidence> {
  readonly kind = 'label';
  readonly subjectType = 'order';
  readonly inTurn = true;
  readonly isIdempotent = false;

  constructor(
    private readonly tracking: LabelContext,
    private readonly database: DataSource,
  ) {}

  async preflight(request: LabelRequest, lease: Lease): Promise<Decide<Preflight<LabelEvidence>>> {
    const { tracking } = this;
    const read = (await this.whyNotNow(request)) ?? (await tracking.read(request, lease));
    return (work) =>
      tracking.amend(work, request, Array.isArray(read) ? read : [], async (snapshot, { policy }) => {
        const { parcel } = snapshot;
        const refuse = (refused: string) => {
          parcel.request = { state: 'ended', detail: refused };
          return { refused, evidence: null };
        };
        const wait = async (waitsFor: string, inMs = restMs(request.created_at, tracking.readBackMs)) => {
          parcel.request = { state: 'open', detail: waitsFor };
          await yieldTurn(work.manager, request.store_id, request.id);
          return { waitsFor, inMs, evidence: null };
        };
        if (!wantsSallaLabel(parcel)) return refuse(WITHDRAWN);
        if (read instanceof SallaFailure) {
          if (read.kind === 'refused') return refuse(read.message);
          await this.fail(work, request, read.message);
          return wait(QUEUED, 0);
        }
        if (!Array.isArray(read)) return wait(read.waitsFor, read.inMs);
        const plan = planLabel(snapshot, policy, request.id);
        if ('refused' in plan) return refuse(plan.refused);
        if ('waitsFor' in plan) return wait(plan.waitsFor);
        if ('call' in plan)
          return { ...plan, evidence: { marker: request.id, baseline: baselineOf(read), shipment_id: null } };
        if (
          plan.adopt.url_read_failed &&
          Date.now() - request.created_at.getTime() < TIMEOUT_FACTOR * tracking.readBackMs
        )
          return wait('Salla has a label for it, but its link could not be read yet');
        takeLabel(snapshot, plan.adopt, false);
        return { refused: `The store has shipment ${plan.adopt.sighting.id} for it already`, evidence: null };
      });
  }

  async judge(request: LabelRequest, lease: Lease): Promise<Decide<Judgement<LabelEvidence>>> {
    const { tracking } = this;
    const read = await tracking.read(request, lease);
    const failure = read instanceof SallaFailure ? read : null;
    const [evidence, sentAt] = [request.evidence as LabelEvidence, request.sent_at as Date];
    return (work) =>
      tracking.amend(work, request, read instanceof SallaFailure ? [] : read, async (snapshot) => {
        const [made, ...others] = madeBy(evidence, snapshot);
        const only = others.length === 0 ? made : undefined;
        if (only && (hasWaybill(only) || isVoid(only))) return this.close(request, snapshot, only);

        const waitedMs = Date.now() - sentAt.getTime();
        const inMs = restMs(sentAt, tracking.readBackMs);
        if (waitedMs < TIMEOUT_FACTOR * tracking.readBackMs) return { verdict: 'waiting', evidence, inMs };
        const asked =
          request.reply === 'accepted' ? 'Salla accepted the request' : 'Salla gave no clear answer';
        const shown = failure ? 'cannot be read' : made ? 'shows several new shipments' : 'shows no label';
        const detail = only ? UNNUMBERED : `${asked}, and ${shown}`;
        const isLookedFor = waitedMs < LOOKED_FOR_MS;
        snapshot.parcel.request = { state: only && isLookedFor ? 'open' : 'unknown', detail };
        // Salla has made the shipment, so only its carrier is failing. The store's other carriers must not wait for that.
        const isOneCarrier =
          only !== undefined && (await usesSeveralCarriers(work.manager, request.store_id));
        if (request.state === 'reconciling' && others.length === 0 && !isOneCarrier)
          await this.fail(work, request, detail);
        return { verdict: 'overdue', evidence, detail, inMs: isLookedFor ? inMs : undefined };
      });
  }

  async follow(work: UnitOfWork, request: LabelRequest, { attempt }: WriteTransition): Promise<void> {
    const { id, store_id, state, evidence } = request;
    if (state === 'sending' || state === 'reconciling') return;
    await lockStore(work.manager, store_id);
    if (state === 'accepted' && evidence && attempt?.outcome === 'answered') {
      evidence.shipment_id = shipmentMade(attempt.body);
      await saveWriteEvidence(work.manager, id, evidence);
    }
    if (state === 'unknown') await this.fail(work, request, String(request.detail));
    if (attempt?.outcome === 'not_sent' && attempt.lacksScope) {
      await this.fail(work, request, attempt.cause);
      await yieldTurn(work.manager, store_id, id);
    }
    if (state === 'rejected')
      await this.tracking.amend(work, request, [], async ({ parcel, contact }) => {
        const detail = withoutContact(String(request.detail), contact);
        parcel.request = { state: 'ended', detail };
        await saveWriteDetail(work.manager, id, detail);
      });
    if (['preflight_failed', 'rejected', 'confirmed', 'closed'].includes(state))
      await noteEnd(work, request, state === 'confirmed' && evidence?.numbered_at !== undefined);
  }

  private close(request: LabelRequest, snapshot: LabelSnapshot, label: SallaLabel): Judgement<LabelEvidence> {
    const { readBackMs } = this.tracking;
    const stored = request.evidence as LabelEvidence;
    const numbered_at = isVoid(label) ? undefined : (stored.numbered_at ?? Date.now());
    const evidence = { ...stored, numbered_at, shipment_id: label.sighting.id };
    // The file to print may follow the number, and some carriers never give one.
    const linkWaitMs = label.url_read_failed ? TIMEOUT_FACTOR * readBackMs : readBackMs;
    if (label.url === null && request.state === 'reconciling' && Date.now() - (numbered_at ?? 0) < linkWaitMs)
      return { verdict: 'waiting', evidence, inMs: readBackMs / 4 };
    const isStores =
      request.reply !== 'accepted' && label.is_from_dashboard && label.marker !== stored.marker;
    takeLabel(snapshot, label, !isStores);
    return { verdict: 'confirmed', evidence, detail: `Salla shows shipment ${label.sighting.id}` };
  }

  /** What can be told without a call to Salla. */
  private async whyNotNow({ id, store_id, intent, created_at }: LabelRequest): Promise<Wait | null> {
    const { manager } = this.database;
    if (!wantsSallaLabel(await findParcel(manager, store_id, intent.parcel_id)))
      return { waitsFor: WITHDRAWN, inMs: 0 };
    const waitsFor = await this.tracking.whyNotNow(store_id);
    if (waitsFor) return { waitsFor, inMs: freeRestMs(created_at, this.tracking.readBackMs) };
    if (!(await isQueueing(manager, store_id))) return null;
    const inMs = await this.database.transaction(async (locked) =>
      takeTurn(locked, await lockStore(locked, store_id), id),
    );
    return inMs > 0 ? { waitsFor: QUEUED, inMs } : null;
  }

  private fail(work: UnitOfWork, { store_id, because }: LabelRequest, why: string): Promise<void> {
    return noteFailure(work, store_id, why, this.tracking.readBackMs, because);
  }
}
