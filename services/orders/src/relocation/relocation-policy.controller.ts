import { applyDecorators, Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsIntInRange,
  RequirePermission,
  SaveSettings,
  Setting,
  type SettingsChanges,
  StorePath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayMaxSize, IsArray, IsIn, IsString } from 'class-validator';
import { DataSource } from 'typeorm';
import { refuseUnknownLocations } from '../routing/listed-locations';
import { REQUIREMENTS } from '../routing/rank-locations';
import { RELOCATION_POLICY, type RelocationPolicy } from '../routing/relocation-policy';
import { RelocationSources } from './relocation-sources';

const AreBranches = (description: string): PropertyDecorator =>
  applyDecorators(
    Setting(ApiProperty({ type: [String], description })),
    IsArray(),
    ArrayMaxSize(1_000),
    IsString({ each: true }),
  );

class SetRelocationPolicy extends SaveSettings implements SettingsChanges<RelocationPolicy> {
  @Setting(
    ApiProperty({
      enum: REQUIREMENTS,
      isArray: true,
      description: 'What a destination must do. All three by default',
    }),
  )
  @IsArray()
  @IsIn(REQUIREMENTS, { each: true })
  requires?: RelocationPolicy['requires'] | null;

  @AreBranches('Branches that take no order') excluded?: string[] | null;
  @AreBranches('Branches to prefer, best first') priority?: string[] | null;
  @Setting(IsIntInRange(0, 3, 'How many times a clearly unmoved relocation is retried automatically'))
  retries?: number | null;
  @Setting(IsIntInRange(1, 604_800, "How old a branch's quantities may be")) max_snapshot_age_seconds?:
    number | null;
  @Setting(IsIntInRange(0, 1_000_000, 'By how many units the quantities may be off unexplained'))
  tolerated_units?: number | null;
}

@ApiTags('relocations')
@Controller('v1/stores/:store/relocation-policy')
export class RelocationPolicyController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly sources: RelocationSources,
  ) {}

  @ApiOperation({ summary: "Read a store's policy for relocations" })
  @RequirePermission('read')
  @Get()
  read(@Param() { store }: StorePath): Promise<Versioned<RelocationPolicy>> {
    return RELOCATION_POLICY.read(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Update the relocation policy', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put()
  async update(
    @Param() { store }: StorePath,
    @Body() body: SetRelocationPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<RelocationPolicy>> {
    const { locations } = await this.sources.store(store);
    return this.idempotency.run(request, ({ manager }) =>
      RELOCATION_POLICY.update(manager, store, body, refuseUnknownLocations(locations)),
    );
  }
}
