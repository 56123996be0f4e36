import { Controller, Get, HttpCode, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  toPage,
  UUID,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { showSecret } from '@sanad/secrets';
import { v7 as uuidv7 } from 'uuid';
import { AlertChannels } from './alert-channels';
import { AlertsStore, type AlertView } from './alerts.store';

export type Tried = Awaited<ReturnType<AlertChannels['send']>>;

@ApiTags('discrepancies')
@Controller('v1/alerts')
export class AlertsController {
  constructor(
    private readonly alerts: AlertsStore,
    private readonly channels: AlertChannels,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'List the alerts and where each has been delivered, newest first' })
  @RequirePermission('operate')
  @Get()
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<AlertView> & { channels: string[] }> {
    const alerts = await this.alerts.list(fromCursor(cursor, UUID), limit + 1);
    return { ...toPage(alerts, limit, ({ id }) => id), channels: this.channels.names };
  }

  @ApiOperation({ summary: "Get the secret that signs the alert webhook. Only the operator's key may" })
  @RequirePermission('operate')
  @Get('secret')
  secret(): { secret: string } {
    return { secret: showSecret(this.channels.webhookSecret) };
  }

  @ApiOperation({ summary: 'Send a test alert to each channel' })
  @RequirePermission('operate')
  @Post('test')
  @HttpCode(200)
  test(@Write() request: WriteRequest): Promise<{ tried: Tried }> {
    if (this.channels.names.length === 0) throw Problem.of('alerts_have_no_channel');
    const subject = 'Sanad: a test of alerts';
    const message = {
      id: uuidv7(),
      subject,
      text: subject,
      cause: 'test',
      count: 0,
      stores: [],
      examples: [],
    };
    return this.idempotency.runAfter(
      request,
      () => this.channels.send(message),
      (_work, tried) => Promise.resolve({ tried }),
    );
  }
}
