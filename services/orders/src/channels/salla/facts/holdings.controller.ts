import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { StorePath } from '@sanad/http';
import { IsISO8601, IsString } from 'class-validator';
import { DataSource } from 'typeorm';

const PAGE = 2_000;

class Ids {
  @IsString({ each: true }) ids!: string[];
}

class Period {
  /** With `after_id`, the last order of the page before. */
  @IsISO8601() from!: Instant;
  @IsString() after_id!: string;
  @IsISO8601() before!: Instant;
}

/** What backfill asks, to prove that Salla's list and this service agree. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/orders')
export class HoldingsController {
  constructor(private readonly database: DataSource) {}

  /** Those of the ids that this service does not hold. */
  @Post('absent')
  @HttpCode(200)
  async absent(@Param() { store }: StorePath, @Body() { ids }: Ids): Promise<string[]> {
    const rows = await this.database.query<{ id: string }[]>(
      `SELECT wanted.id FROM unnest($2::text[]) AS wanted (id)
       LEFT JOIN LATERAL (SELECT id FROM orders WHERE store_id = $1 AND id = wanted.id LIMIT 1) AS held ON true
       WHERE held.id IS NULL`,
      [store, ids],
    );
    return rows.map(({ id }) => id);
  }

  /** Of the orders that Salla's list should have. */
  @Get('count')
  async count(@Param() { store }: StorePath): Promise<{ count: number }> {
    const [counted] = await this.database.query<[{ count: number }]>(
      'SELECT count(*)::int FROM salla_facts WHERE store_id = $1 AND listable',
      [store],
    );
    return counted;
  }

  /** The ids of those that it should not have: deleted ones, and drafts that it has never shown. */
  @Get('unlistable')
  async unlistable(@Param() { store }: StorePath): Promise<string[]> {
    const rows = await this.database.query<{ order_id: string }[]>(
      'SELECT order_id FROM salla_facts WHERE store_id = $1 AND NOT listable',
      [store],
    );
    return rows.map(({ order_id }) => order_id);
  }

  /** The next orders of a period that Salla's list should have, oldest first. Empty at the end. */
  @Post('listable')
  @HttpCode(200)
  listable(
    @Param() { store }: StorePath,
    @Body() period: Period,
  ): Promise<{ id: string; placed_at: Date }[]> {
    return this.database.query(
      `SELECT id, placed_at FROM orders
       WHERE store_id = $1 AND (listed_at, id) > ($2, $3) AND listed_at < $4 AND placed_at IS NOT NULL
         AND (SELECT listable FROM salla_facts WHERE store_id = $1 AND order_id = orders.id)
       ORDER BY listed_at, id LIMIT ${PAGE}`,
      [store, period.from, period.after_id, period.before],
    );
  }
}
