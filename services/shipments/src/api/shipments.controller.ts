import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import type { ShipmentStatus } from '@sanad/contracts';
import {
  fromCursor,
  IsId,
  IsText,
  Optional,
  OptionalField,
  type Page,
  PageQuery,
  RequirePermission,
  StorePath,
  toPage,
} from '@sanad/http';
import { IsIn } from 'class-validator';
import { DataSource } from 'typeorm';
import { Custody } from '../custody/custody';
import { type ShipmentView, shipmentViewer, viewShipment } from '../custody/shipment-view';
import { findShipment, listShipments } from '../custody/shipments.store';
import { ShipmentPath } from '../model/fields';
import { byWaybill } from '../model/observation';

const STATUSES: ShipmentStatus[] = [
  'pending',
  'label_created',
  'in_transit',
  'out_for_delivery',
  'delivered',
  'exception',
  'returning',
  'cancelled',
];

const CURSOR = /^\d{1,15} \w[\w-]{0,63}$/;

class ShipmentQuery extends PageQuery {
  @OptionalField(IsId("Only this order's")) order_id?: string;
  @OptionalField(IsText('Only those that have had this waybill or tracking number', 64)) waybill?: string;

  @ApiPropertyOptional({ enum: STATUSES }) @Optional() @IsIn(STATUSES) status?: string;
  @ApiPropertyOptional({ enum: ['outbound', 'return'] })
  @Optional()
  @IsIn(['outbound', 'return'])
  direction?: string;

  @ApiPropertyOptional({ type: Boolean, description: 'It has an open conflict or a quarantined observation' })
  @Optional()
  @IsIn(['true', 'false'])
  needs_review?: string;
}

@ApiTags('shipments')
@Controller('v1/stores/:store/shipments')
export class ShipmentsController {
  constructor(
    private readonly database: DataSource,
    private readonly custody: Custody,
  ) {}

  @ApiOperation({ summary: "List a store's shipments, newest first" })
  @RequirePermission('read')
  @Get()
  async list(@Param() { store }: StorePath, @Query() query: ShipmentQuery): Promise<Page<ShipmentView>> {
    const { waybill, cursor, ...filter } = query;
    const [millis, id] = fromCursor(cursor, CURSOR)?.split(' ') ?? [];
    const subject = waybill && (byWaybill(waybill) ?? '');
    const before = millis ? { listed_at: new Date(Number(millis)), id } : undefined;
    const rows = await listShipments(this.database.manager, store, { ...filter, subject, before });
    const show = await shipmentViewer(this.database.manager, this.custody.commands, store, rows);
    return toPage(
      rows,
      filter.limit,
      ({ listed_at, id }) => `${Math.max(0, listed_at.getTime())} ${id}`,
      show,
    );
  }

  @ApiOperation({ summary: 'Read one, with its conflicts and how far its times have got to Salla' })
  @RequirePermission('read')
  @Get(':id')
  async read(@Param() { store, id }: ShipmentPath): Promise<ShipmentView> {
    const stored = await findShipment(this.database.manager, store, id);
    return viewShipment(this.database.manager, this.custody.commands, store, stored);
  }
}
