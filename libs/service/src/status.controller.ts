import { Controller, Get, Query } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { IsOneOf } from '@sanad/http';
import { IsISO8601 } from 'class-validator';
import { Health, type ServiceStatus } from './health';

class BehindQuery {
  @IsOneOf(['outbox', 'consumer']) part!: 'outbox' | 'consumer';
  @IsISO8601() before!: string;
}

@ApiExcludeController()
@Controller('status')
export class StatusController {
  constructor(private readonly health: Health) {}

  @Get()
  status(): Promise<ServiceStatus> {
    return this.health.status();
  }

  @Get('behind')
  async behind(@Query() { part, before }: BehindQuery): Promise<{ behind: boolean }> {
    return { behind: await this.health.isBehind(part, new Date(before)) };
  }
}
