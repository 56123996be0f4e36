import { Controller, Get, HttpCode, Inject, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  type Page,
  Problem,
  RequirePermission,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import type { SallaApi, StoreStatus } from '@sanad/salla';
import { callSallaForRequest } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { SallaCaller } from '../calls/salla-caller';
import type { StoreRow } from '../store/store.entity';
import { findStore } from '../store/stores.store';
import { STORES_SETTINGS, type StoresSettings } from '../stores-settings';
import { checkStore, type StoreCheck } from './check-store';
import { subscribe, type Subscribed, type WebhookEndpoint } from './subscriptions';

/** The routes that call Salla while a person waits. */
@ApiTags('stores')
@Controller('v1/stores/:store')
export class CheckController {
  constructor(
    private readonly database: DataSource,
    private readonly caller: SallaCaller,
    private readonly idempotency: Idempotency,
    @Inject(STORES_SETTINGS) private readonly settings: StoresSettings,
  ) {}

  @ApiOperation({
    summary: "Test a store's scopes, its subscriptions and Sanad's assumptions, by reads alone",
  })
  @RequirePermission('store.manage')
  @Get('check')
  check(@Param() { store }: StorePath): Promise<StoreCheck> {
    return this.withSalla(store, (salla, row) => checkStore(salla, row, this.endpoint));
  }

  @ApiOperation({ summary: "List a store's order statuses, as Salla has them now" })
  @RequirePermission('read')
  @Get('statuses')
  async statuses(@Param() { store }: StorePath): Promise<Page<StoreStatus>> {
    return { data: await this.withSalla(store, (salla) => salla.statuses()), next_cursor: null };
  }

  @ApiOperation({ summary: "Add Sanad's missing webhook subscriptions, and sign its unsigned ones" })
  @RequirePermission('store.manage')
  @Post('subscriptions')
  @HttpCode(200)
  async subscribe(@Param() { store }: StorePath, @Write() request: WriteRequest): Promise<Subscribed> {
    const { endpoint } = this;
    const secret = endpoint?.secret;
    if (!endpoint || !secret) throw Problem.of('no_webhook_url');
    return this.idempotency.runAfter(
      request,
      () => this.withSalla(store, (salla) => subscribe(salla, { ...endpoint, secret })),
      (_work, subscribed) => Promise.resolve(subscribed),
    );
  }

  private get endpoint(): WebhookEndpoint | null {
    const { webhookUrl, webhooks } = this.settings;
    return webhookUrl ? { url: webhookUrl, strategy: webhooks.strategy, secret: webhooks.secrets[0] } : null;
  }

  private async withSalla<T>(id: string, use: (salla: SallaApi, store: StoreRow) => Promise<T>): Promise<T> {
    const store = await findStore(this.database.manager, id);
    return callSallaForRequest(
      (call) => this.caller.send(id, call),
      (salla) => use(salla, store),
    );
  }
}
