import { Body, Controller, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  IsId,
  Optional,
  PreviewQuery,
  Problem,
  RequirePermission,
  StorePath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { IsBoolean } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { lockOrders, shareStoreCopies } from '../order/orders.store';
import { BARS, whyNoSource } from '../routing/relocation-policy';
import { planDrain, type PlannedMove } from './plan-drain';
import { Relocations } from './relocations';
import { type Row, survey, wantedOf } from './survey';
import { Witnesses } from './witnesses';

const MAX_ORDERS = 2_000;

const OPEN = `store_id = $1 AND snapshot ->> 'channel' IS NULL AND status IN ('awaiting_payment', 'under_review', 'in_progress', 'ready_to_ship', 'unknown')
  AND snapshot ->> 'activity' = 'open'`;

class Drain extends WithReason {
  @IsId('The branch to empty of open orders') branch!: string;

  @ApiPropertyOptional({
    type: Boolean,
    description: "Split an order that no one branch can fill. It needs Salla's multi-shipment feature",
  })
  @Optional()
  @IsBoolean()
  split?: boolean;
}

export interface DrainView {
  /** Null in a preview. Its commands are listed by it. */
  id: string | null;
  moves: (PlannedMove & { order_id: string; order_version: number })[];
  left: { order_id: string; why: string }[];
  /** Open orders whose branch is not known, and which may be at this one. */
  unlocated: number;
  /** It has more orders than one drain takes. */
  more: boolean;
}

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class DrainsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
    private readonly witnesses: Witnesses,
  ) {}

  @ApiOperation({
    summary: "Move a branch's open orders to the best other branches, oldest first",
    description:
      'Each move is a relocation of its own. An order that has one unsettled is left alone, so a repeat adds none.',
  })
  @RequirePermission('relocations.move')
  @Post('drains')
  drain(
    @Param() { store }: StorePath,
    @Query() { preview }: PreviewQuery,
    @Body() body: Drain,
    @Write() request: WriteRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<DrainView> {
    if (preview === 'true') {
      void reply.status(200);
      return this.plan(store, body);
    }
    const by = { actor: body.actor ?? 'api', cause: request.cause };
    return this.idempotency.runAfter(
      request,
      () => this.plan(store, body),
      async (work, plan) => {
        const refs = plan.moves.map(({ order_id }) => ({ store_id: store, order_id }));
        await shareStoreCopies(work.manager, [store]);
        await lockOrders(work.manager, refs);
        // Another drain may have taken some while this one was planned.
        const unsettled = await this.relocations.writes.select(work.manager, store, 'AND due_at IS NOT NULL');
        const taken = new Set(unsettled.map(({ subject }) => subject));
        const [id, moves] = [uuidv7(), plan.moves.filter(({ order_id }) => !taken.has(order_id))];
        for (const { order_id, order_version, destination, items } of moves) {
          const move = {
            source: body.branch,
            destination,
            items,
            reason: body.reason,
            expected_version: order_version,
          };
          const links = { operation_key: `drain:${id}:${order_id}:${destination}`, drain_id: id };
          await this.relocations.request(work, { store_id: store, order_id, ...move, ...links }, by);
        }
        return { ...plan, id, moves };
      },
    );
  }

  private async plan(storeId: string, { branch, split = false }: Drain): Promise<DrainView> {
    const { manager } = this.database;
    const locations = (await this.witnesses.store(storeId)).locations ?? [];
    const whyNot = whyNoSource(locations.find(({ id }) => id === branch));
    if (whyNot) throw Problem.invalidField('branch', `${branch} ${BARS[whyNot]}`);
    const orders = await manager.query<Row[]>(
      `SELECT id, version, snapshot, contact FROM orders WHERE ${OPEN}
         AND (snapshot ->> 'branch_id' = $2 OR (snapshot -> 'allocation')::jsonb @> jsonb_build_array(jsonb_build_object('branch_id', $2::text)))
         AND id NOT IN (SELECT subject FROM remote_writes WHERE kind = 'relocation' AND store_id = $1 AND due_at IS NOT NULL)
       ORDER BY listed_at, id LIMIT ${MAX_ORDERS + 1}`,
      [storeId, branch],
    );
    const [{ unlocated }] = await manager.query<[{ unlocated: number }]>(
      `SELECT count(*)::int AS unlocated FROM orders WHERE ${OPEN} AND snapshot ->> 'branch_id' IS NULL`,
      [storeId],
    );
    const { branches, cover } = await survey(manager, this.witnesses, storeId, locations, orders);
    const view: DrainView = { id: null, moves: [], left: [], unlocated, more: orders.length > MAX_ORDERS };
    for (const order of orders.slice(0, MAX_ORDERS)) {
      const wanted = wantedOf(order, branch, cover);
      const moves = typeof wanted === 'string' ? wanted : planDrain(branches, wanted, split);
      if (typeof moves === 'string') view.left.push({ order_id: order.id, why: moves });
      else
        view.moves.push(
          ...moves.map((move) => ({ order_id: order.id, order_version: order.version, ...move })),
        );
    }
    return view;
  }
}
