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
import { v7 as uuidv7 } from 'uuid';
import { IsLocation } from '../common/stock-fields';
import { StockService } from '../stock/stock.service';
import { DEFAULT_TTL_SECONDS, type ReservationAsk, type Step, STEPS } from './decide-reservation';
import { MAX_LINES, MAX_TTL_SECONDS, serveReservations } from './reservation-batch';
import { RESERVATIONS } from './reservations.store';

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
  @OptionalField(IsIntInRange(1, 1e9, '1 by default, and higher for each edit. The highest wins'))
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

const DEFAULTS = { order_id: null, revision: 1, lines: null, ttl_seconds: DEFAULT_TTL_SECONDS, reason: null };

type Asked = WithActor & Partial<Omit<ReservationAsk, 'action' | 'id'>>;

@ApiTags('reservations')
@Controller('v1/stores/:store/reservations')
export class ReservationsController {
  private readonly submit;

  constructor(private readonly stock: StockService) {
    this.submit = stock.queue(serveReservations);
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
    const reservation = await RESERVATIONS.get(this.stock.scope(store), 'id', id);
    if (!reservation) throw Problem.of('reservation_not_found', { id });
    return reservation;
  }

  @ApiOperation({ summary: 'Extend a reservation. Its expiry never moves earlier' })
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
    summary: 'Release the units of a reservation that have not shipped',
    description: 'An unknown id is recorded as released, so that a late request to reserve it holds nothing.',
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
    summary: 'Allocate, pick, ship or return reserved units',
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
    return this.submit(store, { ...request, actor }, { action, id, ...DEFAULTS, ...given });
  }
}
