import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsIntInRange,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  type SettingsChanges,
  StorePath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayContains, ArrayMaxSize, IsBoolean, IsIn, Matches } from 'class-validator';
import { IsZone } from '../model/fields';
import { type Source, SOURCES } from '../model/observation';
import { DEFAULT_POLICY, type ShippingPolicy, TIME_FORMATS } from '../model/policy';
import { StoreCopies } from './store-copies';
import { lockStore, savePolicy, type StoreCopy } from './store-copy.store';

const EACH_ONCE = { message: `trust must list each of ${SOURCES.join(', ')} once` };

class SetShippingPolicy extends SaveSettings implements SettingsChanges<ShippingPolicy> {
  @Setting(ApiProperty({ enum: SOURCES, isArray: true, description: 'Most trusted first' }))
  @ArrayContains([...SOURCES], EACH_ONCE)
  @ArrayMaxSize(SOURCES.length, EACH_ONCE)
  trust?: Source[] | null;

  @Setting(IsIntInRange(0, 86_400, 'Sources whose times are further apart are in conflict'))
  tolerance_seconds?: number | null;
  @Setting(IsIntInRange(0, 3_600, "How far a source's clock may be off")) skew_seconds?: number | null;
  @Setting(IsIntInRange(1, 1_209_600, 'How long a ready parcel may wait for its carrier'))
  pickup_limit_seconds?: number | null;

  @Setting(ApiProperty({ enum: TIME_FORMATS, description: 'How a time is spelt for Salla' }))
  @IsIn(TIME_FORMATS)
  salla_time_format?: ShippingPolicy['salla_time_format'] | null;

  @Setting(IsZone('The zone that it is given in')) salla_timezone?: string | null;

  @Setting(
    ApiProperty({
      type: String,
      description: "Salla's id of the courier for part of an order or a reship",
    }),
  )
  @Matches(/^[1-9]\d{0,18}$/, {
    message: "courier_id must be Salla's id of a shipping company, as a string of digits",
  })
  courier_id?: string | null;

  @Setting(
    ApiProperty({
      type: Boolean,
      description: "The carrier collects the sum that such a parcel's label is sent",
    }),
  )
  @IsBoolean()
  cod_per_parcel?: boolean | null;

  @Setting(IsIntInRange(1, 6_000, 'How fast the label requests that waited out a failure go'))
  label_drain_per_minute?: number | null;
}

const viewOf = ({ policy, policy_version }: StoreCopy): Versioned<ShippingPolicy> => ({
  version: policy_version,
  ...policy,
});

@ApiTags('shipments')
@Controller('v1/stores/:store/shipping/policy')
export class ShippingPolicyController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: "Read a store's policy for labels and custody evidence" })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<Versioned<ShippingPolicy>> {
    return viewOf(await this.copies.get(store));
  }

  @ApiOperation({ summary: 'Update the shipping policy', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put()
  async update(
    @Param() { store }: StorePath,
    @Body() changes: SetShippingPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<ShippingPolicy>> {
    await this.copies.get(store);
    return this.idempotency.run(request, async ({ manager }) => {
      const { settings, version, isChanged } = reviseSettings({
        subject: 'The shipping policy',
        current: viewOf(await lockStore(manager, store)),
        defaults: DEFAULT_POLICY,
        changes,
      });
      if (isChanged) await savePolicy(manager, store, settings, version);
      return { version, ...settings };
    });
  }
}
