import { Body, Controller, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import type { Reservation, StockLine } from '@sanad/contracts';
import {
  IsId,
  IsIntInRange,
  IsItem,
  IsListOf,
  MAX_UNITS,
  OptionalField,
  Problem,
  RequirePermission,
  StorePath,
  WithActor,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayNotEmpty, IsIn } from 'class-validator';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { Desk } from '../ledger/desk';
import { IsLocation } from '../stock-fields';
import { DEFAULT_TTL_SECONDS, type ReservationAsk, type Step, STEPS } from './decide-reservation';
import { MAX_LINES, MAX_TTL_SECONDS, RESERVATIONS, serveReservations } from './reservations';

class ReservedLine implements StockLine {
  @IsItem() item!: string;
  @IsLocation() location!: string;
  @IsIntInRange(1, MAX_UNITS) quantity!: number;
}

class Extend extends WithActor {
  @OptionalField(IsIntInRange(1, MAX_TTL_SECONDS, `From now. ${DEFAULT_TTL_SECONDS} by default`))
  ttl_seconds?: number;
}

class Reserve extends Extend {
  @ArrayNotEmpty() @IsListOf(ReservedLine, MAX_LINES) lines!: ReservedLine[];
  @OptionalField(IsId('The order that it is for, which keys its events')) order_id?: string;
}

class Revise extends Reserve {
  @OptionalField(IsIntInRange(1, 1e9, '1 by default, and higher for each edit. The highest stands'))
  revision?: number;
}

class Advance extends WithActor {
  @ArrayNotEmpty() @OptionalField(IsListOf(ReservedLine, MAX_LINES)) lines?: ReservedLine[];
}

class ReservationPath extends StorePath {
  @IsId("The reservation's id") id!: string;
}

class StepPath extends ReservationPath {
  @ApiProperty({ enum: STEPS }) @IsIn(STEPS) step!: Step;
}

type Asked = WithActor & Partial<Omit<ReservationAsk, 'action' | 'id'>>;

@ApiTags('reservations')
@Controller('v1/stores/:store/reservations')
export class ReservationsController {
  private readonly submit;

  constructor(
    private readonly database: DataSource,
    desk: Desk,
  ) {
    this.submit = desk.queue(serveReservations);
  }

  @ApiOperation({ summary: 'Reserve every line, or none. 409 names what is short' })
  @RequirePermission('stock.reserve')
  @Post()
  reserve(
    @Param() { store }: StorePath,
    @Body() body: Reserve,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('reserve', { store, id: uuidv7() }, body, request);
  }

  @ApiOperation({ summary: 'Reserve under an id of your own, or edit the basket' })
  @RequirePermission('stock.reserve')
  @Put(':id')
  revise(
    @Param() path: ReservationPath,
    @Body() body: Revise,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('reserve', path, body, request);
  }

  @ApiOperation({ summary: 'Read a reservation' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: ReservationPath): Promise<Reservation> {
    const [reservation] = await RESERVATIONS.select(this.database.manager, store, 'AND id = $2', id);
    if (!reservation) throw Problem.notFound(`reservation ${id}`);
    return reservation;
  }

  @ApiOperation({ summary: 'Put off its expiry. It is never brought forward' })
  @RequirePermission('stock.reserve')
  @Post(':id/extend')
  @HttpCode(200)
  extend(
    @Param() path: ReservationPath,
    @Body() body: Extend,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('extend', path, body, request);
  }

  @ApiOperation({
    summary: 'Give back what has not shipped',
    description: 'An unknown id is recorded as released, so that a basket which it overtook holds nothing.',
  })
  @RequirePermission('stock.reserve')
  @Post(':id/release')
  @HttpCode(200)
  release(
    @Param() path: ReservationPath,
    @Body() body: WithReason,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('release', path, body, request);
  }

  @ApiOperation({
    summary: 'Allocate, pick, ship or take back',
    description: "Each quantity is that line's total so far. Without `lines`, all of it.",
  })
  @RequirePermission('stock.reserve')
  @Post(':id/:step')
  @HttpCode(200)
  advance(
    @Param() path: StepPath,
    @Body() body: Advance,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask(path.step, path, body, request);
  }

  private ask(
    action: ReservationAsk['action'],
    { store, id }: ReservationPath,
    { actor, ...given }: Asked,
    request: WriteRequest,
  ): Promise<Reservation> {
    const defaults = {
      order_id: null,
      revision: 1,
      lines: null,
      ttl_seconds: DEFAULT_TTL_SECONDS,
      reason: null,
    };
    return this.submit(store, { ...request, actor }, { action, id, ...defaults, ...given });
  }
}
