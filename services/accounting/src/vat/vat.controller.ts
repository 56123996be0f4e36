import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Page, RequirePermission, StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { BooksPageQuery, periodOf } from '../entries/period';
import { ordersWithoutVat } from '../entries/unresolved.store';
import { StoreCopies } from '../stores/store-copies';
import { type VatByRate, vatByRate, vatReturnOf, type VatReturnRow, VatSums } from './vat-report';
import { readVatTotals } from './vat-totals.store';

export interface VatReport extends Page<VatByRate> {
  /** It leaves out the orders that have no exchange rate. Their rate's `in_sar` is null. */
  vat_return: VatReturnRow[];
  /** The orders that are in none of these figures, because their VAT is unknown. `order_ids` has the first hundred. */
  unknown_vat: { count: number; order_ids: string[] };
}

@ApiTags('books')
@Controller('v1/stores/:store/books/vat')
export class VatController {
  constructor(
    private readonly database: DataSource,
    private readonly stores: StoreCopies,
  ) {}

  @ApiOperation({
    summary: "Add up a period's VAT by currency and rate, and as the Saudi return needs it",
    description: 'It goes by whole days, and is always one page.',
  })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store }: StorePath, @Query() query: BooksPageQuery): Promise<VatReport> {
    const { manager } = this.database;
    const period = periodOf(query, (await this.stores.get(store)).calendar);
    const [totals, unknown_vat] = await Promise.all([
      readVatTotals(manager, store, period),
      ordersWithoutVat(manager, store, period),
    ]);
    const sums = new VatSums(totals);
    return { data: vatByRate(sums), next_cursor: null, vat_return: vatReturnOf(sums), unknown_vat };
  }
}
