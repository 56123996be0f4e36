import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Caller,
  Calling,
  demand,
  demandLocation,
  fromCursor,
  Idempotency,
  may,
  Needs,
  OrderPath,
  type Page,
  Reasoned,
  StorePath,
  toPage,
  UUID,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { toMoney } from '@sanad/money';
import { DataSource } from 'typeorm';
import { decideReship } from '../core/decide-reship';
import type { Case, Return } from '../core/handling/handling';
import { showReturn } from '../core/handling/handling-view';
import { type Entry, orderWith, readStanding, selectEntries } from '../core/handling/read-case';
import { refundFor } from '../core/handling/return-refunds';
import { type Asked, OrderCommands, type Standing, type Turn } from '../core/order-commands';
import { Refunder } from '../core/refunder';
import { addOnce } from '../core/repeated-command';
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

const returnIn = ({ handling }: Case, id: string): Return =>
  handling.returns.find((one) => one.id === id.toLowerCase()) as Return;

function show({ its, version }: Standing, one: Return, caller: Caller) {
  const { id, total } = its.order;
  const { worth, due, unclear } = refundFor(its, one);
  const money = (minor: number) => total && toMoney({ minor, currency: total.currency });
  const isOwed = (one.resolution ?? 'refund') === 'refund';
  return {
    ...showReturn(id, one),
    ...(may(caller, 'read') && {
      worth: money(worth),
      refund_due: money(isOwed ? due : 0),
      earlier_refunds: money(isOwed ? unclear : 0),
    }),
    order_version: version,
    next_actions: stepsFor(one),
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
    private readonly refunder: Refunder,
  ) {}

  @ApiOperation({ summary: 'Open a return. Without `lines`, for all that has left and is in no other' })
  @Needs('returns.open')
  @Post('orders/:id/returns')
  open(
    @Param() { store, id }: OrderPath,
    @Body() body: OpenReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    const { caller, cause } = request;
    const asked = { store_id: store, order_id: id, action: 'return.open', body, caller, cause };
    return this.idempotency.run(request, async (work) => {
      const { result, ...standing } = await this.commands.run(work, asked, (turn) =>
        addOnce('return', request, turn, () => openReturn(turn, body)),
      );
      return show(standing, result, caller);
    });
  }

  @ApiOperation({ summary: 'List returns, newest first' })
  @Needs('read', 'returns.receive')
  @Get('returns')
  async list(
    @Param() { store }: StorePath,
    @Query() { state, cursor, limit }: ReturnsQuery,
    @Calling() { locations }: Caller,
  ): Promise<Page<ReturnType<typeof showReturn>>> {
    const rows = await this.database.query<Entry<Return>[]>(
      `${selectEntries('returns')} WHERE found.store_id = $1 AND ($2::text IS NULL OR found.state = $2)
         AND ($3::text[] IS NULL OR location IS NULL OR location = ANY ($3))
         AND ($4::uuid IS NULL OR found.id < $4) ORDER BY found.id DESC LIMIT $5`,
      [store, state, locations, fromCursor(cursor, UUID), limit + 1],
    );
    return toPage(
      rows,
      limit,
      ({ one }) => one.id,
      ({ order_id, one }) => showReturn(order_id, one),
    );
  }

  @ApiOperation({ summary: 'Read a return, with what is due for it and what may be done' })
  @Needs('read', 'returns.receive')
  @Get('returns/:id')
  async read(@Param() path: UuidPath, @Calling() caller: Caller): Promise<ReturnView> {
    const standing = await readStanding(
      this.database,
      await orderWith(this.database.manager, 'return', path),
    );
    const one = returnIn(standing.its, path.id);
    if (one.location) demandLocation(caller, one.location);
    return show(standing, one, caller);
  }

  @ApiOperation({ summary: 'Approve it' })
  @Needs('returns.decide')
  @Post('returns/:id/approve')
  @HttpCode(200)
  approve(@Param() path: UuidPath, @Body() body: Noted, @Write() request: WriteRequest): Promise<ReturnView> {
    return this.step('approve', path, body, request, (one) => (one.approved = true));
  }

  @ApiOperation({ summary: 'Reject it' })
  @Needs('returns.decide')
  @Post('returns/:id/reject')
  @HttpCode(200)
  reject(
    @Param() path: UuidPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('reject', path, body, request, (one) => (one.ended = 'rejected'));
  }

  @ApiOperation({ summary: 'Withdraw one of which nothing has arrived' })
  @Needs('returns.open')
  @Post('returns/:id/withdraw')
  @HttpCode(200)
  withdraw(
    @Param() path: UuidPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('withdraw', path, body, request, (one) => (one.ended = 'withdrawn'));
  }

  @ApiOperation({ summary: 'Say what has arrived so far, or correct that. Without `lines`, all of it' })
  @Needs('returns.receive')
  @Post('returns/:id/receive')
  @HttpCode(200)
  receive(
    @Param() path: UuidPath,
    @Body() body: ReceiveReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    demandLocation(request.caller, body.location);
    return this.step('receive', path, body, request, (one, { its }) => receive(its, one, body));
  }

  @ApiOperation({ summary: 'Restock or write off the units that have arrived' })
  @Needs('returns.receive')
  @Post('returns/:id/inspect')
  @HttpCode(200)
  inspect(
    @Param() path: UuidPath,
    @Body() body: InspectReturn,
    @Write() request: WriteRequest,
  ): Promise<ReturnView> {
    return this.step('inspect', path, body, request, (one, { its }) => inspect(its, one, body));
  }

  @ApiOperation({ summary: 'Refund or replace the units that have arrived, and close it' })
  @Needs('returns.decide')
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
      demand(request.caller, resolution === 'refund' ? 'refunds.ask' : 'orders.reship');
    return this.step(
      'settle',
      path,
      { reason, actor, override, expected_version },
      request,
      async (one, turn) => {
        const { its } = turn;
        if (resolution === 'refund') {
          const already_refunded = alreadyRefunded(its, one, body.already_refunded);
          const refund = refundToAsk(its, one, already_refunded);
          if (refund) one.refund_id = (await this.refunder.ask(turn, refund)).id;
          one.settlement = { at: its.now, already_refunded };
        }
        if (resolution === 'replace') {
          // A customer who has had the goods has paid for them.
          const paid = its.order.total && !one.undelivered ? { ...its.order.total, amount: '0' } : undefined;
          one.reship_id = decideReship(turn, {
            units: one.received,
            location,
            collect: collect ?? paid,
            override,
          }).id;
        }
        Object.assign(one, { ended: 'completed', resolution });
      },
    );
  }

  private step(
    step: ReturnStep,
    path: UuidPath,
    body: Asked['body'],
    request: WriteRequest,
    act: (one: Return, turn: Turn) => unknown,
  ): Promise<ReturnView> {
    const { caller, cause } = request;
    return this.idempotency.run(request, async (work) => {
      const asked = {
        ...(await orderWith(work.manager, 'return', path)),
        action: `return.${step}`,
        body,
        caller,
        cause,
      };
      const standing = await this.commands.run(work, asked, (turn) => {
        const one = returnIn(turn.its, path.id);
        if (one.location) demandLocation(caller, one.location);
        checkStep(one, step);
        return act(one, turn);
      });
      return show(standing, returnIn(standing.its, path.id), caller);
    });
  }
}
