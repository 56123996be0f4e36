import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath } from '@sanad/http';
import type { Restore } from '@sanad/messaging';
import { IsISO8601 } from 'class-validator';
import { DataSource } from 'typeorm';
import { RestoreDecisions } from './restore-decisions';
import { readRestores } from './restores.store';

class Dismissal {
  @IsISO8601() after!: string;
}

/** For the gateway, which asks every service, and for the consumers of this service's records. */
@ApiExcludeController()
@Controller('internal')
export class RestoresController {
  constructor(
    private readonly database: DataSource,
    private readonly decisions: RestoreDecisions,
  ) {}

  /** From the database, so that an instance which has yet to notice a restore cannot answer. */
  @Get('restores')
  list(): Promise<Restore[]> {
    return readRestores(this.database.manager);
  }

  @Post('restores/dismissal')
  async dismiss(@Body() { after }: Dismissal): Promise<object> {
    await this.decisions.dismiss(after);
    return {};
  }

  @Post('stores/:store/restore-confirmation')
  async confirm(@Param() { store }: StorePath): Promise<object> {
    await this.decisions.confirm(store);
    return {};
  }
}
