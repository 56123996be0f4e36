import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  demand,
  fromCursor,
  Idempotency,
  Needs,
  OrderPath,
  type Page,
  PreviewQuery,
  Problem,
  Reasoned,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { DataSource, type EntityManager } from 'typeorm';
import { readStanding } from '../core/handling/read-case';
import type { Account } from '../core/journal/account';
import { isOpen, type Operation, type OperationView, showOperation } from '../core/journal/operation';
import { minorIn, refuseField } from '../core/money-fields';
import { OrderCommands, type Turn } from '../core/order-commands';
import { pastInstantOf } from '../core/time-fields';
import { AskRefund, RefundsQuery, ReviewOperation } from './payment-requests';
import { askRefund, Refunds } from './refunds';
import { SallaRefunds } from './salla-refunds';

interface Found {
  order_id: string;
  operation: Operation;
  /** What its remote write waits for. */
  held_up: string | null;
}

const SELECT = `SELECT order_id, operation, (
  SELECT detail FROM remote_writes AS w WHERE (w.kind, w.store_id, w.subject) = ('refund', o.store_id, o.order_id)
    AND w.due_at IS NOT NULL AND w.state = 'prepared' AND w.intent ->> 'refund_id' = o.id::text
) AS held_up FROM payment_operations AS o WHERE store_id = $1`;

const show = ({ order_id, operation, held_up }: Found): OperationView =>
  showOperation(order_id, { ...operation, detail: held_up ?? operation.detail });

async function find(manager: EntityManager, { store, id }: UuidPath): Promise<Found> {
  const [found] = await manager.query<Found[]>(`${SELECT} AND id = $2`, [store, id]);
  if (!found) throw Problem.notFound(`refund or payment operation ${id}`);
  return found;
}

/** The one that has this reference already. */
function repeated({ operations, standing }: Account, { paid, amount }: AskRefund): Operation | undefined {
  const earlier = operations.find(
    ({ id, kind, reference }) =>
      kind === 'refund' && reference === paid?.reference && standing.some((entry) => entry.id === id),
  );
  if (earlier && amount && minorIn(earlier.currency, amount, 'amount') !== earlier.minor)
    throw refuseField('paid.reference', 'has been recorded with another amount');
  return earlier;
}

@ApiTags('payments')
@Controller('v1/stores/:store')
export class RefundsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly commands: OrderCommands,
    private readonly refunds: Refunds,
    private readonly salla: SallaRefunds,
  ) {}

  @ApiOperation({ summary: 'Refund an amount or some units, or record a refund that has been paid' })
  @Needs('refunds.ask')
  @Post('orders/:id/refunds')
  async refund(
    @Param() path: OrderPath,
    @Query() { preview }: PreviewQuery,
    @Body() body: AskRefund,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    const { caller, cause } = request;
    const { paid, expected_version } = body;
    const ref = { store_id: path.store, order_id: path.id };
    if (preview === 'true')
      return {
        ...showOperation(path.id, askRefund(await readStanding(this.database, ref), body, caller.id)),
        id: '',
      };
    // It needs no second person, so it is not for whoever may only ask.
    if (paid) demand(caller, 'payments.record');
    if (!paid && expected_version === undefined) throw refuseField('expected_version', 'must be given');
    const asked = { ...ref, action: paid ? 'refund.recorded' : 'refund.asked', body, caller, cause };
    return this.idempotency.run(request, async (work) => {
      const { result } = await this.commands.run(work, asked, async (turn) => {
        const { account } = turn.its;
        const earlier = repeated(account, body);
        const refund = earlier ?? (await this.refunds.ask(turn, body));
        if (paid && !earlier)
          account.succeed(refund, {
            reference: paid.reference,
            occurred_at: pastInstantOf(paid.paid_at, 'paid.paid_at', work.now),
          });
        return refund;
      });
      return showOperation(path.id, result);
    });
  }

  @ApiOperation({ summary: "Approve another person's refund that is above the store's threshold" })
  @Needs('refunds.approve')
  @Post('refunds/:id/approve')
  @HttpCode(200)
  approve(
    @Param() path: UuidPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    return this.idempotency.run(request, (work) =>
      this.act(work, 'refund.approved', path, body, request, (turn, refund) =>
        this.refunds.approve(turn, refund),
      ),
    );
  }

  @ApiOperation({ summary: 'List the refunds that were asked of Sanad or recorded in it, newest first' })
  @Needs('read')
  @Get('refunds')
  async list(
    @Param() { store }: StorePath,
    @Query() { order_id, state, cursor, limit }: RefundsQuery,
  ): Promise<Page<OperationView>> {
    const rows = await this.database.query<Found[]>(
      `${SELECT} AND kind = 'refund' AND ($2::text IS NULL OR order_id = $2) AND ($3::text IS NULL OR state = $3)
         AND ($4::uuid IS NULL OR id < $4) ORDER BY id DESC LIMIT $5`,
      [store, order_id, state, fromCursor(cursor, UUID), limit + 1],
    );
    return toPage(rows, limit, ({ operation }) => operation.id, show);
  }

  @ApiOperation({ summary: 'Read a refund' })
  @Needs('read')
  @Get('refunds/:id')
  async read(@Param() path: UuidPath): Promise<OperationView> {
    return show(await find(this.database.manager, path));
  }

  @ApiOperation({ summary: 'Withdraw a refund that awaits approval, or has not been sent to Salla' })
  @Needs('refunds.ask', 'refunds.approve')
  @Post('refunds/:id/cancel')
  @HttpCode(200)
  cancel(
    @Param() path: UuidPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    const { reason, actor = 'api' } = body;
    const detail = `It was cancelled: ${reason}`;
    return this.idempotency.run(request, async (work) => {
      const { order_id } = await find(work.manager, path);
      const write = await this.salla.lock(work, { store_id: path.store, order_id }, path.id);
      if (write?.state !== 'prepared')
        return this.act(work, 'refund.withdrawn', path, body, request, ({ its }, refund) => {
          if (refund.state !== 'awaiting_approval')
            throw new Problem(
              409,
              'not_allowed',
              `Refund ${path.id} is not waiting to be approved or sent to Salla`,
            );
          its.account.fail(refund, 'failed', detail);
        });
      const step = { by: { actor, cause: request.cause } };
      await this.salla.writes.amend(work, write, {
        state: 'preflight_failed',
        detail,
        step,
      });
      return show(await find(work.manager, path));
    });
  }

  @ApiOperation({ summary: 'Say what became of a refund whose outcome is unknown' })
  @Needs('payments.record')
  @Post('refunds/:id/review')
  @HttpCode(200)
  reviewRefund(
    @Param() path: UuidPath,
    @Body() body: ReviewOperation,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    return this.review(path, body, request);
  }

  @ApiOperation({ summary: 'Say what became of an authorization, capture or void whose outcome is unknown' })
  @Needs('payments.record')
  @Post('payment-operations/:id/review')
  @HttpCode(200)
  review(
    @Param() path: UuidPath,
    @Body() body: ReviewOperation,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    const { succeeded, reference, reason } = body;
    return this.idempotency.run(request, async (work) => {
      const { order_id } = await find(work.manager, path);
      const write = await this.salla.lock(work, { store_id: path.store, order_id }, path.id);
      const view = await this.act(
        work,
        'payment.reviewed',
        path,
        body,
        request,
        ({ its: { account } }, operation) => {
          if (operation.state !== 'unknown')
            throw new Problem(
              409,
              'not_allowed',
              `It is ${operation.state}${isOpen(operation) ? ', and may yet be answered' : ''}`,
            );
          const occurred_at = operation.via === 'salla' ? (operation.sent_at ?? work.now) : work.now;
          if (succeeded) account.succeed(operation, { reference, occurred_at });
          else account.fail(operation, 'failed', reason);
        },
      );
      if (write) await this.salla.writes.closeReviewed(work, write, reason);
      return view;
    });
  }

  private async act(
    work: UnitOfWork,
    action: string,
    path: UuidPath,
    body: Reasoned,
    { caller, cause }: WriteRequest,
    act: (turn: Turn, operation: Operation) => unknown,
  ): Promise<OperationView> {
    const { order_id, operation } = await find(work.manager, path);
    await this.commands.run(work, { store_id: path.store, order_id, action, body, caller, cause }, (turn) =>
      act(turn, turn.its.account.operations.find(({ id }) => id === operation.id) as Operation),
    );
    return show(await find(work.manager, path));
  }
}
