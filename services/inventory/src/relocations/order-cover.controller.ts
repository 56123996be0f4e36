import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { OrderIds, StorePath } from '@sanad/http';
import { DAY_MS } from '@sanad/time';
import { agreed, misbookedOf } from '../ledger/allowances';
import { BALANCES, tailsAfter } from '../ledger/ledger.store';
import { standingDifference } from '../ledger/salla-side';
import type { OrderRecord } from '../orders/order-record';
import { ORDER_STOCK } from '../orders/order-stock.store';
import { StockService } from '../stock/stock.service';
import { mirrors } from '../store-copy/store-copy';

function viewOf({ order_id, matches, relocation }: OrderRecord) {
  const lines = matches.map(({ line_id, parts }) => ({
    id: line_id,
    parts: parts?.filter(({ pooled }) => !pooled) ?? null,
  }));
  const hold = relocation && { ask_id: relocation.ask_id, refusal: relocation.refusal };
  return { id: order_id, lines, hold };
}

/** What a relocation needs to know of stock, from the last sweep. The gateway does not route here. */
@ApiExcludeController()
@Controller('internal/stores/:store/cover')
export class OrderCoverController {
  constructor(private readonly stock: StockService) {}

  /** What each order's lines move, and those items' balances at every location, from one snapshot. */
  @Post()
  @HttpCode(200)
  read(@Param() { store: storeId }: StorePath, @Body() { order_ids }: OrderIds) {
    return this.stock.snapshot(storeId, async (stock) => {
      const { store, ledger } = stock;
      const orders = await ORDER_STOCK.find(stock, 'order_id', order_ids);
      const items = orders.flatMap(({ matches }) =>
        matches.flatMap(({ parts }) => parts ?? []).map(({ item }) => item),
      );
      const stored = await BALANCES.find(stock, 'item', [...new Set(items)]);
      const lastDay = await tailsAfter(stock, stored, new Date(Date.now() - DAY_MS).toISOString());
      const balances = stored.map((balance) => {
        const { item, location, available, short } = ledger.level(balance);
        const { salla_quantity: quantity, read_at, unexplained } = balance;
        const difference = standingDifference(balance);
        const gaps = {
          unexplained: unexplained - misbookedOf(balance, mirrors(store, item)),
          // A short pick explains its own block, and is the usual reason to move an order.
          difference: difference - agreed(difference, balance.missing),
          // The units that relocations have brought in the last day, or are bringing.
          relocated: lastDay(balance).relocated + balance.unseen,
        };
        return { item, location, available, short, quantity, read_at, ...gaps };
      });
      const { swept_at, sweep, rematch_after } = store;
      // While it is `matching`, unmatched lines are being tried against new items.
      const progress = { swept_at, sweeping: sweep !== null, matching: rematch_after !== null };
      return { ...progress, orders: orders.map(viewOf), balances };
    });
  }
}
