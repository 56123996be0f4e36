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
import { Refusal } from '@sanad/refusals';
import { IsBoolean } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { lockOrders, shareStoreCopies } from '../order/orders.store';
import { whyNoSource } from '../routing/relocation-policy';
import { countUnlocated, openOrdersAt } from './orders-to-move.store';
import { planDrain, type PlannedMove, unitsToMove } from './plan-moves';
import { RelocationSources } from './relocation-sources';
import { Relocations } from './relocations';
import { unsettledRelocations } from './relocations.store';

const MAX_ORDERS = 2_000;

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
  /** Null in a preview. Pass it as `drain_id` to list the drain's relocations. */
  id: string | null;
  moves: (PlannedMove & { order_id: string; order_version: number })[];
  left: { order_id: string; why: string }[];
  /** Open orders whose branch is not known, and which may be at this one. */
  unlocated: number;
  /** The branch has more orders than one drain takes. */
  more: boolean;
}

@ApiTags('relocations')
@Controller('v1/stores/:store')
export class DrainsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
    private readonly sources: RelocationSources,
  ) {}

  @ApiOperation({
    summary: "Move a branch's open orders to the best other branches, oldest first",
    description:
      'Each move is its own relocation. Orders with an unsettled relocation are skipped, so a repeat is safe.',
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
        const unsettled = await unsettledRelocations(work.manager, store);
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
    const locations = (await this.sources.store(storeId)).locations ?? [];
    const source = locations.find(({ id }) => id === branch);
    if (whyNoSource(source))
      throw Problem.of('drain_branch_unusable', { field: 'branch', branch: source?.name ?? branch });
    const orders = await openOrdersAt(manager, storeId, branch, MAX_ORDERS + 1);
    const unlocated = await countUnlocated(manager, storeId);
    const orderIds = orders.map(({ id }) => id);
    const planner = await this.sources.planner(storeId, locations, orderIds);
    const view: DrainView = { id: null, moves: [], left: [], unlocated, more: orders.length > MAX_ORDERS };
    for (const order of orders.slice(0, MAX_ORDERS)) {
      const { id: order_id, version: order_version } = order;
      const wanted = unitsToMove(order, branch, planner.coverage);
      const moves = wanted instanceof Refusal ? wanted.detail : planDrain(planner, wanted, split);
      if (typeof moves === 'string') view.left.push({ order_id, why: moves });
      else view.moves.push(...moves.map((move) => ({ order_id, order_version, ...move })));
    }
    return view;
  }
}
