import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { type Caller, hasPermission } from '@sanad/access';
import type { Label } from '@sanad/contracts';
import {
  CurrentCaller,
  Idempotency,
  IsId,
  IsOneOf,
  OptionalField,
  orThrow,
  Problem,
  RequirePermission,
  UuidPath,
  WithReason,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { Refusal, refuse } from '@sanad/refusals';
import { callSallaForRequest, sallaSender, ServiceClient } from '@sanad/service-clients';
import { DataSource } from 'typeorm';
import { hasWaybill, type LabelSnapshot } from './label-rules';
import { takeLabel } from './label-write';
import { isTaken, type Parcel } from './parcel';
import { Parcels } from './parcels';
import { findParcel, lockOverdueRequest } from './parcels.store';

export type ParcelView = Label & Pick<Parcel, 'order_id' | 'version'>;

const viewOf = ({ label, order_id, version }: Parcel, caller: Caller): ParcelView => ({
  ...(label as Label),
  // The printed label has the receiver's name, phone and address.
  ...(!hasPermission(caller, 'contacts.read') && { url: null }),
  order_id,
  version,
});

class ReviewLabel extends WithReason {
  @IsOneOf(['issued', 'not_issued'], 'What the order shows in Salla') outcome!: string;
  @OptionalField(IsId("With `issued`: Salla's shipment for this parcel")) shipment_id?: string;
}

function accept(snapshot: LabelSnapshot, shipmentId: string): Refusal | undefined {
  const label = snapshot.labels.find(({ sighting }) => sighting.id === shipmentId && !sighting.is_return);
  const field = 'shipment_id';
  if (!label) return refuse('label_shipment_unknown', { field });
  if (!hasWaybill(label)) return refuse('label_has_no_waybill', { field });
  if (isTaken(shipmentId, snapshot.parcel, snapshot.order)) return refuse('label_of_other_parcel', { field });
  takeLabel(snapshot, label, true);
}

@ApiTags('shipments')
@Controller('v1/stores/:store/shipping/parcels/:id')
export class ParcelsController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly services: ServiceClient,
    private readonly parcels: Parcels,
  ) {}

  @ApiOperation({ summary: "Read the state of a parcel's label. Its `url` needs `contacts.read`" })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store, id }: UuidPath, @CurrentCaller() caller: Caller): Promise<ParcelView> {
    return viewOf(await findParcel(this.database.manager, store, id), caller);
  }

  @ApiOperation({ summary: 'Say whether Salla issued a label that is overdue' })
  @RequirePermission('shipments.review')
  @Post('review')
  @HttpCode(200)
  async review(
    @Param() { store, id }: UuidPath,
    @Body() { outcome, shipment_id, reason, actor = 'api' }: ReviewLabel,
    @Write() request: WriteRequest,
  ): Promise<ParcelView> {
    if ((outcome === 'issued') !== (shipment_id !== undefined))
      throw Problem.of('label_review_needs_shipment', { field: 'shipment_id' });
    const { order_id } = await findParcel(this.database.manager, store, id);
    const { requests } = this.parcels;
    return this.idempotency.runAfter(
      request,
      async () =>
        shipment_id
          ? callSallaForRequest(sallaSender(this.services, 'shipments', store), (salla) =>
              salla.labelsOf(order_id),
            )
          : [],
      async (work, labels) => {
        const [write] = await lockOverdueRequest(requests, work.manager, store, { order_id, id });
        if (!write) throw Problem.of('label_not_overdue', { id });
        await this.parcels.amend(work, { ...write, because: request.cause }, labels, (snapshot) => {
          if (shipment_id) orThrow(accept(snapshot, shipment_id));
          else
            snapshot.parcel.request = { state: 'ended', detail: 'A person found that Salla issued no label' };
        });
        await requests.amend(work, write, {
          state: 'reviewed',
          detail: `${outcome}, says ${actor}: ${reason}`,
        });
        await requests.amend(work, write, { state: 'closed' });
        return viewOf(await findParcel(work.manager, store, id), request.caller);
      },
    );
  }
}
