import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsText,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  StorePath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copies.store';
import { type Account, type AccountCodes, ACCOUNTS, DEFAULT_CODES } from './accounts';
import { readAccounts, saveAccounts } from './accounts.store';

const IsCodeOf = (account: Account): PropertyDecorator => Setting(IsText(ACCOUNTS[account][0], 40));

class SetAccountCodes extends SaveSettings {
  @IsCodeOf('bank') bank?: string | null;
  @IsCodeOf('payment_providers') payment_providers?: string | null;
  @IsCodeOf('carriers') carriers?: string | null;
  @IsCodeOf('receivable') receivable?: string | null;
  @IsCodeOf('vat_payable') vat_payable?: string | null;
  @IsCodeOf('sales') sales?: string | null;
  @IsCodeOf('sales_returns') sales_returns?: string | null;
  @IsCodeOf('shipping') shipping?: string | null;
  @IsCodeOf('cod_fees') cod_fees?: string | null;
  @IsCodeOf('rounding') rounding?: string | null;
}

@ApiTags('books')
@Controller('v1/stores/:store/books/accounts')
export class AccountsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly stores: StoreCopies,
  ) {}

  @ApiOperation({ summary: "Read the journal's account codes" })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<Versioned<AccountCodes>> {
    await this.stores.get(store);
    const { codes, version } = await readAccounts(this.database.manager, store);
    return { version, ...codes };
  }

  @ApiOperation({
    summary: "Update the journal's account codes",
    description: `${HOW_SETTINGS_SAVE} A closed month keeps the codes that it was closed with.`,
  })
  @RequirePermission('books.manage')
  @Put()
  async update(
    @Param() { store }: StorePath,
    @Body() changes: SetAccountCodes,
    @Write() request: WriteRequest,
  ): Promise<Versioned<AccountCodes>> {
    await this.stores.get(store);
    return this.idempotency.run(request, async ({ manager }) => {
      await lockStore(manager, store);
      const stored = await readAccounts(manager, store);
      const current = { ...stored.codes, version: stored.version };
      const { settings, version, isChanged } = reviseSettings({
        subject: 'The list of account codes',
        current,
        defaults: DEFAULT_CODES,
        changes,
      });
      if (isChanged) await saveAccounts(manager, store, settings, version);
      return { version, ...settings };
    });
  }
}
