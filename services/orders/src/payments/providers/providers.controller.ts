import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import type { PaymentCommand } from '@sanad/contracts';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  requireBinding,
  RequirePermission,
  toPage,
  UUID,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { v5 as uuidv5 } from 'uuid';
import { commandFor } from '../journal/operation';
import { ProviderPath, Reports } from '../records/payment-requests';
import { Providers } from './providers';
import { listUnansweredOperations } from './providers.store';

/** The providers' contract over HTTP, for one that has no Kafka. */
@ApiTags('payments')
@Controller('v1/stores/:store/payment-providers/:provider')
export class ProvidersController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly providers: Providers,
  ) {}

  @ApiOperation({ summary: 'List the commands that a provider has yet to answer, oldest first' })
  @RequirePermission('payments.provide')
  @Get('commands')
  async commands(
    @Param() { store, provider }: ProviderPath,
    @Query() { cursor, limit }: PageQuery,
    @CurrentCaller() caller: Caller,
  ): Promise<Page<PaymentCommand>> {
    requireBinding(caller, 'providers', provider);
    const rows = await listUnansweredOperations(
      this.database.manager,
      store,
      provider,
      fromCursor(cursor, UUID),
      limit,
    );
    return toPage(
      rows,
      limit,
      ({ operation }) => operation.id,
      ({ order_id, operation }) => ({
        event_id: uuidv5(String(operation.queries), operation.id),
        ...commandFor({ store_id: store, order_id }, operation),
      }),
    );
  }

  @ApiOperation({ summary: 'Say what became of operations. A repeat changes nothing' })
  @RequirePermission('payments.provide')
  @Post('reports')
  @HttpCode(200)
  report(
    @Param() { store, provider }: ProviderPath,
    @Body() { reports }: Reports,
    @Write() request: WriteRequest,
  ): Promise<{ taken: number }> {
    requireBinding(request.caller, 'providers', provider);
    return this.idempotency.run(request, async (work) => {
      await this.providers.applyReports(
        work,
        reports.map((report) => ({ store_id: store, provider, report, cause: request.cause })),
      );
      return { taken: reports.length };
    });
  }
}
