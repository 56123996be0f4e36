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
import type { Balance, Place } from '../ledger/balance';
import type { Book } from '../ledger/book';
import { Desk } from '../ledger/desk';
import type { Author } from '../ledger/ledger';
import { pushDifference, standingDifference } from '../ledger/salla-side';
import { IsLocation, PlaceFilter } from '../stock-fields';
import { anchor, anchorGapOf } from './compare';
import { reportDifference } from './differences';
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

interface Remedy {
  deltaOf(balance: Balance): number;
  apply(book: Book, balance: Balance, by: Author): void;
}

const ANCHOR: Remedy = {
  // A read may or may not show a push that is in flight.
  deltaOf: (balance) => (balance.in_flight === 0 ? anchorGapOf(balance) : 0),
  apply: ({ ledger }, balance, by) => anchor(ledger, balance, by),
};

const PUSH: Remedy = {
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
    private readonly desk: Desk,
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
    const reply = await this.desk.write(store, { ...request, actor: undefined }, (book) => {
      if (book.store.sweep_due_at === null)
        throw new Problem(
          409,
          'store_unavailable',
          `Store ${store} has no working token, or no branch that holds stock`,
        );
      book.store.sweep_due_at = book.ledger.now;
      return Promise.resolve({ swept_at: book.store.swept_at });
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
    remedy: Remedy,
    storeId: string,
    filter: SettleDifferences,
    { preview }: PreviewQuery,
    request: WriteRequest,
  ): Promise<Settled> {
    return this.desk.write(storeId, { ...request, actor: undefined }, async (book, by) => {
      if (remedy === PUSH && book.store.stock_owner !== 'ledger')
        throw new Problem(
          409,
          'stock_owned_by_salla',
          "Nothing is pushed while the store's stock_owner is salla",
        );
      const balances = await book.balances(
        `AND salla_quantity IS NOT NULL AND (difference <> 0 OR unexplained <> 0) AND item = coalesce($2, item)
         AND location = coalesce($3, location) ORDER BY item, location`,
        filter.item,
        filter.location,
      );
      const differing = balances.filter((balance) => remedy.deltaOf(balance) !== 0);
      const changes = differing.map((balance) => ({
        item: balance.item,
        location: balance.location,
        delta: remedy.deltaOf(balance),
      }));
      if (filter.expected_changes && !isSameSetting(filter.expected_changes, changes))
        throw new Problem(
          409,
          'facts_changed',
          'The differences have changed since the preview, so nothing was done. Preview them again',
        );
      if (preview === 'true') return { changes };
      for (const balance of differing) {
        remedy.apply(book, balance, by);
        reportDifference(book, balance);
      }
      return { changes };
    });
  }
}
