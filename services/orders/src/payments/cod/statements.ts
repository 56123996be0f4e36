import { Injectable } from '@nestjs/common';
import { activityOf } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { type ChangedOrder, OrderRecomputer } from '../../lifecycle/order-recomputer';
import { StoreCopy } from '../../order/store-copy.entity';
import { COD_POLICY } from './cod-policy';
import { sumOverdueCash } from './cod.store';
import { listedUndeliveredAfter, outcomeFor, postLine, statementsIn } from './match-line';
import {
  findLinesWithWaybills,
  findUnmatchedLine,
  findUnmatchedLines,
  reissuedBy,
  saveLineOutcomes,
  settleShortLines,
  type Statement,
  tryLockStatement,
} from './statements.store';

const OVERDUE_POLL_MS = 60_000;

/** Matches carriers' statements to orders, and watches for cash that stays with a carrier. */
@Injectable()
export class Statements {
  readonly matcher: Job;
  readonly watch: Job;

  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly orders: OrderRecomputer,
    jobs: Jobs,
  ) {
    this.matcher = jobs.start('statements', () => this.matchNext(), {
      pollMs: 2_000,
      activity: activityOf(database),
    });
    this.watch = jobs.start('overdue cash', () => this.reportOverdue(), { pollMs: OVERDUE_POLL_MS });
  }

  private async matchNext(): Promise<boolean> {
    const unmatched = await findUnmatchedLines(this.database.manager, this.matcher);
    const id = unmatched[0]?.statement_id;
    if (!id) return false;
    return this.outbox.transaction(async (work) => {
      const statement = await tryLockStatement(work.manager, id);
      if (!statement) return false;
      await this.matcher.runBatchWithin(
        work,
        unmatched.flatMap(({ statement_id, seq }) => (statement_id === id ? seq : [])),
        (seq) => ({ store_id: statement.store_id, subject: `statement:${id}:line:${seq}` }),
        (part, seqs) => this.match(part, statement, seqs),
      );
      await this.finishIfMatched(work, statement);
      return true;
    });
  }

  private async match(work: UnitOfWork, statement: Statement, seqs: number[]): Promise<void> {
    const { manager } = work;
    const { id, store_id, actor } = statement;
    const lines = await findLinesWithWaybills(manager, id, store_id, seqs);
    const refOf = (order_id: string) => ({ store_id, order_id });
    const batch = await OrderBatch.open(
      work,
      lines.flatMap(({ waybills }) => waybills.map(({ order_id }) => refOf(order_id))),
    );
    const earlierStatements = lines.flatMap(({ waybills }) =>
      waybills.flatMap(({ order_id }) => statementsIn(batch.journal(refOf(order_id)))),
    );
    const source = {
      actor,
      statement: id,
      reissues: await reissuedBy(manager, statement, earlierStatements),
    };
    const cause = firstCause(id);
    const touched: ChangedOrder[] = [];
    for (const line of lines) {
      const orderIds = new Set(line.waybills.map(({ order_id }) => order_id));
      const [ref, another] = [...orderIds].map(refOf).filter((candidate) => batch.current(candidate));
      if (!ref || another) {
        line.outcome = ref ? 'ambiguous' : 'unknown';
        continue;
      }
      const { snapshot, handling } = batch.getOrFail(ref);
      line.order_id = ref.order_id;
      // The way back can have the same waybill as the way out.
      const isReturn =
        line.waybills.every(({ is_return }) => is_return) && line.delivered && Number(line.amount) > 0;
      line.outcome = isReturn ? 'wrong_parcel' : postLine(batch.journal(ref), snapshot, line, source);
      const isUndelivered = line.outcome === 'not_delivered' && snapshot.payment_method === 'cod';
      if (isUndelivered || handling?.listed_undelivered) {
        const changed = (await batch.contextForUpdate(ref)).handling;
        changed.listed_undelivered = listedUndeliveredAfter(changed.listed_undelivered, line);
      }
      const action = isUndelivered ? 'cod.not_delivered' : 'cod.remitted';
      if (isUndelivered || !line.outcome)
        touched.push({ ...ref, audit: { actor, action, source: 'statement', stamp: null, cause } });
    }
    await this.orders.recompute(batch, touched);

    const updates = lines.map(({ seq, order_id, outcome }) => {
      const order = order_id === null ? undefined : batch.getOrFail(refOf(order_id)).snapshot;
      return {
        seq,
        order_id,
        outcome: outcome ?? (order && outcomeFor(order)),
        expected: order?.payments?.cod?.amount.amount,
      };
    });
    await saveLineOutcomes(manager, id, updates);
  }

  /** An order's later parcel may have made up what its first line lacked. */
  private async finishIfMatched(work: UnitOfWork, { id, store_id }: Statement): Promise<void> {
    const left = await findUnmatchedLine(work.manager, id);
    if (left.length > 0) return;
    await settleShortLines(work.manager, id, store_id);
    work.afterCommit(() => this.watch.wake());
  }

  private async reportOverdue(): Promise<boolean> {
    const stores = await this.database.manager.find(StoreCopy, { select: { id: true } });
    return this.watch.runEach(
      stores.map(({ id }) => id),
      storeTask,
      (id) =>
        this.outbox.transaction(async (work) => {
          const { overdue_days } = await COD_POLICY.read(work.manager, id);
          const sums = await sumOverdueCash(work.manager, id, overdue_days);
          const detail = `Carriers have kept cash for over ${overdue_days} days: ${sums.map(({ sum }) => sum).join(', ')}`;
          const overdue = { kind: 'cod_overdue', subject: `store:${id}`, severity: 'warning' } as const;
          await reviseFindings(
            work,
            id,
            [{ ...overdue, detail: sums.length > 0 ? detail : null }],
            firstCause(),
          );
        }),
    );
  }
}
