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
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { Channels } from './channels';

export interface AlertView {
  id: string;
  cause: string;
  /** Null while its incident is being gathered. */
  subject: string | null;
  created_at: Date;
  delivered: string[];
  /** Why the last try failed. It is tried until it does not. */
  error: string | null;
}

export type Tried = Awaited<ReturnType<Channels['send']>>;

@ApiTags('discrepancies')
@Controller('v1/alerts')
export class AlertsController {
  constructor(
    private readonly database: DataSource,
    private readonly channels: Channels,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'List the alerts and where each has been delivered, newest first' })
  @RequirePermission('operate')
  @Get()
  async list(@Query() { cursor, limit }: PageQuery): Promise<Page<AlertView> & { channels: string[] }> {
    const alerts = await this.database.query<AlertView[]>(
      `SELECT id, cause, message ->> 'subject' AS subject, created_at, delivered, error FROM alerts
       WHERE $1::uuid IS NULL OR id < $1 ORDER BY id DESC LIMIT $2`,
      [fromCursor(cursor, UUID), limit + 1],
    );
    return { ...toPage(alerts, limit, ({ id }) => id), channels: this.channels.names };
  }

  @ApiOperation({ summary: "Get the secret that signs the alert webhook. Only the operator's key may" })
  @RequirePermission('operate')
  @Get('secret')
  secret(): { secret: string } {
    return { secret: showSecret(this.channels.webhookSecret) };
  }

  @ApiOperation({ summary: 'Send a test message to each channel, and say how that went' })
  @RequirePermission('operate')
  @Post('test')
  @HttpCode(200)
  test(@Write() request: WriteRequest): Promise<{ tried: Tried }> {
    if (this.channels.names.length === 0)
      throw new Problem(
        409,
        'no_channel',
        'Alerts go nowhere. Set SANAD_ALERT_EMAIL and SANAD_SMTP_URL, or SANAD_ALERT_WEBHOOK_URL',
      );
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
