import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { CodView } from '@sanad/extracts';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsIntInRange,
  IsOneOf,
  IsText,
  OptionalField,
  type Page,
  RequirePermission,
  SaveSettings,
  Setting,
  StorePath,
  toPage,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { StoreCopies } from '../../lifecycle/store-copies';
import { afterPlace, LongPeriodQuery, periodOf, placeOf } from '../../order/period';
import { COD_POLICY, type CodPolicy } from './cod-policy';
import { showCod } from './cod-view';
import { type CodByCarrier, codByCarrier, listCod } from './cod.store';

const STATES = ['due', 'collected', 'remitted', 'overdue', 'has_remittance', 'before_connection'] as const;

class CodQuery extends LongPeriodQuery {
  @OptionalField(
    IsOneOf(
      STATES,
      "`overdue` is collected, and not remitted within the policy's days. `has_remittance` is remitted in whole or in part. Cash that was collected `before_connection` is not listed as `collected`",
    ),
  )
  state?: (typeof STATES)[number];

  @OptionalField(IsText('As `GET cod/carriers` names it, or `none`')) carrier?: string;
}

class SetCodPolicy extends SaveSettings {
  @Setting(IsIntInRange(0, 365, 'How long a carrier may keep what it has collected')) overdue_days?:
    number | null;
}

@ApiTags('cash on delivery')
@Controller('v1/stores/:store/cod')
export class CodController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: 'List the orders that are paid at the door, oldest first' })
  @RequirePermission('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() query: CodQuery): Promise<Page<CodView>> {
    const { state, carrier, limit, cursor } = query;
    const { manager } = this.database;
    const { start, end } = await periodOf(manager, store, query);
    const { overdue_days } = await COD_POLICY.read(manager, store);
    const after = afterPlace(cursor, start);
    const rows = await listCod(manager, store, { state, carrier, overdue_days, after, end, limit });
    return toPage(rows, limit, ({ listed_at, id }) => placeOf(listed_at, id), showCod);
  }

  @ApiOperation({
    summary: 'Add up the cash that is due, collected and remitted, by carrier and currency',
    description:
      '`collected` is what the carrier still holds, and `overdue` is a part of it. `remitted` is of the orders of the last 30 days.',
  })
  @RequirePermission('read')
  @Get('carriers')
  async carriers(@Param() { store }: StorePath): Promise<{ data: CodByCarrier[] }> {
    const { manager } = this.database;
    const { overdue_days } = await COD_POLICY.read(manager, store);
    return { data: await codByCarrier(manager, store, overdue_days) };
  }

  @ApiOperation({ summary: "Read a store's policy for cash on delivery" })
  @RequirePermission('read')
  @Get('policy')
  async policy(@Param() { store }: StorePath): Promise<Versioned<CodPolicy>> {
    await this.copies.mustExist(store);
    return COD_POLICY.read(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Update the cash-on-delivery policy', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put('policy')
  async updatePolicy(
    @Param() { store }: StorePath,
    @Body() body: SetCodPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<CodPolicy>> {
    await this.copies.mustExist(store);
    return this.idempotency.run(request, ({ manager }) => COD_POLICY.update(manager, store, body));
  }
}
