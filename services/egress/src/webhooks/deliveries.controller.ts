import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  Idempotency,
  type Page,
  Problem,
  RequirePermission,
  SHORT_REPEAT_WINDOW_MS,
  toPage,
  unlessRepeated,
  UuidPath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';
import { DAY_MS, parseInstant } from '@sanad/time';
import { DataSource } from 'typeorm';
import { FEED_DAYS } from '../housekeeping.store';
import { listDeliveries, skipDelivery } from './deliveries.store';
import { DeliveriesQuery, DeliveryPath, ReplayWebhook } from './webhook-requests';
import { showWebhook, type WebhookView } from './webhook-view';
import { type Delivery, findWebhook, replayFrom, wakeWebhook } from './webhooks.store';

@ApiTags('webhooks')
@RequirePermission('store.manage')
@Controller('v1/stores/:store/webhooks/:id')
export class DeliveriesController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly services: ServiceClient,
  ) {}

  @ApiOperation({ summary: 'List its deliveries with their attempts, newest first' })
  @Get('deliveries')
  async list(
    @Param() path: UuidPath,
    @Query() { state, key, cursor, limit }: DeliveriesQuery,
  ): Promise<Page<Delivery>> {
    const { id } = await findWebhook(this.database.manager, path);
    const deliveries = await listDeliveries(
      this.database.manager,
      id,
      state,
      key,
      fromCursor(cursor, /^\d{1,15}$/),
      limit,
    );
    return toPage(deliveries, limit, ({ position }) => position);
  }

  @ApiOperation({ summary: 'Give up one that is pending, so that the later events of its order can go' })
  @Post('deliveries/:position/skip')
  @HttpCode(200)
  skip(
    @Param() path: DeliveryPath,
    @Body() { actor = 'api', reason }: WithReason,
    @Write() request: WriteRequest,
  ): Promise<Delivery> {
    return this.idempotency.run(request, async ({ manager }) => {
      const { id } = await findWebhook(manager, path, { lock: true });
      const [[skipped]] = await skipDelivery(manager, id, path.position, `${actor}: ${reason}`);
      if (!skipped) throw Problem.of('delivery_not_pending', { position: path.position });
      await wakeWebhook(manager, id);
      return skipped;
    });
  }

  @ApiOperation({
    summary: 'Send everything since a time again, in order and under the same ids',
    description: `It may be before the webhook was added, and no more than ${FEED_DAYS} days ago.`,
  })
  @Post('replay')
  @HttpCode(200)
  replay(
    @Param() path: UuidPath,
    @Body() { since }: ReplayWebhook,
    @Write() request: WriteRequest,
  ): Promise<WebhookView> {
    return this.idempotency.runAfter(
      request,
      () => this.instantOf(since, path.store),
      async ({ manager }, instant) => {
        const { id, feed } = await findWebhook(manager, path, { lock: true });
        const rule = {
          store: path.store,
          subject: 'replay',
          content: [id, instant],
          windowMs: SHORT_REPEAT_WINDOW_MS,
        };
        await unlessRepeated(manager, request, { ...rule, idOf: () => id }, () =>
          replayFrom(manager, id, feed, instant),
        );
        return showWebhook(manager, await findWebhook(manager, path));
      },
    );
  }

  private async instantOf(since: string, storeId: string): Promise<string> {
    const { timezone } = await this.services.store(storeId);
    const instant = parseInstant(since, timezone);
    const ageMs = Date.now() - Date.parse(instant ?? '');
    if (instant && ageMs >= 0 && ageMs <= FEED_DAYS * DAY_MS) return instant;
    throw Problem.of('replay_too_old', { field: 'since', days: FEED_DAYS });
  }
}
