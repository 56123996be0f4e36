import { Body, Controller, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import {
  IsIntInRange,
  IsItem,
  IsListOf,
  isSameSetting,
  OptionalField,
  PreviewQuery,
  Problem,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { refuse } from '@sanad/refusals';
import { IsLocation, PlaceFilter } from '../common/stock-fields';
import type { Balance, Place } from '../ledger/balance';
import type { Author } from '../ledger/ledger';
import { pushDifference, standingDifference } from '../ledger/salla-side';
import { reportDifference } from '../stock/findings';
import type { StockBatch } from '../stock/stock-batch';
import { StockService } from '../stock/stock.service';
import { anchor, anchorGapOf } from './compare';
import { differingBalances } from './sweep.store';
import { Sweeper } from './sweeper';

export interface Settled {
  changes: (Place & { delta: number })[];
}

class ExpectedChange {
  @IsItem() item!: string;
  @IsLocation() location!: string;
  @IsIntInRange(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER) delta!: number;
}

class SettleDifferences extends PlaceFilter {
  @ApiPropertyOptional({ description: "A preview's `changes`. If they are no longer right, nothing is done" })
  @OptionalField(IsListOf(ExpectedChange, 50_000))
  expected_changes?: ExpectedChange[];
}

interface Fix {
  deltaOf(balance: Balance): number;
  apply(batch: StockBatch, balance: Balance, by: Author): void;
}

const ANCHOR: Fix = {
  // A read may or may not show a push that is in flight.
  deltaOf: (balance) => (balance.in_flight === 0 ? anchorGapOf(balance) : 0),
  apply: ({ ledger }, balance, by) => anchor(ledger, balance, by),
};

const PUSH: Fix = {
  deltaOf: (balance) => -standingDifference(balance),
  apply: ({ ledger }, balance, by) => {
    ledger.touch(balance, by);
    pushDifference(balance);
  },
};

/** What a person can do about Salla's quantities. Sanad itself never settles a difference. */
@ApiTags('stock')
@Controller('v1/stores/:store/stock')
export class SallaStockController {
  constructor(
    private readonly stock: StockService,
    private readonly sweeper: Sweeper,
  ) {}

  @ApiOperation({
    summary: "Read Salla's quantities now",
    description: '`swept_at` is the start of the last sweep that went through.',
  })
  @RequirePermission('stock.manage')
  @Post('sweep')
  @HttpCode(202)
  async sweep(
    @Param() { store }: StorePath,
    @Write() request: WriteRequest,
  ): Promise<{ swept_at: Instant | null }> {
    const reply = await this.stock.write(store, request, (batch) => {
      if (batch.store.sweep_due_at === null) throw Problem.of('stock_sweep_unavailable');
      batch.store.sweep_due_at = batch.ledger.now;
      return Promise.resolve({ swept_at: batch.store.swept_at });
    });
    this.sweeper.dispatcher.wake();
    return reply;
  }

  @ApiOperation({ summary: "Take Salla's last quantities as the truth. Only differences are written" })
  @RequirePermission('stock.manage')
  @Post('anchor')
  @HttpCode(200)
  anchor(
    @Param() { store }: StorePath,
    @Query() query: PreviewQuery,
    @Body() filter: SettleDifferences,
    @Write() request: WriteRequest,
  ): Promise<Settled> {
    return this.settle(ANCHOR, store, filter, query, request);
  }

  @ApiOperation({ summary: 'Take the ledger as the truth, and push each reported difference to Salla' })
  @RequirePermission('stock.manage')
  @Post('pushes')
  @HttpCode(200)
  push(
    @Param() { store }: StorePath,
    @Query() query: PreviewQuery,
    @Body() filter: SettleDifferences,
    @Write() request: WriteRequest,
  ): Promise<Settled> {
    return this.settle(PUSH, store, filter, query, request);
  }

  private settle(
    fix: Fix,
    storeId: string,
    filter: SettleDifferences,
    { preview }: PreviewQuery,
    request: WriteRequest,
  ): Promise<Settled> {
    return this.stock.write(storeId, request, async (batch, by) => {
      if (fix === PUSH && batch.store.stock_owner !== 'ledger') return refuse('push_needs_ledger');
      const balances = await batch.balances(differingBalances, filter);
      const differing = balances.filter((balance) => fix.deltaOf(balance) !== 0);
      const changes = differing.map((balance) => ({
        item: balance.item,
        location: balance.location,
        delta: fix.deltaOf(balance),
      }));
      if (filter.expected_changes && !isSameSetting(filter.expected_changes, changes))
        return refuse('stock_differences_changed');
      if (preview === 'true') return { changes };
      for (const balance of differing) {
        fix.apply(batch, balance, by);
        reportDifference(batch, balance);
      }
      return { changes };
    });
  }
}
