import { Body, Controller, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  OrderPath,
  Problem,
  requirePermission,
  RequirePermission,
  StorePath,
  type Versioned,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { OrderBatch } from '../../lifecycle/order-batch';
import { changedByRequest } from '../../lifecycle/order-recomputer';
import { StoreCopies } from '../../lifecycle/store-copies';
import type { OrderView } from '../../order/order-view';
import { type Contact, OrderRow } from '../../order/order.entity';
import { keyOf, noSuchOrder } from '../../order/orders.store';
import { isSilent, peersOf } from '../../order/peers.store';
import { StoreCopy } from '../../order/store-copy.entity';
import { journalOf } from '../../payments/journal/journal.store';
import { refuseUnknownLocations } from '../../routing/listed-locations';
import { PLACEMENT_POLICY, type PlacementPolicy } from '../../routing/placement-policy';
import { Intake } from './intake';
import { actionsFor, isPlacementPeer, resume } from './placement';
import { PlaceOrder, SetPlacementPolicy } from './placement-requests';
import { type PlacementView, showPlacement } from './placement-view';
import { Placements } from './placements';
import { countQueued, countWaiting, placementsOf, type Waiting } from './placements.store';

export interface PlacementStatus {
  waiting: Waiting;
  max_waiting: number;
  waiting_since: Date | null;
  peers: {
    peer: string;
    mode: 'normal' | 'degraded' | 'draining';
    queued: number;
    unanswered_since: Date | null;
  }[];
}

@ApiTags('placement')
@Controller('v1/stores/:store')
export class PlacementController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly intake: Intake,
    private readonly placements: Placements,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({
    summary: 'Place an order from another channel',
    description: 'Nothing is promised until its commercial state is `confirmed`.',
  })
  @RequirePermission('orders.place')
  @Post('orders')
  place(
    @Param() { store }: StorePath,
    @Body() body: PlaceOrder,
    @Write() request: WriteRequest,
  ): Promise<OrderView & Contact> {
    if (body.payment.paid) requirePermission(request.caller, 'payments.record');
    return this.idempotency.runShared(request, (complete) =>
      this.intake.place(store, body, request, complete),
    );
  }

  @ApiOperation({
    summary: "Read an order's placement: its steps, what it waits on, and the allowed actions",
  })
  @RequirePermission('read')
  @Get('orders/:id/placement')
  read(@Param() { store, id }: OrderPath): Promise<PlacementView> {
    const ref = { store_id: store, order_id: id };
    return this.database.transaction('REPEATABLE READ', async (manager) => {
      const placement = (await placementsOf(manager, [ref])).get(keyOf(ref));
      if (placement) return showPlacement(placement, await journalOf(manager, ref));
      const order = await manager.findOneBy(OrderRow, { store_id: store, id });
      throw order
        ? Problem.of('placement_belongs_to_salla', { order: order.reference ?? id })
        : noSuchOrder(ref);
    });
  }

  @ApiOperation({ summary: 'Resume a placement that is on hold, or retry a failed step' })
  @RequirePermission('orders.hold')
  @Post('orders/:id/resume')
  @HttpCode(200)
  resume(
    @Param() path: OrderPath,
    @Body() { reason, actor }: WithReason,
    @Write() request: WriteRequest,
  ): Promise<PlacementView> {
    const touched = changedByRequest(path, 'order.resume', { actor, reason, cause: request.cause });
    return this.idempotency.run(request, async (work) => {
      const batch = await OrderBatch.open(work, [touched]);
      const { status: state, reference } = batch.getOrFail(touched).snapshot;
      const order = reference ?? path.id;
      const journal = batch.journal(touched);
      const placed = await this.placements.advance(batch, [touched], (placements) =>
        placements.advance(touched, (placement) => {
          if (!actionsFor(placement).includes('resume'))
            throw Problem.of('placement_not_resumable', { order, state });
          resume(placement, journal.operations.length, work.now);
        }),
      );
      if (!placed) throw Problem.of('placement_belongs_to_salla', { order });
      return showPlacement(placed, journal);
    });
  }

  @ApiOperation({ summary: 'See how many orders wait, and whether inventory and the providers answer' })
  @RequirePermission('read')
  @Get('placement')
  async status(@Param() { store }: StorePath): Promise<PlacementStatus> {
    await this.copies.mustExist(store);
    const { manager } = this.database;
    const policy = await PLACEMENT_POLICY.read(manager, store);
    const { oldest, ...waiting } = await countWaiting(manager, store);
    const queues = await countQueued(manager, store);
    const now = new Date().toISOString();
    const peers = (await peersOf(manager, [store])).filter(isPlacementPeer).map((peer) => {
      const queued = queues.find((queue) => queue.peer === peer.peer)?.count ?? 0;
      const mode = isSilent(peer, policy, now) ? 'degraded' : queued > 0 ? 'draining' : 'normal';
      return { peer: peer.peer, mode, queued, unanswered_since: peer.unanswered_since } as const;
    });
    return { waiting, max_waiting: policy.max_waiting, waiting_since: oldest, peers };
  }

  @ApiOperation({ summary: "Read a store's policy for orders from other channels" })
  @RequirePermission('read')
  @Get('placement-policy')
  async policy(@Param() { store }: StorePath): Promise<Versioned<PlacementPolicy>> {
    await this.copies.mustExist(store);
    return PLACEMENT_POLICY.read(this.database.manager, store);
  }

  @ApiOperation({
    summary: 'Update the placement policy, for the orders that follow',
    description: HOW_SETTINGS_SAVE,
  })
  @RequirePermission('store.manage')
  @Put('placement-policy')
  async updatePolicy(
    @Param() { store }: StorePath,
    @Body() body: SetPlacementPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<PlacementPolicy>> {
    await this.copies.refresh(store);
    const { locations } = await this.database.manager.findOneByOrFail(StoreCopy, { id: store });
    return this.idempotency.run(request, ({ manager }) =>
      PLACEMENT_POLICY.update(manager, store, body, refuseUnknownLocations(locations)),
    );
  }
}
