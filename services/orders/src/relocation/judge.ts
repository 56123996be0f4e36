import { Inject, Injectable } from '@nestjs/common';
import type { Lease } from '@sanad/leases';
import type { UnitOfWork } from '@sanad/messaging';
import type { Decide, Judgement } from '@sanad/remote-write';
import { DataSource, type EntityManager } from 'typeorm';
import { OrderRow } from '../order/order.entity';
import { refOf } from '../order/orders.store';
import { ORDERS_SETTINGS, type OrdersSettings } from '../orders-settings';
import { type Command, type Evidence, evidenceOf, type Look, type Plan } from './relocation';
import { addToLedger } from './relocation-ledger';
import { lookOf } from './take-look';
import { isClearlyUnmoved, weighAllocation, weighQuantities, weighQuantitiesOfMove } from './weigh-evidence';
import { isUnanswered, Witnesses } from './witnesses';

const SHORTEST_REST_MS = 1_000;

interface Sent {
  command: Command;
  plan: Plan;
  baseline: Look;
  sentAt: Date;
}

/** Reads where an order is since its relocation was sent, after a 200 and after silence alike. */
@Injectable()
export class Judge {
  constructor(
    private readonly database: DataSource,
    private readonly witnesses: Witnesses,
    @Inject(ORDERS_SETTINGS) private readonly settings: OrdersSettings,
  ) {}

  async run(command: Command, lease: Lease): Promise<Decide<Judgement<Evidence>>> {
    const { plan, baseline } = evidenceOf(command);
    if (!plan || !baseline || !command.sent_at)
      throw new Error(`Relocation ${command.id} was sent with no baseline`);
    const sent = { command, plan, baseline, sentAt: command.sent_at };
    // Taken before the read, which may wait for its turn: it is the read that must come after the settling time.
    const waitedMs = Date.now() - sent.sentAt.getTime();
    const look = await this.look(sent, lease).catch(nullIfUnanswered);
    return (work) => this.weigh(work, sent, look, waitedMs);
  }

  private async look({ command, plan, baseline, sentAt }: Sent, { signal }: Lease): Promise<Look> {
    const { store_id, subject: id, intent } = command;
    const ref = refOf(command);
    const isFirst = evidenceOf(command).latest === null;
    // An order that had no shipment a moment ago is not worth the call.
    let allocation =
      isFirst && baseline.allocation.by === 'branch_filter'
        ? null
        : await this.witnesses.byShipments(ref, signal);
    if (!allocation) {
      const { snapshot } = await this.database.manager.findOneByOrFail(OrderRow, { store_id, id });
      allocation = await this.witnesses.byFilter(ref, snapshot, [intent.source, intent.destination], signal);
    }
    const cover = await this.witnesses.cover(store_id, [id]).catch(nullIfUnanswered);
    const look = lookOf(command, plan, allocation, cover);
    if (cover && !isFirst && weighQuantities(baseline, look, sentAt.toISOString()) === null)
      await this.witnesses.askForSweep(store_id, cover).catch(nullIfUnanswered);
    return look;
  }

  private async weigh(
    work: UnitOfWork,
    sent: Sent,
    latest: Look | null,
    waitedMs: number,
  ): Promise<Judgement<Evidence>> {
    const { command, plan, baseline, sentAt } = sent;
    const { settleMs } = this.settings;
    const before = evidenceOf(command);
    const evidence = { ...before };
    const hasSettled = waitedMs >= settleMs;
    // A read that failed says nothing new of one that is only being looked for.
    if (!latest && command.state !== 'reconciling')
      return { verdict: 'waiting', evidence, inMs: waitedMs / 2 };
    if (latest) {
      const allocation_shows = weighAllocation(command.intent, plan, baseline.allocation, latest.allocation);
      const weighStock = allocation_shows === 'moved' ? weighQuantitiesOfMove : weighQuantities;
      const shows = { allocation_shows, quantities_show: weighStock(baseline, latest, sentAt.toISOString()) };
      const isProven = hasSettled && (await hasShownAMove(work.manager, sent, latest));
      Object.assign(evidence, shows, {
        latest,
        clearly_unmoved: isClearlyUnmoved(before, shows, { hasSettled, isProven }),
      });
      await addToLedger(work, command, 'snapshot', { latest, ...shows });
    }
    if (evidence.allocation_shows === 'moved')
      return {
        verdict: 'confirmed',
        evidence: { ...evidence, moved: true },
        detail: `Salla shows it at ${command.intent.destination}`,
      };

    // The rests double. Past twice the settling time, even a Salla that cannot be read no longer keeps it from a person.
    const restMs = Math.max(SHORTEST_REST_MS, waitedMs);
    const isSeenTwice = latest !== null && before.latest !== null;
    if (waitedMs < (isSeenTwice ? settleMs : 2 * settleMs))
      return {
        verdict: 'waiting',
        evidence,
        inMs: Math.min(restMs, hasSettled ? settleMs / 10 : settleMs - waitedMs),
      };
    // Salla's yes stands where it shows nothing. If it shows the source, or could not be read, it is still looked for.
    const presumed =
      command.state === 'reconciling' &&
      command.reply === 'accepted' &&
      evidence.allocation_shows === 'unclear';
    return {
      verdict: 'overdue',
      evidence: { ...evidence, presumed, moved: presumed || null },
      detail: summaryOf(command, evidence),
      inMs: presumed ? undefined : restMs / 2,
    };
  }
}

function nullIfUnanswered(error: unknown): null {
  if (isUnanswered(error)) return null;
  throw error;
}

/** Whether this witness has confirmed a move of this shape in this store. */
async function hasShownAMove(
  manager: EntityManager,
  { command, plan }: Sent,
  { allocation }: Look,
): Promise<boolean> {
  const found = await manager.query<unknown[]>(
    `SELECT FROM remote_writes WHERE store_id = $1 AND kind = 'relocation' AND state = 'confirmed'
       AND evidence #>> '{latest,allocation,by}' = $2 AND (evidence #>> '{plan,empties}')::boolean = $3 LIMIT 1`,
    [command.store_id, allocation.by, plan.empties],
  );
  return found.length > 0;
}

function summaryOf(
  { reply, intent }: Command,
  { allocation_shows, quantities_show, clearly_unmoved }: Evidence,
): string {
  const opening = reply === 'accepted' ? 'Salla accepted it' : 'Salla gave no clear answer';
  if (allocation_shows !== 'unmoved') return `${opening}, and does not show whether the order has moved`;
  const doubt =
    clearly_unmoved || reply === 'accepted'
      ? ''
      : `, but the quantities ${quantities_show ? 'do not bear that out' : 'have not been read since'}`;
  return `${opening}, and still shows the order at ${intent.source}${doubt}`;
}
