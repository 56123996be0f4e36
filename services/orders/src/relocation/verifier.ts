import { Inject, Injectable } from '@nestjs/common';
import type { Lease } from '@sanad/leases';
import type { UnitOfWork } from '@sanad/messaging';
import type { Decide, Judgement } from '@sanad/remote-write';
import { DataSource } from 'typeorm';
import { OrderRow } from '../order/order.entity';
import { refOf } from '../order/orders.store';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import {
  compareAllocation,
  compareQuantities,
  compareQuantitiesOfMove,
  isClearlyUnmoved,
  takeSnapshot,
} from './compare-evidence';
import {
  evidenceOf,
  type EvidenceSnapshot,
  type Plan,
  type RelocationEvidence,
  type RelocationWrite,
} from './relocation';
import { isUnanswered, RelocationSources } from './relocation-sources';
import { addToRelocationLog, hasConfirmedLike } from './relocations.store';

const SHORTEST_REST_MS = 1_000;

interface SentRelocation {
  write: RelocationWrite;
  plan: Plan;
  baseline: EvidenceSnapshot;
  sentAt: Date;
}

/** Reads where an order is after its relocation was sent, whether Salla answered 200 or not at all. */
@Injectable()
export class Verifier {
  constructor(
    private readonly database: DataSource,
    private readonly sources: RelocationSources,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
  ) {}

  async run(write: RelocationWrite, lease: Lease): Promise<Decide<Judgement<RelocationEvidence>>> {
    const { plan, baseline } = evidenceOf(write);
    if (!plan || !baseline || !write.sent_at)
      throw new Error(`Relocation ${write.id} was sent with no baseline`);
    const sent = { write, plan, baseline, sentAt: write.sent_at };
    // Measured before the read, which may be queued: the read itself must come after the settling time.
    const waitedMs = Date.now() - sent.sentAt.getTime();
    const read = await this.read(sent, lease).catch(nullIfUnanswered);
    return (work) => this.decide(work, sent, read, waitedMs);
  }

  private async read(
    { write, plan, baseline, sentAt }: SentRelocation,
    { signal }: Lease,
  ): Promise<EvidenceSnapshot> {
    const { store_id, subject: id, intent } = write;
    const ref = refOf(write);
    const isFirst = evidenceOf(write).latest === null;
    // An order that had no shipment a moment ago is not worth the call.
    let allocation =
      isFirst && baseline.allocation.by === 'branch_filter'
        ? null
        : await this.sources.byShipments(ref, signal);
    if (!allocation) {
      const { snapshot } = await this.database.manager.findOneByOrFail(OrderRow, { store_id, id });
      allocation = await this.sources.byFilter(ref, snapshot, [intent.source, intent.destination], signal);
    }
    const coverage = await this.sources.coverage(store_id, [id]).catch(nullIfUnanswered);
    const read = takeSnapshot(write, plan, allocation, coverage);
    if (coverage && !isFirst && compareQuantities(baseline, read, sentAt.toISOString()) === null)
      await this.sources.askForSweep(store_id, coverage).catch(nullIfUnanswered);
    return read;
  }

  private async decide(
    work: UnitOfWork,
    sent: SentRelocation,
    latest: EvidenceSnapshot | null,
    waitedMs: number,
  ): Promise<Judgement<RelocationEvidence>> {
    const { write, plan, baseline, sentAt } = sent;
    const { settleMs } = this.settings;
    const before = evidenceOf(write);
    const evidence = { ...before };
    const hasSettled = waitedMs >= settleMs;
    // A failed read adds nothing to a relocation that is already overdue.
    if (!latest && write.state !== 'reconciling') return { verdict: 'waiting', evidence, inMs: waitedMs / 2 };
    if (latest) {
      const allocation_shows = compareAllocation(write.intent, plan, baseline.allocation, latest.allocation);
      const compareStock = allocation_shows === 'moved' ? compareQuantitiesOfMove : compareQuantities;
      const shows = {
        allocation_shows,
        quantities_show: compareStock(baseline, latest, sentAt.toISOString()),
      };
      const isProven =
        hasSettled && (await hasConfirmedLike(work.manager, write.store_id, latest.allocation.by, plan));
      Object.assign(evidence, shows, {
        latest,
        clearly_unmoved: isClearlyUnmoved(before, shows, { hasSettled, isProven }),
      });
      await addToRelocationLog(work, write, 'snapshot', { latest, ...shows });
    }
    if (evidence.allocation_shows === 'moved')
      return {
        verdict: 'confirmed',
        evidence: { ...evidence, moved: true },
        detail: `Salla shows the order at ${write.intent.destination}`,
      };

    // The delay doubles. After twice the settling time it goes to a person, even if Salla cannot be read.
    const restMs = Math.max(SHORTEST_REST_MS, waitedMs);
    const isSeenTwice = latest !== null && before.latest !== null;
    if (waitedMs < (isSeenTwice ? settleMs : 2 * settleMs))
      return {
        verdict: 'waiting',
        evidence,
        inMs: Math.min(restMs, hasSettled ? settleMs / 10 : settleMs - waitedMs),
      };
    // Trust Salla's 200 if the allocation is unclear. Keep checking if it shows the source, or could not be read.
    const presumed =
      write.state === 'reconciling' && write.reply === 'accepted' && evidence.allocation_shows === 'unclear';
    return {
      verdict: 'overdue',
      evidence: { ...evidence, presumed, moved: presumed || null },
      detail: explainOverdue(write, evidence),
      inMs: presumed ? undefined : restMs / 2,
    };
  }
}

function nullIfUnanswered(error: unknown): null {
  if (isUnanswered(error)) return null;
  throw error;
}

function explainOverdue(
  { reply, intent }: RelocationWrite,
  { allocation_shows, quantities_show, clearly_unmoved }: RelocationEvidence,
): string {
  const opening = reply === 'accepted' ? 'Salla accepted the relocation' : 'Salla gave no clear answer';
  if (allocation_shows !== 'unmoved') return `${opening}, and does not show whether the order has moved`;
  const doubt =
    clearly_unmoved || reply === 'accepted'
      ? ''
      : `, but the quantities ${quantities_show ? 'do not agree with that' : 'have not been read since'}`;
  return `${opening}, and still shows the order at ${intent.source}${doubt}`;
}
