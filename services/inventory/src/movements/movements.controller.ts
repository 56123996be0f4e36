import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import type { Movement } from '@sanad/contracts';
import {
  CurrentCaller,
  fromCursor,
  IsId,
  IsIntInRange,
  IsItem,
  IsText,
  MAX_UNITS,
  OptionalField,
  orThrow,
  type Page,
  PageQuery,
  requireLocation,
  RequirePermission,
  SHORT_REPEAT_WINDOW_MS,
  StorePath,
  toPage,
  unlessRepeated,
  WithActor,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Refusal } from '@sanad/refusals';
import { IsBoolean, IsIn } from 'class-validator';
import { IsLocation } from '../common/stock-fields';
import { StockService } from '../stock/stock.service';
import { decideTransfer, type MoveStock, REASONS } from './decide-movement';
import { moveStock, type RecordedMovement } from './move-stock';
import { listMovements, referencedMovements } from './movements.store';
import { refuseRepeat, sameTransfer } from './repeated-movement';

class Referenced extends WithActor {
  @IsItem() item!: string;
  @OptionalField(
    IsText(
      'Your own, such as the number of a delivery note. With no `Idempotency-Key`, the same movement is booked once for it',
    ),
  )
  reference?: string;
}

class RecordMovement extends Referenced {
  @IsLocation() location!: string;
  @IsIntInRange(-MAX_UNITS, MAX_UNITS, 'The change on hand. For `block` and `unblock`, how many units')
  delta!: number;

  @ApiProperty({ enum: Object.keys(REASONS) })
  @IsIn(Object.keys(REASONS))
  reason!: MoveStock['reason'];

  @OptionalField(IsId('For a `return`: the order, which gives back no more than it shipped'))
  order_id?: string;

  @OptionalField(
    ApiProperty({ type: Boolean, description: 'Salla has this change already, so it must not be pushed' }),
  )
  @IsBoolean()
  salla_applies?: boolean;
}

class RecordTransfer extends Referenced {
  @IsLocation() from!: string;
  @IsLocation() to!: string;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

class MovementsQuery extends PageQuery {
  @IsItem() item!: string;
  @OptionalField(IsLocation()) location?: string;
}

@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class MovementsController {
  private readonly submit;

  constructor(private readonly stock: StockService) {
    this.submit = stock.queue(moveStock);
  }

  @ApiOperation({ summary: 'Record a movement. 409 if it would oversell' })
  @RequirePermission('stock.move')
  @Post('movements')
  move(
    @Param() { store }: StorePath,
    @Body() body: RecordMovement,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<RecordedMovement> {
    requireLocation(caller, body.location);
    const signed = { ...request, actor: body.actor };
    const isReturn = body.order_id !== undefined;
    // Equal movements are normal, so only an order's return is compared by content, or one whose sender asks for that.
    if (!isReturn && !(request.claim && request.mayBeRepeat)) return this.submit(store, signed, body);
    return this.stock.write(store, signed, async (batch, by) => {
      // It is decided first, so that any other refusal is the one given.
      const [outcome] = await moveStock(batch, [{ ask: body, by, request }]);
      if (outcome instanceof Refusal) return outcome;
      const rule = {
        store,
        subject: 'movement',
        content: [body],
        windowMs: isReturn ? undefined : SHORT_REPEAT_WINDOW_MS,
        idOf: ({ seq }: Movement) => String(seq),
      };
      return unlessRepeated(batch.manager, request, rule, () => outcome as RecordedMovement);
    });
  }

  @ApiOperation({ summary: 'Move units from one location to another, as two movements or none' })
  @RequirePermission('stock.move')
  @Post('transfers')
  transfer(
    @Param() { store }: StorePath,
    @Body() { actor, item, from, to, quantity, reference }: RecordTransfer,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<{ movements: Movement[] }> {
    for (const location of [from, to]) requireLocation(caller, location);
    return this.stock.write(store, { ...request, actor }, async (batch, by) => {
      await batch.load([item]);
      const wanted = {
        item,
        from,
        to,
        quantity,
        reference: reference ?? `transfer:${by.cause.correlationId}`,
      };
      const known = request.mayBeRepeat && reference !== undefined ? [{ item, reference }] : [];
      const repeated = sameTransfer(await referencedMovements(batch, known), wanted);
      if (repeated?.[0] && request.claim) return refuseRepeat(repeated[0]);
      if (repeated) request.markReplayed();
      return { movements: repeated ?? orThrow(decideTransfer(batch, wanted, by)) };
    });
  }

  @ApiOperation({ summary: "List an item's movements by location, newest first" })
  @RequirePermission('read', 'stock.move')
  @Get('movements')
  async list(
    @Param() { store }: StorePath,
    @Query() query: MovementsQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<Movement>> {
    if (query.location !== undefined) requireLocation(caller, query.location);
    const before = fromCursor(query.cursor, /^[\w.-]{1,64} \d{1,15}$/)?.split(' ') ?? [];
    const rows = await listMovements(this.stock.scope(store), query, caller.locations, before);
    return toPage(rows, query.limit, (row) => `${row.location} ${row.seq}`);
  }
}
