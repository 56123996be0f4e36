import { Body, Controller, Delete, Get, HttpCode, Inject, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  contentDigest,
  fromCursor,
  HOW_SETTINGS_SAVE,
  Idempotency,
  type Page,
  PageQuery,
  Problem,
  refuseChange,
  repeatedRequest,
  RequirePermission,
  reviseSettings,
  SHORT_REPEAT_WINDOW_MS,
  StorePath,
  toPage,
  unlessRepeated,
  UUID,
  UuidPath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { clearFinding } from '@sanad/messaging';
import { newSecret, Sealer, showSecret } from '@sanad/secrets';
import { ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import { EGRESS_SETTINGS, type EgressSettings } from '../egress-settings';
import { feedOf } from '../feed/feed.entities';
import { addressesOf, RefusedTarget } from './targets';
import { AddWebhook, ChangeWebhook } from './webhook-requests';
import { showWebhook, type WebhookView, type WithSecret } from './webhook-view';
import {
  deleteWebhook,
  findWebhook,
  insertWebhook,
  listWebhooks,
  lockWebhooksOf,
  rotateSecret,
  saveWebhook,
  webhooksOf,
} from './webhooks.store';

const MAX_WEBHOOKS = 20;

@ApiTags('webhooks')
@RequirePermission('store.manage')
@Controller('v1/stores/:store/webhooks')
export class WebhooksController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly sealer: Sealer,
    private readonly services: ServiceClient,
    @Inject(EGRESS_SETTINGS) private readonly settings: EgressSettings,
  ) {}

  @ApiOperation({
    summary: "Have a store's events, or a location's warehouse commands, posted to a URL from now on",
    description:
      'They are signed as the Standard Webhooks specification says, with the `secret` in this reply.',
  })
  @Post()
  async add(
    @Param() { store }: StorePath,
    @Body() body: AddWebhook,
    @Write() request: WriteRequest,
  ): Promise<WithSecret> {
    const { url, location = null, types = ['*'], actor = 'api' } = body;
    const check = async (): Promise<void> => {
      const { locations } = await this.services.store(store);
      if (location !== null && !locations?.some(({ id }) => id === location))
        throw Problem.of('location_unknown', { field: 'location', location });
      await this.checkTarget(url);
    };
    const added = await this.idempotency.runAfter(request, check, async ({ manager }) => {
      await lockWebhooksOf(manager, store);
      const others = await webhooksOf(manager, store);
      const wanted = contentDigest(url, location, types);
      const same = others.find((other) => contentDigest(other.url, other.location, other.types) === wanted);
      if (same && request.mayBeRepeat)
        throw repeatedRequest('webhook', { id: same.id, at: same.created_at.toISOString() });
      if (others.length >= MAX_WEBHOOKS) throw Problem.of('too_many_webhooks', { store, most: MAX_WEBHOOKS });
      const id = uuidv7();
      await insertWebhook(
        manager,
        id,
        store,
        location,
        feedOf(store, location),
        url,
        types,
        this.sealer.seal(newSecret(), id),
        actor,
      );
      return { id };
    });
    return this.withSecret({ store, id: added.id });
  }

  @ApiOperation({ summary: "List a store's webhooks, each with how far behind it is" })
  @Get()
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<WebhookView>> {
    const { manager } = this.database;
    const webhooks = await listWebhooks(manager, store, fromCursor(cursor, UUID), limit);
    return toPage(
      await Promise.all(webhooks.map((webhook) => showWebhook(manager, webhook))),
      limit,
      ({ id }) => id,
    );
  }

  @ApiOperation({
    summary:
      "Update a webhook's URL or types, or pause or resume it. Whatever is pending is then tried at once",
    description: HOW_SETTINGS_SAVE,
  })
  @Patch(':id')
  change(
    @Param() path: UuidPath,
    @Body() changes: ChangeWebhook,
    @Write() request: WriteRequest,
  ): Promise<WebhookView> {
    const { url, actor = 'api' } = changes;
    // A URL that is only sent back may be one that no longer resolves, and that must not keep it from being paused.
    const check = async (): Promise<void> => {
      if (url !== undefined && url !== (await findWebhook(this.database.manager, path)).url)
        await this.checkTarget(url);
    };
    return this.idempotency.runAfter(request, check, async ({ manager }) => {
      const stored = await findWebhook(manager, path, { lock: true });
      refuseChange('location', stored.location, changes.location);
      const { settings, version } = reviseSettings({
        subject: `Webhook ${stored.id}`,
        current: { ...stored, paused: stored.paused_by !== null },
        defaults: { url: stored.url, types: ['*'], paused: false },
        changes,
      });
      const paused_by = settings.paused ? (stored.paused_by ?? actor) : null;
      const webhook = { ...stored, ...settings, paused_by, version };
      await saveWebhook(manager, webhook);
      return showWebhook(manager, webhook);
    });
  }

  @ApiOperation({ summary: 'Give it a new secret. For a day, each post is signed with the old one too' })
  @Post(':id/secret')
  @HttpCode(200)
  async rotate(@Param() path: UuidPath, @Write() request: WriteRequest): Promise<WithSecret> {
    await this.idempotency.run(request, async ({ manager }) => {
      const { id } = await findWebhook(manager, path, { lock: true });
      // A second rotation ends the secret that the receiver still checks with.
      const rule = {
        store: path.store,
        subject: 'rotation',
        content: [id],
        windowMs: SHORT_REPEAT_WINDOW_MS,
      };
      await unlessRepeated(manager, request, { ...rule, idOf: () => id }, () =>
        rotateSecret(manager, id, this.sealer.seal(newSecret(), id)),
      );
      return { id };
    });
    return this.withSecret(path);
  }

  @ApiOperation({ summary: 'Remove it, with its deliveries' })
  @Delete(':id')
  remove(@Param() path: UuidPath, @Write() request: WriteRequest): Promise<{ id: string }> {
    return this.idempotency.run(request, async (work) => {
      const { id } = await findWebhook(work.manager, path, { lock: true });
      await deleteWebhook(work.manager, id);
      for (const kind of ['webhook_failing', 'webhook_missed'])
        await clearFinding(work, path.store, { kind, subject: `webhook:${id}` }, request.cause);
      return { id };
    });
  }

  /** Read apart from the write, whose reply is stored for replays as it is. */
  private async withSecret(path: UuidPath): Promise<WithSecret> {
    const { manager } = this.database;
    const webhook = await findWebhook(manager, path);
    return {
      ...(await showWebhook(manager, webhook)),
      secret: showSecret(this.sealer.open(webhook.sealed_secret, webhook.id)),
    };
  }

  /** For an early answer. What guards a post is the same check, made again before each. */
  private async checkTarget(text: string): Promise<void> {
    const url = URL.parse(text);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
      throw Problem.of('webhook_url_invalid', { field: 'url' });
    await addressesOf(url, this.settings.webhookNetworks).catch((error: unknown) => {
      throw Problem.invalidField(
        'url',
        error instanceof RefusedTarget ? error.message : 'has a host name that does not resolve',
      );
    });
  }
}
