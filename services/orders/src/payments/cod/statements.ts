import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { activityOf, rowSet } from '@sanad/database';
import { type Job, Jobs, storeTask } from '@sanad/jobs';
import { BATCH_RECORDS, firstCause, Outbox, reviseFindings, type UnitOfWork } from '@sanad/messaging';
import { DataSource, type EntityManager } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { type ChangedOrder, OrderRecomputer } from '../../lifecycle/order-recomputer';
import { COD_POLICY, isOverdue, OUTSTANDING } from './cod-policy';
import { type Line, listedUndeliveredAfter, outcomeFor, postLine, statementsIn } from './match-line';

const OVERDUE_POLL_MS = 60_000;

export interface Statement {
  id: string;
  store_id: string;
  name: string | null;
  actor: string;
  imported_at: Date;
}

interface Waybill {
  order_id: string;
  /** Null if no shipment has it. */
  is_return: boolean | null;
}

/** Those of the earlier statements that this one repeats whole, including a line that was paid in full. */
async function reissuedBy(manager: EntityManager, { id }: Statement, earlier: string[]): Promise<string[]> {
  const others = [...new Set(earlier)].filter((other) => other !== id);
  if (others.length === 0) return [];
  const rows = await manager.query<{ statement_id: string }[]>(
    `SELECT statement_id FROM cod_lines
     LEFT JOIN (SELECT DISTINCT key, amount, true AS is_repeated FROM cod_lines WHERE statement_id = $1) AS later USING (key, amount)
     WHERE statement_id = ANY ($2) GROUP BY statement_id
     HAVING bool_and(is_repeated IS NOT NULL) AND bool_or(outcome = 'matched')`,
    [id, others],
  );
  return rows.map(({ statement_id }) => statement_id);
}

/** Matches carriers' statements to orders, and watches for cash that stays with a carrier. */
@Injectable()
export class Statements implements OnModuleDestroy {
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

  async onModuleDestroy(): Promise<void> {
    await Promise.all([this.matcher.stop(), this.watch.stop()]);
  }

  private async matchNext(): Promise<boolean> {
    const unmatched = await this.database.query<{ store_id: string; statement_id: string; seq: number }[]>(
      `SELECT store_id, statement_id, seq FROM cod_lines JOIN cod_statements ON id = statement_id
       WHERE outcome IS NULL AND ${this.matcher.notWaiting('store_id', `'statement:' || statement_id || ':line:' || seq`)}
       ORDER BY statement_id, seq LIMIT ${BATCH_RECORDS}`,
    );
    const id = unmatched[0]?.statement_id;
    if (!id) return false;
    return this.outbox.transaction(async (work) => {
      const [statement] = await work.manager.query<Statement[]>(
        'SELECT * FROM cod_statements WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED',
        [id],
      );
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
    const lines = await manager.query<(Line & { waybills: Waybill[] })[]>(
      `SELECT *, ARRAY(
         SELECT json_build_object('order_id', order_id, 'is_return', (
           SELECT parcel ->> 'direction' = 'return' FROM parcels
           WHERE (store_id, order_id, id) = ($2, named.order_id, named.subject_id)
         )) FROM outside_references AS named WHERE store_id = $2 AND key = cod_lines.key AND type = 'waybill'
       ) AS waybills FROM cod_lines WHERE statement_id = $1 AND outcome IS NULL AND seq = ANY ($3) ORDER BY seq`,
      [id, store_id, seqs],
    );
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
    const rows = rowSet({ seq: 'int', order_id: 'text', outcome: 'text', expected: 'text' }, updates, 2);
    await manager.query(
      `UPDATE cod_lines SET order_id = v.order_id, outcome = v.outcome, expected = v.expected FROM (${rows.select}) AS v
       WHERE statement_id = $1 AND cod_lines.seq = v.seq`,
      [id, ...rows.parameters],
    );
  }

  /** An order's later parcel may have made up what its first line lacked. */
  private async finishIfMatched(work: UnitOfWork, { id, store_id }: Statement): Promise<void> {
    const left = await work.manager.query<unknown[]>(
      'SELECT FROM cod_lines WHERE statement_id = $1 AND outcome IS NULL LIMIT 1',
      [id],
    );
    if (left.length > 0) return;
    await work.manager.query(
      `UPDATE cod_lines SET outcome = CASE WHEN ${OUTSTANDING} = 0 THEN 'matched' ELSE 'over' END FROM orders
       WHERE statement_id = $1 AND outcome = 'short' AND orders.store_id = $2 AND orders.id = order_id AND cod = 'remitted'`,
      [id, store_id],
    );
    work.afterCommit(() => this.watch.wake());
  }

  private async reportOverdue(): Promise<boolean> {
    const stores = await this.database.query<{ id: string }[]>('SELECT id FROM store_copies');
    return this.watch.runEach(
      stores.map(({ id }) => id),
      storeTask,
      (id) =>
        this.outbox.transaction(async (work) => {
          const { overdue_days } = await COD_POLICY.read(work.manager, id);
          const sums = await work.manager.query<{ sum: string }[]>(
            `SELECT format('%s %s on %s orders', snapshot #>> '{total,currency}', sum(${OUTSTANDING}), count(*)) AS sum
           FROM orders WHERE store_id = $1 AND ${isOverdue('$2')} GROUP BY snapshot #>> '{total,currency}' ORDER BY 1`,
            [id, overdue_days],
          );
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
