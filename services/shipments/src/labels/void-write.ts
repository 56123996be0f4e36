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
import { cancelLabel, SallaFailure } from '@sanad/salla';
import { PAUSED, restMs } from '../custody/salla/waits';
import { freeRestMs, type LabelContext, TIMEOUT_FACTOR } from './label-context';
import { isVoid, type LabelSnapshot } from './label-rules';
import { type Claim, isInUse, shipmentOf } from './parcel';

export interface VoidIntent {
  parcel_id: string;
  shipment_id: string;
}

export interface VoidEvidence {
  attempts: number;
  /** Salla's 422 to the last of them. */
  refusal: string | null;
}

type Voiding = RemoteWrite<VoidIntent, VoidEvidence>;

const MAX_ATTEMPTS = 3;

function evidenceOf({ evidence, reply, sent_at, detail }: Voiding): VoidEvidence {
  const { attempts = 0, refusal = null } = evidence ?? {};
  return { attempts, refusal: refusal ?? (reply === 'rejected' && sent_at ? detail : null) };
}

const claimOf = ({ parcel }: LabelSnapshot, { intent }: Voiding): Claim =>
  parcel.claims.find(({ shipment_id }) => shipment_id === intent.shipment_id) as Claim;

const isCancelled = ({ labels }: LabelSnapshot, { intent }: Voiding): boolean =>
  labels.some((label) => label.sighting.id === intent.shipment_id && isVoid(label));

/** What is particular to cancelling a label that Sanad asked for. */
export class VoidWrite implements WriteFeature<VoidIntent, VoidEvidence> {
  readonly kind = 'label_void';
  readonly subjectType = 'order';
  readonly inTurn = false;
  readonly isIdempotent = true;

  constructor(private readonly tracking: LabelContext) {}

  async preflight(write: Voiding, lease: Lease): Promise<Decide<Preflight<VoidEvidence>>> {
    const { tracking } = this;
    const read = (await tracking.whyNotNow(write.store_id)) ?? (await tracking.read(write, lease));
    const evidence = evidenceOf(write);
    return (work) =>
      tracking.amend(work, write, Array.isArray(read) ? read : [], (snapshot) => {
        const claim = claimOf(snapshot, write);
        const shipment = shipmentOf(claim, snapshot.order.shipments);
        if (shipment && isInUse(shipment, snapshot.order)) {
          claim.voiding = null;
          return { refused: 'A parcel has it after all', evidence };
        }
        if (!Array.isArray(read)) {
          const waitsFor = read instanceof SallaFailure ? read.message : read;
          this.noteWait(claim, write, waitsFor);
          const rest = read instanceof SallaFailure ? restMs : freeRestMs;
          return { waitsFor, evidence, inMs: rest(write.created_at, tracking.readBackMs) };
        }
        if (isCancelled(snapshot, write)) return { needless: 'Salla has it as cancelled', evidence };
        const refused =
          evidence.refusal ?? (shipment?.snapshot.has_left ? 'The carrier has the parcel' : null);
        if (refused !== null) {
          claim.voiding = { is_open: false, trouble: refused };
          return { refused, evidence };
        }
        return { call: cancelLabel(claim.shipment_id), evidence };
      });
  }

  async judge(write: Voiding, lease: Lease): Promise<Decide<Judgement<VoidEvidence>>> {
    const { tracking } = this;
    const read = await tracking.read(write, lease);
    const [evidence, sentAt] = [evidenceOf(write), write.sent_at as Date];
    return (work) =>
      tracking.amend(work, write, Array.isArray(read) ? read : [], (snapshot) => {
        if (isCancelled(snapshot, write)) return { verdict: 'confirmed', evidence };
        if (read instanceof SallaFailure) this.noteWait(claimOf(snapshot, write), write, read.message);
        const isAccepted = write.reply === 'accepted';
        const isEarly =
          Date.now() - sentAt.getTime() < (isAccepted ? TIMEOUT_FACTOR : 1) * tracking.readBackMs;
        if (isEarly || read instanceof SallaFailure)
          return { verdict: 'waiting', evidence, inMs: restMs(sentAt, tracking.readBackMs) };
        const tried = { ...evidence, attempts: evidence.attempts + 1 };
        if (!isAccepted && tried.attempts < MAX_ATTEMPTS)
          return { verdict: 'missing', evidence: tried, inMs: 0 };
        const detail = isAccepted
          ? 'Salla accepted that, and does not show it'
          : `Salla applied none of ${MAX_ATTEMPTS} attempts`;
        claimOf(snapshot, write).voiding = { is_open: false, trouble: detail };
        return { verdict: 'overdue', evidence: tried, detail };
      });
  }

  async follow(work: UnitOfWork, write: Voiding, { attempt }: WriteTransition): Promise<void> {
    const lacking = attempt?.outcome === 'not_sent' && attempt.lacksScope ? attempt.cause : null;
    if (lacking === null && write.state !== 'rejected' && write.state !== 'confirmed') return;
    await this.tracking.amend(work, write, [], (snapshot) => {
      const ended =
        write.state === 'confirmed' ? 'Salla showed it as cancelled, and no longer does' : write.detail;
      claimOf(snapshot, write).voiding = { is_open: lacking !== null, trouble: lacking ?? ended };
    });
  }

  private noteWait(claim: Claim, { created_at }: Voiding, why: string): void {
    const isStuck =
      why !== PAUSED && Date.now() - created_at.getTime() > TIMEOUT_FACTOR * this.tracking.readBackMs;
    claim.voiding = { is_open: true, trouble: isStuck ? why : null };
  }
}
