import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@sanad/access';
import {
  CurrentCaller,
  fromCursor,
  Idempotency,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toPage,
  UUID,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { Custody, type Offer, type Receipt } from '../custody/custody';
import { listWaitingObservations } from '../custody/observations.store';
import { observationView, type ObservationView } from '../custody/shipment-view';
import { ShipmentPath } from '../model/fields';
import { rawPayload } from '../model/observation';
import { StoreCopies } from '../stores/store-copies';
import { lockStore } from '../stores/store-copy.store';
import { Manifest, Observe, ObserveMany } from './observation-requests';
import { payloadOf, subjectOf, toOffers } from './offers';
import { requireOwnParcels, requireSource } from './source-limits';
import { TrackingService } from './tracking.service';

@ApiTags('shipments')
@Controller('v1/stores/:store')
export class ObservationsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
    private readonly custody: Custody,
    private readonly tracking: TrackingService,
  ) {}

  @ApiOperation({
    summary: 'Say what happened to a shipment',
    description:
      '`state` is `accepted`, `quarantined`, `ignored`, or `waiting` until Sanad knows the shipment.',
  })
  @RequirePermission('shipments.report')
  @Post('shipments/:id/observations')
  async observe(
    @Param() { store, id }: ShipmentPath,
    @Body() body: Observe,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<Receipt> {
    const { source, actor = null, ...said } = body;
    requireSource(caller, source);
    const scan = { ...said, shipment_id: id };
    const submitted = {
      scan,
      payload: payloadOf({ source, ...scan }),
      fields: { parcel: 'id', time: 'occurred_at' },
    };
    const [offer] = toOffers({ source, carrier: null, actor }, [submitted], request.cause) as [Offer];
    await requireOwnParcels(this.database.manager, caller, store, [offer]);
    return this.tracking.observe(store, offer, request);
  }

  @ApiOperation({ summary: 'The same for many parcels, each named by its id or its waybill' })
  @RequirePermission('shipments.report')
  @Post('shipping/observations')
  async observeMany(
    @Param() { store }: StorePath,
    @Body() body: ObserveMany,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<{ data: Receipt[] }> {
    const { source, carrier = null, actor = null } = body;
    requireSource(caller, source);
    const terms = (await this.copies.get(store)).carriers.get(carrier ?? '');
    if (carrier !== null && (!terms || source !== 'carrier'))
      throw Problem.invalid({
        field: 'carrier',
        message: "carrier must be one of the store's registered carriers, and source must then be carrier",
      });
    const submitted = body.observations.map(({ payload, ...scan }, at) => ({
      scan: { ...scan, timezone: scan.timezone ?? body.timezone ?? terms?.timezone ?? undefined },
      payload: payload === undefined ? payloadOf({ source, ...scan }) : rawPayload(Buffer.from(payload)),
      fields: { parcel: `observations.${at}`, time: `observations.${at}.occurred_at` },
    }));
    return this.take(
      caller,
      store,
      toOffers({ source, carrier, actor }, submitted, request.cause),
      request,
      body.bulk,
    );
  }

  @ApiOperation({ summary: 'Say that the warehouse handed these parcels to their carrier' })
  @RequirePermission('shipments.report')
  @Post('shipping/manifests')
  async handOver(
    @Param() { store }: StorePath,
    @Body() body: Manifest,
    @Write() request: WriteRequest,
    @CurrentCaller() caller: Caller,
  ): Promise<{ data: Receipt[] }> {
    requireSource(caller, 'warehouse');
    const { id, occurred_at, timezone, actor = null } = body;
    await this.copies.get(store);
    const payload = payloadOf(body);
    const submitted = body.parcels.map(({ shipment_id, waybill }, at) => {
      const source_event_id = `manifest:${id}:${String(subjectOf({ shipment_id, waybill }))}`;
      const scan = { shipment_id, waybill, source_event_id, type: 'picked_up', occurred_at, timezone };
      return { scan, payload, fields: { parcel: `parcels.${at}`, time: 'occurred_at' } };
    });
    return this.take(
      caller,
      store,
      toOffers({ source: 'warehouse', carrier: null, actor }, submitted, request.cause),
      request,
    );
  }

  @ApiOperation({ summary: 'List the observations that wait for their shipment, newest first' })
  @RequirePermission('read')
  @Get('shipping/waiting')
  async waiting(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<ObservationView>> {
    const rows = await listWaitingObservations(this.database.manager, store, fromCursor(cursor, UUID), limit);
    return toPage(rows, limit, ({ id }) => id, observationView);
  }

  private async take(
    caller: Caller,
    storeId: string,
    offers: Offer[],
    request: WriteRequest,
    isBulk = false,
  ): Promise<{ data: Receipt[] }> {
    await requireOwnParcels(this.database.manager, caller, storeId, offers);
    return this.idempotency.run(request, async (work) => ({
      data: await this.custody.observe(work, await lockStore(work.manager, storeId), offers, isBulk),
    }));
  }
}
