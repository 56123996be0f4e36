import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  OrderPath,
  type Page,
  requireLocation,
  requirePermission,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { toMoney } from '@sanad/money';
import { Refusal } from '@sanad/refusals';
import { DataSource } from 'typeorm';
import { addReship } from '../../commands/definitions/reship';
import { type CommandContext, type CommandRequest, OrderCommands } from '../../commands/order-commands';
import { addOnce } from '../../commands/repeated-command';
import { orderWith, readCurrentOrder } from '../../lifecycle/current-order.store';
import type { Return } from '../../order/handling';
import { Refunds } from '../../payments/refunds/refunds';
import { showReturn } from '../handling/handling-view';
import type { CurrentOrder, OrderContext } from '../handling/order-context';
import { refundFor } from '../handling/return-refunds';
import {
  alreadyRefunded,
  checkStep,
  inspect,
  openReturn,
  receive,
  refundToAsk,
  type ReturnStep,
  stepsFor,
} from './decide-return';
import {
  InspectReturn,
  Noted,
  OpenReturn,
  ReceiveReturn,
  ReturnsQuery,
  SettleReturn,
} from './return-requests';
import { listReturns } from './returns.store';

const returnIn = ({ handling }: OrderContext, id: string): Return =>
  handling.returns.find((orderReturn) => orderReturn.id === id.toLowerCase()) as Return;

function show({ context, version }: CurrentOrder, orderReturn: Return, caller: Caller) {
  const { id, total } = context.order;
  const { worth, due, unclear } = refundFor(context, orderReturn);
  const money = (minor: number) => total && toMoney({ minor, currency: total.currency });
  const isOwed = (orderReturn.resolution ?? 'refund') === 'refund';
  return {
    ...showReturn(id, orderReturn),
    ...(hasPermission(caller, 'read') && {
      worth: money(worth),
      refund_due: money(isOwed ? due : 0),
      earlier_refunds: money(isOwed ? unclear : 0),
    }),
    order_version: version,
    next_actions: stepsFor(orderReturn),
  };
}

export type ReturnView = ReturnType<typeof show>;

@ApiTags('returns')
@Controller('v1/stores/:store')
export class ReturnsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly commands: OrderCommands,
    private readonly refunds: Refunds,
  ) {}

  @ApiOperation({ summary: 'Open a return. Without `lines`, for all that has left and is in no other' })
  @RequirePermission('returns.open')
  @Post('orders/:id/returns')
  open(
    @Param() { store, id }: OrderPath,
    @Body() body: OpenReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    const { caller, cause } = request;
    const asked = { store_id: store, order_id: id, action: 'return.open', body, caller, cause } as const;
    return this.idempotency.run(request, async (work) => {
      const { result, ...current } = await this.commands.run(work, asked, (command) =>
        addOnce('return', request, command, () => openReturn(command, body)),
      );
      return show(current, result, caller);
    });
  }

  @ApiOperation({ summary: 'List returns, newest first' })
  @RequirePermission('read', 'returns.receive')
  @Get('returns')
  async list(
    @Param() { store }: StorePath,
    @Query() { state, cursor, limit }: ReturnsQuery,
    @CurrentCaller() { locations }: Caller,
  ): Promise<Page<ReturnType<typeof showReturn>>> {
    const rows = await listReturns(
      this.database.manager,
      store,
      state,
      locations,
      fromCursor(cursor, UUID),
      limit,
    );
    return toPage(
      rows,
      limit,
      ({ entry }) => entry.id,
      ({ order_id, entry }) => showReturn(order_id, entry),
    );
  }

  @ApiOperation({ summary: 'Read a return, with what is due for it and what may be done' })
  @RequirePermission('read', 'returns.receive')
  @Get('returns/:id')
  async read(@Param() path: UuidPath, @CurrentCaller() caller: Caller): Promise<ReturnView> {
    const current = await readCurrentOrder(
      this.database,
      await orderWith(this.database.manager, 'return', path),
    );
    const orderReturn = returnIn(current.context, path.id);
    if (orderReturn.location) requireLocation(caller, orderReturn.location);
    return show(current, orderReturn, caller);
  }

  @ApiOperation({ summary: 'Approve it' })
  @RequirePermission('returns.decide')
  @Post('returns/:id/approve')
  @HttpCode(200)
  approve(@Param() path: UuidPath, @Body() body: Noted, @Write() request: WriteRequest): Promise<ReturnView> {
    return this.step('approve', path, body, request, (orderReturn) => (orderReturn.approved = true));
  }

  @ApiOperation({ summary: 'Reject it' })
  @RequirePermission('returns.decide')
  @Post('returns/:id/reject')
  @HttpCode(200)
  reject(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('reject', path, body, request, (orderReturn) => (orderReturn.ended = 'rejected'));
  }

  @ApiOperation({ summary: 'Withdraw one of which nothing has arrived' })
  @RequirePermission('returns.open')
  @Post('returns/:id/withdraw')
  @HttpCode(200)
  withdraw(
    @Param() path: UuidPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('withdraw', path, body, request, (orderReturn) => (orderReturn.ended = 'withdrawn'));
  }

  @ApiOperation({ summary: 'Say what has arrived so far, or correct that. Without `lines`, all of it' })
  @RequirePermission('returns.receive')
  @Post('returns/:id/receive')
  @HttpCode(200)
  receive(
    @Param() path: UuidPath,
    @Body() body: ReceiveReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    requireLocation(request.caller, body.location);
    return this.step('receive', path, body, request, (orderReturn, { context }) =>
      receive(context, orderReturn, body),
    );
  }

  @ApiOperation({ summary: 'Restock or write off the units that have arrived' })
  @RequirePermission('returns.receive')
  @Post('returns/:id/inspect')
  @HttpCode(200)
  inspect(
    @Param() path: UuidPath,
    @Body() body: InspectReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('inspect', path, body, request, (orderReturn, { context }) =>
      inspect(context, orderReturn, body),
    );
  }

  @ApiOperation({ summary: 'Refund or replace the units that have arrived, and close it' })
  @RequirePermission('returns.decide')
  @Post('returns/:id/settle')
  @HttpCode(200)
  settle(
    @Param() path: UuidPath,
    @Body() body: SettleReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    const {
      resolution,
      reason = `Return ${path.id}`,
      actor,
      location,
      collect,
      override,
      expected_version,
    } = body;
    if (resolution !== 'none')
      requirePermission(request.caller, resolution === 'refund' ? 'refunds.ask' : 'orders.reship');
    return this.step(
      'settle',
      path,
      { reason, actor, override, expected_version },
      request,
      async (orderReturn, command) => {
        const { context } = command;
        if (resolution === 'refund') {
          const already_refunded = alreadyRefunded(context, orderReturn, body.already_refunded);
          if (already_refunded instanceof Refusal) return already_refunded;
          const refund = refundToAsk(context, orderReturn, already_refunded);
          if (refund) orderReturn.refund_id = (await this.refunds.ask(command, refund)).id;
          orderReturn.settlement = { at: context.now, already_refunded };
        }
        if (resolution === 'replace') {
          // A customer who has had the goods has paid for them.
          const paid =
            context.order.total && !orderReturn.undelivered
              ? { ...context.order.total, amount: '0' }
              : undefined;
          const reship = addReship(command, {
            units: orderReturn.received,
            location,
            collect: collect ?? paid,
            override,
          });
          if (reship instanceof Refusal) return reship;
          orderReturn.reship_id = reship.id;
        }
        Object.assign(orderReturn, { ended: 'completed', resolution });
      },
    );
  }

  private step(
    step: ReturnStep,
    path: UuidPath,
    body: CommandRequest['body'],
    request: WriteRequest,
    act: (orderReturn: Return, command: CommandContext) => unknown,
  ): Promise<ReturnView> {
    const { caller, cause } = request;
    return this.idempotency.run(request, async (work) => {
      const asked = {
        ...(await orderWith(work.manager, 'return', path)),
        action: `return.${step}`,
        body,
        caller,
        cause,
      } as const;
      const current = await this.commands.run(work, asked, (command) => {
        const orderReturn = returnIn(command.context, path.id);
        if (orderReturn.location) requireLocation(caller, orderReturn.location);
        return checkStep(orderReturn, step) ?? act(orderReturn, command);
      });
      return show(current, returnIn(current.context, path.id), caller);
    });
  }
}
