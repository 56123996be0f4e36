import { Body, Controller, Get, Param, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Money } from '@sanad/contracts';
import {
  HOW_SETTINGS_SAVE,
  Idempotency,
  IsFlag,
  RequirePermission,
  SaveSettings,
  Setting,
  StorePath,
  type Versioned,
  Write,
  type WriteRequest,
} from '@sanad/http';
import { DataSource } from 'typeorm';
import { StoreCopies } from '../lifecycle/store-copies';
import { COMMAND_POLICY, type CommandPolicy } from '../order/command-policy';
import { IsMoney, minorIn } from '../order/money-fields';

class SetCommandPolicy extends SaveSettings {
  @Setting(IsFlag('Off by default. Those that have started always finish'))
  address_change?: boolean | null;

  @Setting(IsMoney("An order's refunds past this sum need a second person. By default none does"))
  refund_approval_above?: Money | null;
}

@ApiTags('commands')
@Controller('v1/stores/:store/command-policy')
export class CommandPolicyController {
  constructor(
    private readonly database: DataSource,
    private readonly idempotency: Idempotency,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: 'Read whether addresses can be changed, and which refunds need a second person' })
  @RequirePermission('read')
  @Get()
  async read(@Param() { store }: StorePath): Promise<Versioned<CommandPolicy>> {
    await this.copies.mustExist(store);
    return COMMAND_POLICY.read(this.database.manager, store);
  }

  @ApiOperation({ summary: 'Update the command policy', description: HOW_SETTINGS_SAVE })
  @RequirePermission('store.manage')
  @Put()
  async update(
    @Param() { store }: StorePath,
    @Body() body: SetCommandPolicy,
    @Write() request: WriteRequest,
  ): Promise<Versioned<CommandPolicy>> {
    const threshold = body.refund_approval_above;
    if (threshold) minorIn(threshold.currency, threshold, 'refund_approval_above');
    await this.copies.mustExist(store);
    return this.idempotency.run(request, ({ manager }) => COMMAND_POLICY.update(manager, store, body));
  }
}
