import { applyDecorators, Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional, ApiTags } from '@nestjs/swagger';
import {
  Idempotency,
  IsWhole,
  Maybe,
  Needs,
  Optional,
  Problem,
  StorePath,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { ArrayMaxSize, IsArray, IsIn, IsString } from 'class-validator';
import { DataSource } from 'typeorm';
import { DEFAULT_POLICY, readPolicy, type RelocationPolicy, REQUIREMENTS } from './relocation-policy';
import { Witnesses } from './witnesses';

const AreBranches = (description: string): PropertyDecorator =>
  applyDecorators(
    ApiPropertyOptional({ type: [String], description }),
    Optional(),
    IsArray(),
    ArrayMaxSize(1_000),
    IsString({ each: true }),
  );

class SetRelocationPolicy implements Partial<RelocationPolicy> {
  @ApiPropertyOptional({
    enum: REQUIREMENTS,
    isArray: true,
    description: 'What a destination must do. All three by default',
  })
  @Optional()
  @IsArray()
  @IsIn(REQUIREMENTS, { each: true })
  requires?: RelocationPolicy['requires'];

  @AreBranches('Branches that take no order') excluded?: string[];
  @AreBranches('Branches to prefer, best first') priority?: string[];
  @Maybe(IsWhole(0, 3, 'How often one that is clearly unmoved is tried again without a person'))
  retries?: number;
  @Maybe(IsWhole(1, 604_800, "How old a branch's quantities may be")) max_snapshot_age_seconds?: number;
  @Maybe(IsWhole(0, 1_000_000, 'How far they may be off without an explanation')) tolerated_units?: number;
}

@ApiTags('relocations')
@Controller('v1/stores/:store/relocation-policy')
export class RelocationPolicyController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly witnesses: Witnesses,
  ) {}

  @ApiOperation({ summary: "Read a store's policy for relocations" })
  @Needs('read')
  @Get()
  read(@Param() { store }: StorePath): Promise<RelocationPolicy> {
    return readPolicy(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Replace it. A field that is left out goes back to its default' })
  @Needs('store.manage')
  @Put()
  async replace(
    @Param() { store }: StorePath,
    @Body() body: SetRelocationPolicy,
    @Write() request: WriteRequest,
  ): Promise<RelocationPolicy> {
    const policy = Object.assign({ ...DEFAULT_POLICY }, body);
    const { locations } = await this.witnesses.store(store);
    for (const field of ['excluded', 'priority'] as const) {
      const stranger = policy[field].find((branch) => !locations?.some(({ id }) => id === branch));
      if (stranger !== undefined)
        throw Problem.invalidField(
          field,
          `has ${JSON.stringify(stranger)}, which is not one of the store's branches`,
        );
    }
    return this.idempotency.run(request, async ({ manager }) => {
      await manager.query(
        'INSERT INTO relocation_policies VALUES ($1, $2) ON CONFLICT (store_id) DO UPDATE SET terms = $2',
        [store, JSON.stringify(policy)],
      );
      return policy;
    });
  }
}
