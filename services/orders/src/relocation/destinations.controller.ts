import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { Location } from '@sanad/contracts';
import {
  Idempotency,
  IsId,
  Maybe,
  Optional,
  OrderPath,
  PreviewQuery,
  Problem,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { IsBoolean } from 'class-validator';
import type { FastifyReply } from 'fastify';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { allAt, allocationOf } from '../core/allocation';
import { OrderRow } from '../core/order.entity';
import { lockOrders, shareStoreCopies } from '../core/orders.store';
import type { Cover } from './cover';
import { unitsAt, whyImmovable } from './five-questions';
import { planDrain, type PlannedMove } from './plan-drain';
import { Branches, type Destination, type Wanted } from './rank-branches';
import type { Move } from './relocation';
import { readPolicy, whyNoSource } from './relocation-policy';
import { Reasoned } from './relocation-requests';
import { Relocations } from './relocations';
import { Witnesses } from './witnesses';

const MAX_ORDERS = 2_000;

const OPEN = `store_id = $1 AND status IN ('awaiting_payment', 'under_review', 'in_progress', 'ready_to_ship', 'unknown')
  AND snapshot ->> 'activity' = 'open'`;

class SourceQuery {
  @Maybe(IsId("The branch that the units would leave. By default, the order's")) source?: string;
}

class Drain extends Reasoned {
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

type Row = Pick<OrderRow, 'id' | 'version' | 'snapshot' | 'contact'>;

/** Or why they cannot be ranked. */
function wantedOf({ id, snapshot, contact }: Row, source: string, cover: Cover): Wanted | string {
  const units = unitsAt(allocationOf(snapshot) ?? allAt(source), snapshot.lines, source);
  const needs = cover.needsOf(id, units);
  const why = snapshot.complete ? whyImmovable(snapshot) : 'Its lines have not been read';
  if (why || units.length === 0) return why ?? `It has nothing at ${source}`;
  if (typeof needs === 'string') return `Its item ${needs} matches nothing in stock`;
  return { order: snapshot, city: contact.shipping_address?.city ?? null, source, units };
}

/** Where to? Neither route calls Salla: each goes by the last sweep, and a command's own preflight has the last word. */
@ApiTags('relocations')
@Controller('v1/stores/:store')
export class DestinationsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly relocations: Relocations,
    private readonly witnesses: Witnesses,
  ) {}

  @ApiOperation({ summary: 'Rank the branches that an order could move to, with reasons' })
  @Get('orders/:id/destinations')
  async rank(
    @Param() { store, id }: OrderPath,
    @Query() query: SourceQuery,
  ): Promise<{ source: string; destinations: Destination[] }> {
    const { manager } = this.database;
    const order = await manager.findOneBy(OrderRow, { store_id: store, id });
    if (!order) throw Problem.notFound(`order ${id} in store ${store}`);
    const source = query.source ?? order.snapshot.branch_id;
    if (source === null)
      throw Problem.invalid({
        field: 'source',
        message: "source must be given, since the order's branch is not known yet",
      });
    const { locations } = await this.witnesses.store(store);
    const { branches, cover } = await this.survey(store, locations ?? [], [order]);
    const wanted = wantedOf(order, source, cover);
    if (typeof wanted === 'string')
      throw new Problem(409, 'cannot_move', `Order ${id} cannot move. ${wanted}`);
    return {
      source,
      destinations: branches.rank(wanted),
    };
  }

  @ApiOperation({
    summary: "Move a branch's open orders to the best other branches, oldest first",
    description:
      'Each move is a relocation of its own. An order that has one unsettled is left alone, so a repeat adds none.',
  })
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
        await shareStoreCopies(work.manager);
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
    if (whyNot) throw Problem.invalid({ field: 'branch', message: `branch ${branch} ${whyNot}` });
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
    const { branches, cover } = await this.survey(storeId, locations, orders);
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

  /** A command that waits for its turn holds nothing yet, and its units are spoken for all the same. */
  private async survey(
    storeId: string,
    locations: Location[],
    orders: Row[],
  ): Promise<{ branches: Branches; cover: Cover }> {
    const { manager } = this.database;
    const queued = await manager.query<(Row & { intent: Move })[]>(
      `SELECT orders.id, version, snapshot, contact, intent FROM remote_writes
       JOIN orders ON (orders.store_id, orders.id) = (remote_writes.store_id, subject)
       WHERE kind = 'relocation' AND orders.store_id = $1 AND due_at IS NOT NULL AND state = 'prepared'`,
      [storeId],
    );
    const cover = await this.witnesses.cover(
      storeId,
      [...orders, ...queued].map(({ id }) => id),
    );
    const branches = new Branches(locations, await readPolicy(manager, storeId), cover);
    for (const { intent, ...order } of queued) {
      const wanted = wantedOf(order, intent.source, cover);
      if (typeof wanted === 'string') continue;
      const units = intent.items?.filter(
        ({ id, quantity }) => quantity > 0 && wanted.units.some((line) => line.id === id),
      );
      branches.take(order.id, units ?? wanted.units, intent.destination);
    }
    return { branches, cover };
  }
}
