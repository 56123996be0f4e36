import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put, Query } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Hook, pathWithSecret, SealedCalls } from '@sanad/carriers';
import {
  fromCursor,
  HOW_SETTINGS_SAVE,
  ID,
  Idempotency,
  IsUuid,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { readDeclaredTime } from '@sanad/time';
import { DataSource } from 'typeorm';
import { DOUBTS } from '../custody/assess-observations';
import { type CarrierTerms, typeOf } from '../model/carrier';
import { PRESETS, withPresetCodes } from '../model/presets';
import { StoreCopies } from '../stores/store-copies';
import { deriveAllAgain, lockStore } from '../stores/store-copy.store';
import { CarrierPath, RegisterCarrier, Sample } from './carrier-requests';
import {
  type CarrierRow,
  deleteCarrierSecret,
  findCarrier,
  findCarrierByHook,
  listCarriers,
  listUnreadCalls,
  markCallsToReadAgain,
  saveCarrier,
} from './carriers.store';
import { readCall } from './read-call';
import { type CarrierSettings, reviseCarrier } from './revise-carrier';

/** Each is loaded with every batch of the store's. */
const MAX_CARRIERS = 50;

const CARRIERS = 'v1/stores/:store/carriers';

class HookPath {
  @IsUuid() hook!: string;
}

export interface CarrierView extends CarrierTerms {
  id: string;
  version: number;
  /** On the ingress port. Null without a secret. */
  webhook_path: string | null;
  rests_on: string | null;
}

interface UnreadCall {
  id: string;
  received_at: Date;
  /** Null while it waits to be read again. */
  cause: string | null;
  payload: string;
}

export interface Trial {
  observations: {
    subject: string;
    code: string;
    type: string | null;
    time_as_sent: string;
    occurred_at: string | null;
    doubt: string | null;
  }[];
  fault: string | null;
}

const viewOf = ({ id, version, hook, sealed_secret, terms }: CarrierRow): CarrierView => ({
  id,
  version,
  webhook_path: sealed_secret && `/webhooks/carriers/${hook}`,
  ...withPresetCodes(terms),
  rests_on: PRESETS[terms.preset ?? '']?.rests_on ?? null,
});

@ApiTags('carriers')
@Controller()
export class CarriersController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
    private readonly sealed: SealedCalls,
  ) {}

  @ApiOperation({ summary: "List a store's carriers" })
  @RequirePermission('read')
  @Get(CARRIERS)
  async list(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<CarrierView>> {
    const rows = await listCarriers(this.database.manager, store, fromCursor(cursor, ID) ?? '', limit);
    return toPage(rows, limit, ({ id }) => id, viewOf);
  }

  @ApiOperation({
    summary: 'Register a carrier, or update it. What it has sent is then read by the new terms',
    description: `${HOW_SETTINGS_SAVE} With \`version: 0\`, the carrier must be new.`,
  })
  @RequirePermission('store.manage')
  @Put(`${CARRIERS}/:id`)
  async register(
    @Param() path: CarrierPath,
    @Body() body: RegisterCarrier,
    @Write() request: WriteRequest,
  ): Promise<CarrierView> {
    const { store, id } = path;
    await this.copies.get(store);
    return this.idempotency.run(request, async ({ manager }) => {
      const { carriers } = await lockStore(manager, store);
      if (!carriers.has(id) && carriers.size >= MAX_CARRIERS)
        throw Problem.of('too_many_carriers', { most: MAX_CARRIERS });
      const stored = carriers.has(id) ? await findCarrier(manager, path) : undefined;
      const { settings, version, isChanged } = reviseCarrier(id, body, stored && this.settingsOf(stored));
      if (stored && !isChanged) return viewOf(stored);
      const { secret, ...terms } = settings;
      const sealedSecret = secret && this.sealed.seal(Buffer.from(secret), `${store} ${id}`);
      const row = await saveCarrier(manager, store, id, sealedSecret, terms, version);
      await markCallsToReadAgain(manager, store, id);
      await deriveAllAgain(manager, store);
      return viewOf(row);
    });
  }

  @ApiOperation({
    summary: 'Accept no more webhooks from one. Its terms stay, since its observations are read by them',
  })
  @RequirePermission('store.manage')
  @Delete(`${CARRIERS}/:id/secret`)
  revoke(@Param() path: CarrierPath, @Write() request: WriteRequest): Promise<CarrierView> {
    return this.idempotency.run(request, async ({ manager }) => {
      await lockStore(manager, path.store);
      await deleteCarrierSecret(manager, path);
      return viewOf(await findCarrier(manager, path));
    });
  }

  @ApiOperation({
    summary: 'Get the path that the carrier posts to, on the ingress port',
    description: 'With the check `url`, the path holds the secret.',
  })
  @RequirePermission('store.manage')
  @Get(`${CARRIERS}/:id/address`)
  async address(@Param() path: CarrierPath): Promise<{ path: string }> {
    const row = await findCarrier(this.database.manager, path);
    const [{ webhook_path }, { secret, check }] = [viewOf(row), this.settingsOf(row)];
    if (!webhook_path || !secret) throw Problem.of('carrier_has_no_secret', { carrier: row.id });
    return { path: check === 'url' ? pathWithSecret(webhook_path, secret) : webhook_path };
  }

  @ApiOperation({ summary: 'Show how a sample payload would be read. It changes nothing' })
  @RequirePermission('store.manage')
  @Post(`${CARRIERS}/:id/trial`)
  @HttpCode(200)
  async trial(@Param() path: CarrierPath, @Body() { payload }: Sample): Promise<Trial> {
    const { terms } = await findCarrier(this.database.manager, path);
    const { statements, fault } = readCall(Buffer.from(payload), terms);
    const observations = statements.map(({ subject, type: code, time, timezone }) => {
      const { instant, doubt } = readDeclaredTime(time, timezone);
      return {
        subject,
        code,
        type: typeOf({ type: code, verification: terms.check }, terms),
        time_as_sent: time,
        occurred_at: instant,
        doubt: doubt && `It ${DOUBTS[doubt]}`,
      };
    });
    return { observations, fault };
  }

  @ApiOperation({ summary: 'List its webhooks that could not be read, newest first, with their bodies' })
  @RequirePermission('payloads.read')
  @Get(`${CARRIERS}/:id/unread`)
  async unread(
    @Param() { store, id }: CarrierPath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<UnreadCall>> {
    const size = Math.min(limit, 20); // Each may be half a megabyte.
    const rows = await listUnreadCalls(this.database.manager, store, id, fromCursor(cursor, UUID), size);
    return toPage(
      rows,
      size,
      (row) => row.id,
      ({ sealed_body, ...call }) => ({ ...call, payload: this.sealed.open(sealed_body, call.id).toString() }),
    );
  }

  /** For ingress, with the secret still sealed. The gateway does not route here. */
  @ApiExcludeEndpoint()
  @Get('internal/hooks/:hook')
  async hook(@Param() { hook }: HookPath): Promise<Hook> {
    const row = await findCarrierByHook(this.database.manager, hook);
    if (!row?.sealed_secret) throw Problem.notFound('such carrier');
    const { store_id, id, terms, sealed_secret } = row;
    return {
      hook: row.hook,
      store_id,
      carrier: id,
      check: terms.check,
      header: terms.header,
      secret: sealed_secret,
    };
  }

  private settingsOf({
    store_id,
    id,
    version,
    terms,
    sealed_secret,
  }: CarrierRow): Versioned<CarrierSettings> {
    const secret = sealed_secret && this.sealed.open(sealed_secret, `${store_id} ${id}`).toString();
    return { version, ...terms, secret };
  }
}
