import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Store } from '@sanad/contracts';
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
import { type Delivery, findWebhook } from './webhook';
import { DeliveriesQuery, DeliveryPath, ReplayWebhook } from './webhook-requests';
import { showWebhook, type WebhookView } from './webhook-view';

const SHOWN = 'position, event_id, type, key, state, attempts, note, queued_at';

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
    const deliveries = await this.database.query<Delivery[]>(
      `SELECT ${SHOWN} FROM deliveries WHERE webhook_id = $1 AND ($2::text IS NULL OR state = $2) AND ($3::text IS NULL OR key = $3)
         AND ($4::bigint IS NULL OR position < $4) ORDER BY position DESC LIMIT $5`,
      [id, state, key, fromCursor(cursor, /^\d{1,15}$/), limit + 1],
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
      const { id } = await findWebhook(manager, path, 'FOR UPDATE');
      const [[skipped]] = await manager.query<[Delivery[], number]>(
        `UPDATE deliveries SET state = 'skipped', note = $3 WHERE webhook_id = $1 AND position = $2 AND state = 'pending' RETURNING ${SHOWN}`,
        [id, path.position, `${actor}: ${reason}`],
      );
      if (!skipped) throw new Problem(409, 'not_pending', `Delivery ${path.position} is not pending`);
      await manager.query('UPDATE webhooks SET due_at = now() WHERE id = $1', [id]);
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
        const { id, feed } = await findWebhook(manager, path, 'FOR UPDATE');
        const rule = {
          store: path.store,
          subject: 'replay',
          content: [id, instant],
          windowMs: SHORT_REPEAT_WINDOW_MS,
        };
        await unlessRepeated(manager, request, { ...rule, idOf: () => id }, () =>
          manager.query(
            `UPDATE webhooks SET replays = replays + 1, due_at = now(), queued_through = least(
             queued_through, (SELECT min(position) - 1 FROM feed_events WHERE store_id = $2 AND added_at >= $3)
           ) WHERE id = $1`,
            [id, feed, instant],
          ),
        );
        return showWebhook(manager, await findWebhook(manager, path));
      },
    );
  }

  private async instantOf(since: string, storeId: string): Promise<string> {
    const { timezone } = await this.services.request<Store>('stores', `/v1/stores/${storeId}`);
    const instant = parseInstant(since, timezone);
    const ageMs = Date.now() - Date.parse(instant ?? '');
    if (instant && ageMs >= 0 && ageMs <= FEED_DAYS * DAY_MS) return instant;
    throw Problem.invalidField(
      'since',
      `must be a day or an RFC 3339 time within the last ${FEED_DAYS} days`,
    );
  }
}
