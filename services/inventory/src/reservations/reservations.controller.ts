import { Body, Controller, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { type Reservation, type StockLine } from '@sanad/contracts';
import {
  IsId,
  IsItem,
  IsListOf,
  IsWhole,
  MAX_UNITS,
  Maybe,
  Needs,
  Problem,
  Reasoned,
  Signed,
  StorePath,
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
  @IsWhole(1, MAX_UNITS) quantity!: number;
}

class Extend extends Signed {
  @Maybe(IsWhole(1, MAX_TTL_SECONDS, `From now. ${DEFAULT_TTL_SECONDS} by default`)) ttl_seconds?: number;
}

class Reserve extends Extend {
  @ArrayNotEmpty() @IsListOf(ReservedLine, MAX_LINES) lines!: ReservedLine[];
  @Maybe(IsId('The order that it is for, which keys its events')) order_id?: string;
}

class Revise extends Reserve {
  @Maybe(IsWhole(1, 1e9, '1 by default, and higher for each edit. The highest stands')) revision?: number;
}

class Advance extends Signed {
  @ArrayNotEmpty() @Maybe(IsListOf(ReservedLine, MAX_LINES)) lines?: ReservedLine[];
}

class ReservationPath extends StorePath {
  @IsId("The reservation's id") id!: string;
}

class StepPath extends ReservationPath {
  @ApiProperty({ enum: STEPS }) @IsIn(STEPS) step!: Step;
}

type Asked = Signed & Partial<Omit<ReservationAsk, 'action' | 'id'>>;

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
  @Needs('stock.reserve')
  @Post()
  reserve(
    @Param() { store }: StorePath,
    @Body() body: Reserve,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('reserve', { store, id: uuidv7() }, body, request);
  }

  @ApiOperation({ summary: 'Reserve under an id of your own, or edit the basket' })
  @Needs('stock.reserve')
  @Put(':id')
  revise(
    @Param() path: ReservationPath,
    @Body() body: Revise,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('reserve', path, body, request);
  }

  @ApiOperation({ summary: 'Read a reservation' })
  @Needs('read')
  @Get(':id')
  async read(@Param() { store, id }: ReservationPath): Promise<Reservation> {
    const [reservation] = await RESERVATIONS.select(this.database.manager, store, 'AND id = $2', id);
    if (!reservation) throw Problem.notFound(`reservation ${id}`);
    return reservation;
  }

  @ApiOperation({ summary: 'Put off its expiry. It is never brought forward' })
  @Needs('stock.reserve')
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
  @Needs('stock.reserve')
  @Post(':id/release')
  @HttpCode(200)
  release(
    @Param() path: ReservationPath,
    @Body() body: Reasoned,
    @Write() request: WriteRequest,
  ): Promise<Reservation> {
    return this.ask('release', path, body, request);
  }

  @ApiOperation({
    summary: 'Allocate, pick, ship or take back',
    description: "Each quantity is that line's total so far. Without `lines`, all of it.",
  })
  @Needs('stock.reserve')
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
