import type { Lease } from '@sanad/leases';
import { reviseFindings, type UnitOfWork } from '@sanad/messaging';
import type { Decide, Judgement, Preflight, WriteFeature, WriteTransition } from '@sanad/remote-write';
import { SallaApi, SallaFailure, type ShipmentDetails } from '@sanad/salla';
import { sallaSender, type ServiceClient } from '@sanad/service-clients';
import type { DataSource } from 'typeorm';
import { byId } from '../../model/observation';
import type { ShipmentsSettings } from '../../shipments-settings';
import type { StoreCopies } from '../../stores/store-copies';
import {
  canCall,
  lockStore,
  markScopeRefused,
  readStoreCopy,
  type StoreCopy,
} from '../../stores/store-copy.store';
import type { Revision } from '../revision';
import { findTimesSent, shipmentsNamed, type StoredShipment } from '../shipments.store';
import { syncStateOf, type TimeCommand, type TimeEvidence, type TimeIntent } from './command';
import { RECHECKS_APART } from './read-policy';
import { askForReads } from './read-queue.store';
import { syncFindings } from './sync-findings';
import { checkBeforeSending, evidenceOf, judgeReadBack, type PickupTimeSnapshot } from './time-rules';
import { NO_TOKEN, orFailure, PAUSED, restMs } from './waits';

/** Multiples of `readBackMs`: by default, half an hour and a minute. */
const STUCK_AFTER = 90;
const SCOPE_REST = 3;

/** A wait that costs no call to Salla can be short. */
const LONGEST_FREE_REST_MS = 30_000;

const GONE = 'Salla has no such shipment';
const ENDS = ['preflight_failed', 'rejected', 'confirmed', 'accepted_unverified', 'exception'];

const ended = (
  command: TimeCommand,
  ending: TimeEvidence['ending'],
  refused: string,
): Preflight<TimeEvidence> => ({
  refused,
  evidence: { ...evidenceOf(command), ending },
});

function ifSuperseded(
  command: TimeCommand,
  stored: StoredShipment | undefined,
): Preflight<TimeEvidence> | null {
  const stands = stored?.times[command.intent.handover]?.command_id === command.id;
  return stands ? null : ended(command, 'superseded', 'It is no longer the time that stands');
}

/** What is particular to writing a shipment's pickup or delivery time. */
export class TimeWrite implements WriteFeature<TimeIntent, TimeEvidence> {
  readonly kind = 'shipment_time';
  readonly subjectType = 'shipment';
  readonly inTurn = true;
  readonly isIdempotent = true;

  constructor(
    private readonly revise: (work: UnitOfWork, store: StoreCopy) => Revision,
    private readonly database: DataSource,
    private readonly services: ServiceClient,
    private readonly copies: StoreCopies,
    private readonly settings: ShipmentsSettings,
  ) {}

  async preflight(command: TimeCommand, lease: Lease): Promise<Decide<Preflight<TimeEvidence>>> {
    const obstacle = await this.whyNotNow(command);
    const read = obstacle ?? (await this.read(command, lease));
    return async (work) => {
      const checked =
        read && 'sighting' in read ? await this.check(work, command, read) : this.withoutRead(command, read);
      if ('waitsFor' in checked && checked.waitsFor !== PAUSED)
        await this.reportIfStuck(work, command, checked.waitsFor);
      return checked;
    };
  }

  async judge(command: TimeCommand, lease: Lease): Promise<Decide<Judgement<TimeEvidence>>> {
    const read = await this.read(command, lease);
    const evidence = evidenceOf(command);
    return async (work) => {
      if (read === null) return { verdict: 'overdue', evidence, detail: GONE };
      if (!(read instanceof SallaFailure))
        return judgeReadBack(command, (await this.take(work, command, read)).snapshot);
      await this.reportIfStuck(work, command, read.message);
      return {
        verdict: 'waiting',
        evidence,
        detail: read.message,
        inMs: restMs(command.created_at, this.settings.readBackMs),
      };
    };
  }

  async follow(work: UnitOfWork, command: TimeCommand, { attempt }: WriteTransition): Promise<void> {
    if (attempt?.outcome === 'not_sent') {
      if (attempt.lacksScope) await markScopeRefused(work.manager, command.store_id);
      await this.reportIfStuck(work, command, attempt.cause);
    }
    if (!ENDS.includes(command.state)) return;
    // The fate of a time that no longer stands troubles nobody.
    const [stored] = await shipmentsNamed(work.manager, command.store_id, [byId(command.subject)]);
    const state = ifSuperseded(command, stored) ? 'superseded' : syncStateOf(command);
    const { readBackMs, recheckMs } = this.settings;
    const read = { kind: 'shipment', id: command.subject } as const;
    const unknownSince = command.sent_at?.toISOString();
    if (state === 'outcome_unknown')
      await askForReads(work.manager, command.store_id, [
        { ...read, inMs: STUCK_AFTER * readBackMs, unknownSince },
      ]);
    // A delivered parcel is not rechecked, so a time that is replaced in Salla afterwards would never be seen.
    if (state === 'observed_succeeded' && command.sent_at)
      await askForReads(work.manager, command.store_id, [{ ...read, inMs: RECHECKS_APART * recheckMs }]);
    await reviseFindings(
      work,
      command.store_id,
      syncFindings(command, state, command.detail),
      command.because,
    );
  }

  /** What can be told without a call to Salla. The switch is asked of its owner, as the copy may be behind. */
  private async whyNotNow(command: TimeCommand): Promise<Preflight<TimeEvidence> | null> {
    const { store_id, subject, intent } = command;
    const { readBackMs } = this.settings;
    const [stored] = await shipmentsNamed(this.database.manager, store_id, [byId(subject)]);
    const superseded = ifSuperseded(command, stored);
    if (superseded) return superseded;
    const { store } = await this.copies.fetch(store_id);
    const since = store.automation_since?.pickup ?? null;
    if (intent.accepted_at !== null && (since === null || since > intent.accepted_at))
      return ended(command, 'not_sent', 'The pickup switch went off before it was sent');
    const { scope_refused_at } = await readStoreCopy(this.database.manager, store_id);
    const lacksScope = Date.now() - (scope_refused_at?.getTime() ?? 0) < SCOPE_REST * readBackMs;
    const waitsFor =
      (store.writes_paused && PAUSED) ||
      (!canCall(store) && NO_TOKEN) ||
      (lacksScope && 'The app lacks the scope shipping.read_write');
    const inMs = Math.min(LONGEST_FREE_REST_MS, restMs(command.created_at, readBackMs));
    return waitsFor ? { waitsFor, evidence: evidenceOf(command), inMs } : null;
  }

  private read(
    { store_id, subject, bulk }: TimeCommand,
    { signal }: Lease,
  ): Promise<ShipmentDetails | SallaFailure | null> {
    const salla = new SallaApi(
      sallaSender(this.services, 'shipments', store_id),
      bulk ? 'historical' : 'reconciliation',
      { signal },
    );
    return orFailure(salla.shipment(subject));
  }

  private withoutRead(
    command: TimeCommand,
    cause: Preflight<TimeEvidence> | SallaFailure | null,
  ): Preflight<TimeEvidence> {
    if (cause === null) return ended(command, 'observed_failed', GONE);
    if (!(cause instanceof SallaFailure)) return cause;
    if (cause.kind === 'refused') return ended(command, 'observed_failed', cause.message);
    return {
      waitsFor: cause.message,
      evidence: evidenceOf(command),
      inMs: restMs(command.created_at, this.settings.readBackMs),
    };
  }

  private async check(
    work: UnitOfWork,
    command: TimeCommand,
    details: ShipmentDetails,
  ): Promise<Preflight<TimeEvidence>> {
    const { snapshot: snapshot, held } = await this.take(work, command, details);
    const ours = await findTimesSent(work.manager, command);
    return (
      ifSuperseded(command, held) ??
      checkBeforeSending(
        command,
        snapshot,
        held.facts,
        ours.map(({ at }) => at),
      )
    );
  }

  /** A read for a command is an observation like any other, and may itself change what stands. */
  private async take(
    work: UnitOfWork,
    command: TimeCommand,
    details: ShipmentDetails,
  ): Promise<{ snapshot: PickupTimeSnapshot; held: StoredShipment }> {
    const store = await lockStore(work.manager, command.store_id);
    const all = await this.revise(work, store).see(details.sighting, command.because).save();
    const revised = all.find(({ held }) => held.id === command.subject);
    if (!revised) throw new Error('A shipment that was just seen is not held');
    const snapshot = { details, policy: store.policy, now: work.now, readBackMs: this.settings.readBackMs };
    return { snapshot: snapshot, held: revised.held };
  }

  private async reportIfStuck(work: UnitOfWork, command: TimeCommand, why: string): Promise<void> {
    if (Date.now() - command.created_at.getTime() > STUCK_AFTER * this.settings.readBackMs)
      await reviseFindings(work, command.store_id, syncFindings(command, 'stuck', why), command.because);
  }
}
