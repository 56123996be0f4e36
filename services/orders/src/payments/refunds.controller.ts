import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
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
import { DataSource, type EntityManager } from 'typeorm';
import type { Account } from '../core/journal/account';
import { accountOf } from '../core/journal/accounts.store';
import { isOpen, type Operation, type OperationView, showOperation } from '../core/journal/operation';
import { minorIn, refuseField } from '../core/money-fields';
import { OrderRow } from '../core/order.entity';
import { byRequest, Orders } from '../core/orders';
import { noSuchOrder } from '../core/orders.store';
import { decideRefund } from './decide-refund';
import { AskRefund, pastInstantOf, RefundsQuery, ReviewOperation } from './payment-requests';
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
    private readonly orders: Orders,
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
    if (preview === 'true') return this.preview(path, body);
    const { paid, actor, reason } = body;
    const touched = byRequest(path, paid ? 'refund.recorded' : 'refund.asked', {
      actor,
      reason,
      cause: request.cause,
    });
    return this.idempotency.run(request, (work) =>
      this.orders.change(work, touched, async (book, order) => {
        const account = book.account(touched);
        const earlier = repeated(account, body);
        if (earlier) return showOperation(path.id, earlier);
        account.mustHaveRoom();
        const refund = account.ask(decideRefund(order, account, body));
        if (paid)
          account.succeed(refund, {
            reference: paid.reference,
            occurred_at: pastInstantOf(paid.paid_at, 'paid.paid_at', work.now),
          });
        if (refund.via === 'salla') {
          const about = {
            store_id: path.store,
            subject: path.id,
            requested_by: refund.actor,
            because: request.cause,
          };
          await this.salla.writes.record(work, { ...about, intent: { refund_id: refund.id }, bulk: false });
          work.afterCommit(() => this.salla.writes.wake());
        }
        return showOperation(path.id, refund);
      }),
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

  @ApiOperation({ summary: 'Withdraw a refund that has not been sent to Salla' })
  @Needs('refunds.ask')
  @Post('refunds/:id/cancel')
  @HttpCode(200)
  cancel(
    @Param() path: UuidPath,
    @Body() { reason, actor = 'api' }: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<OperationView> {
    return this.idempotency.run(request, async (work) => {
      const { order_id } = await find(work.manager, path);
      const write = await this.salla.lock(work, { store_id: path.store, order_id }, path.id);
      if (write?.state !== 'prepared')
        throw new Problem(409, 'not_allowed', `Refund ${path.id} is not waiting to be sent to Salla`);
      const step = { by: { actor, cause: request.cause } };
      await this.salla.writes.amend(work, write, {
        state: 'preflight_failed',
        detail: `It was cancelled: ${reason}`,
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
    const { succeeded, reference, reason, actor = 'api' } = body;
    return this.idempotency.run(request, async (work) => {
      const { order_id } = await find(work.manager, path);
      const touched = byRequest({ store: path.store, id: order_id }, 'payment.reviewed', {
        actor,
        reason,
        cause: request.cause,
      });
      const write = await this.salla.lock(work, touched, path.id);
      await this.orders.change(work, touched, (book) => {
        const account = book.account(touched);
        const operation = account.operations.find(({ id }) => id === path.id.toLowerCase()) as Operation;
        if (operation.state !== 'unknown')
          throw new Problem(
            409,
            'not_allowed',
            `It is ${operation.state}${isOpen(operation) ? ', and may yet be answered' : ''}`,
          );
        if (succeeded)
          account.succeed(operation, {
            reference,
            occurred_at: operation.via === 'salla' ? (operation.sent_at ?? work.now) : work.now,
          });
        else account.fail(operation, 'failed', reason);
      });
      if (write)
        for (const state of ['reviewed', 'closed'] as const)
          await this.salla.writes.amend(work, write, { state, detail: reason });
      return show(await find(work.manager, path));
    });
  }

  private async preview({ store, id }: OrderPath, body: AskRefund): Promise<OperationView> {
    const ref = { store_id: store, order_id: id };
    const { manager } = this.database;
    const order = await manager.findOneBy(OrderRow, { store_id: store, id });
    if (!order) throw noSuchOrder(ref);
    const account = await accountOf(manager, ref);
    return { ...showOperation(id, account.ask(decideRefund(order.snapshot, account, body))), id: '' };
  }
}
