import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { StorePath } from '@sanad/http';
import { IsISO8601, IsString } from 'class-validator';
import { DataSource } from 'typeorm';
import { absentOrderIds, countListable, listableOrders, unlistableOrderIds } from './salla-facts.store';

class Ids {
  @IsString({ each: true }) ids!: string[];
}

class Period {
  /** With `after_id`, the last order of the page before. */
  @IsISO8601() from!: Instant;
  @IsString() after_id!: string;
  @IsISO8601() before!: Instant;
}

/** Backfill calls these routes to check that Salla's order list and this service agree. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders')
export class HoldingsController {
  constructor(private readonly database: DataSource) {}

  /** The given ids for which there is no order here. */
  @Post('absent')
  @HttpCode(200)
  absent(@Param() { store }: StorePath, @Body() { ids }: Ids): Promise<string[]> {
    return absentOrderIds(this.database.manager, store, ids);
  }

  /** Counts the orders that Salla's list should have. */
  @Get('count')
  count(@Param() { store }: StorePath): Promise<{ count: number }> {
    return countListable(this.database.manager, store);
  }

  /** The orders that Salla's list should not have: deleted ones, and drafts that it has never shown. */
  @Get('unlistable')
  unlistable(@Param() { store }: StorePath): Promise<string[]> {
    return unlistableOrderIds(this.database.manager, store);
  }

  /** The next orders of a period that Salla's list should have, oldest first. Empty at the end. */
  @Post('listable')
  @HttpCode(200)
  listable(
    @Param() { store }: StorePath,
    @Body() period: Period,
  ): Promise<{ id: string; placed_at: Date }[]> {
    return listableOrders(this.database.manager, store, period);
  }
}
