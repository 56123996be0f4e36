import { applyDecorators, Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import { Idempotency, Needs, Optional, Problem, StorePath, Write, type WriteRequest } from '@sanad/http';
import { STAGES } from '@sanad/salla';
import { ArrayMaxSize, IsArray, Matches } from 'class-validator';
import { DataSource } from 'typeorm';
import { MEANINGS, type StatusMap } from './activity';
import { saveStatusMap, statusMapsOf } from './status-maps.store';

/** A cancelled order is closed in every store. */
const SLUGS = STAGES.filter((stage) => stage !== 'canceled' && stage !== 'deleted');

function Statuses(description: string): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ type: [String], description }),
    Optional(),
    IsArray(),
    ArrayMaxSize(200),
    Matches(new RegExp(`^(\\d{1,20}|${SLUGS.join('|')})$`), {
      each: true,
      message: `$property must hold, as strings, ids of the store's own statuses or any of: ${SLUGS.join(', ')}`,
    }),
  );
}

class MapStatuses implements StatusMap {
  @Statuses('The goods have yet to leave') open?: string[];
  @Statuses('The goods have left, and more is expected') shipped?: string[];
  @Statuses('Nothing more is expected') closed?: string[];
}

const whole = ({ open = [], shipped = [], closed = [] }: StatusMap = {}): StatusMap => ({
  open,
  shipped,
  closed,
});

@ApiTags('orders')
@Controller('v1/stores/:store/status-map')
export class StatusMapController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: 'Read what a store says its statuses mean' })
  @Needs('read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<StatusMap> {
    return whole((await statusMapsOf(this.database.manager, [{ store_id: store }])).get(store));
  }

  @ApiOperation({ summary: "Say what a store's statuses mean. Those left out keep their usual meaning" })
  @Needs('store.manage')
  @Put()
  replace(
    @Param() { store }: StorePath,
    @Body() body: MapStatuses,
    @Write() request: WriteRequest,
  ): Promise<StatusMap> {
    const statuses = MEANINGS.flatMap((meaning) => [...new Set(body[meaning])]);
    const twice = statuses.find((status, at) => statuses.indexOf(status) !== at);
    if (twice) throw Problem.invalidField(twice, 'is given two meanings');
    return this.idempotency.run(request, async ({ manager }) => {
      await saveStatusMap(manager, store, whole(body));
      return whole(body);
    });
  }
}
