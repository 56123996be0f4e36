import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsIntInRange,
  RequirePermission,
  reviseSettings,
  SaveSettings,
  Setting,
  StorePath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { type Deadlines, DEFAULT_DEADLINES } from './deadlines';
import { deadlinesOf, lockDeadlines, saveDeadlines } from './deadlines.store';

const YEAR_SECONDS = 365 * 86_400;

/** A field for each deadline. */
class SetDeadlines extends SaveSettings {}

for (const [name, seconds] of Object.entries(DEFAULT_DEADLINES))
  Setting(IsIntInRange(1, YEAR_SECONDS, `In seconds. ${seconds} by default`))(SetDeadlines.prototype, name);

@ApiTags('discrepancies')
@Controller('v1/stores/:store/deadlines')
export class DeadlinesController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
  ) {}

  @ApiOperation({ summary: "Read how long each step of an order's workflows may take" })
  @RequirePermission('read')
  @Get()
  read(@Param() { store }: StorePath): Promise<Versioned<Deadlines>> {
    return deadlinesOf(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Update the deadlines', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put()
  update(
    @Param() { store }: StorePath,
    @Body() changes: SetDeadlines,
    @Write() request: WriteRequest,
  ): Promise<Versioned<Deadlines>> {
    return this.idempotency.run(request, async ({ manager }) => {
      const { settings, version, isChanged } = reviseSettings({
        subject: 'The set of deadlines',
        current: await lockDeadlines(manager, store),
        defaults: DEFAULT_DEADLINES,
        changes,
      });
      if (isChanged) await saveDeadlines(manager, store, settings, version);
      return { version, ...settings };
    });
  }
}
