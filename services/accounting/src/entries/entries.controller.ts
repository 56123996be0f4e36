import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { AccountingDocument, Settlement } from '@sanad/contracts';
import { IsId, IsOneOf, OptionalField, type Page, RequirePermission, StorePath } from '@sanad/http';
import { DataSource } from 'typeorm';
import { StoreCopies } from '../stores/store-copies';
import { DOCUMENT_TYPES, SETTLEMENT_TYPES } from './entries.store';
import { pageOfEntries } from './entry-pages';
import { BooksPageQuery, periodOf } from './period';
import { type BookEntry, entryIn } from './stored-entry';

class DocumentsQuery extends BooksPageQuery {
  @OptionalField(IsId('Only those of this order')) order_id?: string;
  @OptionalField(IsOneOf(DOCUMENT_TYPES)) type?: string;
}

class SettlementsQuery extends BooksPageQuery {
  @OptionalField(IsId('Only those of this order')) order_id?: string;
  @OptionalField(IsOneOf(SETTLEMENT_TYPES)) type?: string;
}

@ApiTags('books')
@Controller('v1/stores/:store/books')
export class EntriesController {
  constructor(
    private readonly database: DataSource,
    private readonly stores: StoreCopies,
  ) {}

  @ApiOperation({ summary: 'List the invoices and credit notes of a period, oldest first' })
  @RequirePermission('read')
  @Get('documents')
  documents(
    @Param() { store }: StorePath,
    @Query() query: DocumentsQuery,
  ): Promise<Page<AccountingDocument>> {
    return this.list(store, query, DOCUMENT_TYPES) as Promise<Page<AccountingDocument>>;
  }

  @ApiOperation({ summary: "List the payments, refunds and carriers' payouts of a period, oldest first" })
  @RequirePermission('read')
  @Get('settlements')
  settlements(@Param() { store }: StorePath, @Query() query: SettlementsQuery): Promise<Page<Settlement>> {
    return this.list(store, query, SETTLEMENT_TYPES) as Promise<Page<Settlement>>;
  }

  private async list(storeId: string, query: DocumentsQuery, types: string[]): Promise<Page<BookEntry>> {
    const { calendar } = await this.stores.get(storeId);
    const filter = {
      ...periodOf(query, calendar),
      types: query.type ? [query.type] : types,
      order_id: query.order_id,
    };
    const page = await pageOfEntries(this.database.manager, storeId, filter, query);
    return { ...page, data: page.data.map(entryIn) };
  }
}
