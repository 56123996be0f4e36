import { applyDecorators, Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  Problem,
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
import { STAGES } from '@sanad/salla';
import { ArrayMaxSize, IsArray, Matches } from 'class-validator';
import { DataSource } from 'typeorm';
import { lockSettings } from '../../../order/policy.store';
import { MEANINGS, type StatusMap } from './activity';
import { EMPTY_STATUS_MAP, readStatusMap, saveStatusMap } from './status-maps.store';

/** A cancelled order is closed in every store. */
const SLUGS = STAGES.filter((stage) => stage !== 'canceled' && stage !== 'deleted');

function Statuses(description: string): PropertyDecorator {
  return applyDecorators(
    Setting(ApiProperty({ type: [String], description })),
    IsArray(),
    ArrayMaxSize(200),
    Matches(new RegExp(`^(\\d{1,20}|${SLUGS.join('|')})$`), {
      each: true,
      message: `$property must hold, as strings, ids of the store's own statuses or any of: ${SLUGS.join(', ')}`,
    }),
  );
}

class MapStatuses extends SaveSettings implements SettingsChanges<StatusMap> {
  @Statuses('The goods have yet to leave') open?: string[] | null;
  @Statuses('The goods have left, and more is expected') shipped?: string[] | null;
  @Statuses('Nothing more is expected') closed?: string[] | null;
}

function refuseTwoMeanings(map: StatusMap): void {
  const statuses = MEANINGS.flatMap((meaning) => [...new Set(map[meaning])]);
  const twice = statuses.find((status, at) => statuses.indexOf(status) !== at);
  if (twice) throw Problem.of('status_mapped_twice', { field: twice });
}

@ApiTags('orders')
@Controller('v1/stores/:store/status-map')
export class StatusMapController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: "Read a store's status map" })
  @RequirePermission('read')
  @Get()
  read(@Param() { store }: StorePath): Promise<Versioned<StatusMap>> {
    return readStatusMap(this.database.manager, store);
  }

  @ApiOperation({
    summary: "Update a store's status map. A status in no list has its usual meaning",
    description: HOW_SETTINGS_SAVE,
  })
  @RequirePermission('store.manage')
  @Put()
  update(
    @Param() { store }: StorePath,
    @Body() changes: MapStatuses,
    @Write() request: WriteRequest,
  ): Promise<Versioned<StatusMap>> {
    return this.idempotency.run(request, async ({ manager }) => {
      await lockSettings(manager, store, 'status map');
      const { settings, version, isChanged } = reviseSettings({
        subject: 'The status map',
        current: await readStatusMap(manager, store),
        defaults: EMPTY_STATUS_MAP,
        changes,
      });
      refuseTwoMeanings(settings);
      if (isChanged) await saveStatusMap(manager, store, settings, version);
      return { version, ...settings };
    });
  }
}
