import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  IsWhole,
  Maybe,
  Needs,
  Optional,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayContains, ArrayMaxSize, IsBoolean, IsIn, IsOptional, Matches } from 'class-validator';
import { IsZone } from '../api/fields';
import { type Source, SOURCES } from '../custody/observation';
import { DEFAULT_POLICY, type ShippingPolicy, TIME_FORMATS } from './policy';
import { StoreCopies } from './store-copies';
import { deriveAllAgain, lockStore } from './store-copy';

const EACH_ONCE = { message: `trust must list each of ${SOURCES.join(', ')} once` };

class SetShippingPolicy implements Partial<ShippingPolicy> {
  @ApiPropertyOptional({ enum: SOURCES, isArray: true, description: 'Most trusted first' })
  @Optional()
  @ArrayContains([...SOURCES], EACH_ONCE)
  @ArrayMaxSize(SOURCES.length, EACH_ONCE)
  trust?: Source[];

  @Maybe(IsWhole(0, 86_400, 'Witnesses who are further apart are in conflict')) tolerance_seconds?: number;
  @Maybe(IsWhole(0, 3_600, "How far a witness's clock may be off")) skew_seconds?: number;
  @Maybe(IsWhole(1, 1_209_600, 'How long a ready parcel may wait for its carrier'))
  pickup_limit_seconds?: number;

  @ApiPropertyOptional({ enum: TIME_FORMATS, description: 'How a time is spelt for Salla' })
  @Optional()
  @IsIn(TIME_FORMATS)
  salla_time_format?: ShippingPolicy['salla_time_format'];

  @Maybe(IsZone('The zone that it is given in')) salla_timezone?: string;

  @ApiPropertyOptional({
    type: String,
    nullable: true,
    description: "Salla's id of the courier for part of an order or a reship",
  })
  @IsOptional()
  @Matches(/^[1-9]\d{0,18}$/, {
    message: "courier_id must be Salla's id of a shipping company, as a string of digits",
  })
  courier_id?: string | null;

  @ApiPropertyOptional({
    type: Boolean,
    description: "The carrier collects the sum that such a parcel's label is sent",
  })
  @Optional()
  @IsBoolean()
  cod_per_parcel?: boolean;

  @Maybe(IsWhole(1, 6_000, 'How fast the label requests that waited out a failure go'))
  label_drain_per_minute?: number;
}

@ApiTags('shipments')
@Controller('v1/stores/:store/shipping/policy')
export class ShippingPolicyController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: "Read a store's policy for labels and custody evidence" })
  @Needs('read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<ShippingPolicy> {
    return (await this.copies.known(store)).policy;
  }

  @ApiOperation({ summary: 'Replace it. A field that is left out goes back to its default' })
  @Needs('store.manage')
  @Put()
  async replace(
    @Param() { store }: StorePath,
    @Body() body: SetShippingPolicy,
    @Write() request: WriteRequest,
  ): Promise<ShippingPolicy> {
    await this.copies.known(store);
    const policy = Object.assign({ ...DEFAULT_POLICY }, body);
    return this.idempotency.run(request, async ({ manager }) => {
      await lockStore(manager, store);
      await manager.query('UPDATE store_copies SET policy = $2 WHERE id = $1', [
        store,
        JSON.stringify(policy),
      ]);
      await deriveAllAgain(manager, store);
      return policy;
    });
  }
}
