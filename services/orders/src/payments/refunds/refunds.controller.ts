import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  OrderPath,
  orThrow,
  type Page,
  PreviewQuery,
  Problem,
  type RepeatRule,
  requirePermission,
  RequirePermission,
  StorePath,
  toPage,
  unlessRepeated,
  UuidPath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { DataSource, type EntityManager } from 'typeorm';
import type { RefundWrite } from '../../channels/salla/refunds/judge-refund';
import { SallaRefunds } from '../../channels/salla/refunds/salla-refunds';
import { type CommandContext, OrderCommands } from '../../commands/order-commands';
import { readCurrentOrder } from '../../lifecycle/current-order.store';
import type { AuditAction } from '../../order/audit-action';
import type { Journal } from '../journal/journal';
import { type Operation, type OperationView, showOperation } from '../journal/operation';
import { reviewOperation } from '../records/correct-journal';
import {
  findOperation,
  findRefund,
  listRefunds,
  type RefundView,
  showFound,
} from '../records/operations.store';
import { AskRefund, RefundsQuery, ReviewOperation } from '../records/payment-requests';
import { otherPartsOf } from '../refund-rules/refund-parts';
import { askRefund, Refunds } from './refunds';

const showRefund = (orderId: string, journal: Journal, refund: Operation): RefundView => ({
  ...showOperation(orderId, refund),
  other_parts: otherPartsOf(journal, refund).map((part) => showOperation(orderId, part)),
});

const sameRefund = (manager: EntityManager, path: OrderPath, body: AskRefund): RepeatRule<RefundView> => ({
  store: path.store,
  subject: 'refund',
  content: [path.id, body],
  idOf: ({ id }) => id,
  async stands(id) {
    const refund = await findRefund(manager, { store: path.store, id });
    return [refund, ...refund.other_parts].some(({ state }) => state !== 'failed' && state !== 'declined');
  },
});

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
  @RequirePermission('refunds.ask')
  @Post('orders/:id/refunds')
  async refund(
    @Param() path: OrderPath,
    @Query() { preview }: PreviewQuery,
    @Body() body: AskRefund,
    @Write() request: WriteRequest,
  ): Promise<RefundView> {
    const { caller, cause } = request;
    const { paid, expected_version } = body;
    const ref = { store_id: path.store, order_id: path.id };
    if (preview === 'true') {
      const current = await readCurrentOrder(this.database, ref);
      const { other_parts, ...first } = showRefund(
        path.id,
        current.context.journal,
        orThrow(askRefund(current, body, caller)),
      );
      const unsaved = { id: '', split_id: null };
      return { ...first, ...unsaved, other_parts: other_parts.map((part) => ({ ...part, ...unsaved })) };
    }
    // Recording one as paid skips approval, so it takes more than the permission to ask.
    if (paid) requirePermission(caller, 'payments.record');
    if (!paid && expected_version === undefined)
      throw Problem.of('field_required', { field: 'expected_version' });
    const asked = { ...ref, action: paid ? 'refund.recorded' : 'refund.asked', body, caller, cause } as const;
    return this.idempotency.run(request, (work) => {
      const ask = async (): Promise<RefundView> => {
        const { context, result } = await this.commands.run(work, asked, (command) =>
          this.refunds.askOrRecord(command, body),
        );
        return showRefund(path.id, context.journal, result);
      };
      // A paid one is known by its reference. Any other is checked before its version, so that a repeat is told of the first.
      return paid ? ask() : unlessRepeated(work.manager, request, sameRefund(work.manager, path, body), ask);
    });
  }

  @ApiOperation({ summary: "Approve another person's refund that is above the store's threshold" })
  @RequirePermission('refunds.approve')
  @Post('refunds/:id/approve')
  @HttpCode(200)
  approve(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RefundView> {
    return this.idempotency.run(request, (work) =>
      this.act(work, 'refund.approved', path, body, request, (command, refund) =>
        this.refunds.approve(command, refund),
      ),
    );
  }

  @ApiOperation({ summary: 'List the refunds that were asked of Sanad or recorded in it, newest first' })
  @RequirePermission('read')
  @Get('refunds')
  async list(@Param() { store }: StorePath, @Query() query: RefundsQuery): Promise<Page<OperationView>> {
    const rows = await listRefunds(this.database.manager, store, query);
    return toPage(rows, query.limit, ({ operation }) => operation.id, showFound);
  }

  @ApiOperation({ summary: 'Read a refund' })
  @RequirePermission('read')
  @Get('refunds/:id')
  read(@Param() path: UuidPath): Promise<RefundView> {
    return findRefund(this.database.manager, path);
  }

  @ApiOperation({
    summary: 'Withdraw a refund that awaits approval, is left to record, or has not been sent to Salla',
  })
  @RequirePermission('refunds.ask', 'refunds.approve')
  @Post('refunds/:id/cancel')
  @HttpCode(200)
  cancel(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<RefundView> {
    const { reason, actor = 'api' } = body;
    const detail = `It was cancelled: ${reason}`;
    return this.idempotency.run(request, async (work) => {
      const write = await this.lockWrite(work, path);
      if (write?.state !== 'prepared')
        return this.act(work, 'refund.withdrawn', path, body, request, ({ context }, refund) => {
          if (refund.state !== 'awaiting_approval' && refund.state !== 'to_record')
            throw Problem.of('refund_not_waiting', { id: path.id });
          const unapproved = otherPartsOf(context.journal, refund).filter(
            ({ state }) => state === 'awaiting_approval',
          );
          for (const part of [refund, ...unapproved]) context.journal.fail(part, 'failed', detail);
        });
      const step = { by: { actor, cause: request.cause } };
      await this.salla.writes.amend(work, write, { state: 'preflight_failed', detail, step });
      return findRefund(work.manager, path);
    });
  }

  @ApiOperation({ summary: 'Say what became of a refund whose outcome is unknown' })
  @RequirePermission('payments.record')
  @Post('refunds/:id/review')
  @HttpCode(200)
  reviewRefund(
    @Param() path: UuidPath,
    @Body() body: ReviewOperation,
    @Write() request: WriteRequest,
  ): Promise<RefundView> {
    return this.review(path, body, request);
  }

  @ApiOperation({ summary: 'Say what became of an authorization, capture or void whose outcome is unknown' })
  @RequirePermission('payments.record')
  @Post('payment-operations/:id/review')
  @HttpCode(200)
  review(
    @Param() path: UuidPath,
    @Body() body: ReviewOperation,
    @Write() request: WriteRequest,
  ): Promise<RefundView> {
    return this.idempotency.run(request, async (work) => {
      const write = await this.lockWrite(work, path);
      const view = await this.act(work, 'payment.reviewed', path, body, request, ({ context }, operation) =>
        reviewOperation(context.journal, operation, body),
      );
      if (write) await this.salla.writes.closeReviewed(work, write, body.reason);
      return view;
    });
  }

  /** Undefined unless it is a refund for Salla to make. */
  private async lockWrite(work: UnitOfWork, path: UuidPath): Promise<RefundWrite | undefined> {
    const { order_id, operation } = await findOperation(work.manager, path);
    // A write holds the id as text, and the path may have it in upper case.
    return this.salla.lock(work, { store_id: path.store, order_id }, operation.id);
  }

  private async act(
    work: UnitOfWork,
    action: AuditAction,
    path: UuidPath,
    body: WithReason,
    { caller, cause }: WriteRequest,
    act: (command: CommandContext, operation: Operation) => unknown,
  ): Promise<RefundView> {
    const { order_id, operation } = await findOperation(work.manager, path);
    await this.commands.run(
      work,
      { store_id: path.store, order_id, action, body, caller, cause },
      (command) =>
        act(command, command.context.journal.operations.find(({ id }) => id === operation.id) as Operation),
    );
    return findRefund(work.manager, path);
  }
}
